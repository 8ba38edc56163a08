import { desc, lt } from "drizzle-orm";
import * as z from "zod";
import { transparencyLog } from "../../../db/schema/evidence.ts";
import { numericCursor, pageFields, pageOf, pageQuery } from "../../../http/paging.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { notFound } from "../../../platform/errors.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { logEntrySchema } from "../../../proof/anchor.ts";
import { headSchema, sizeSchema } from "../../../proof/schemas.ts";
import { sizeParameter } from "../ledger.ts";
import {
  anchorLedger,
  anchorSummarySchema,
  findAnchor,
  listAnchors,
  proveAnchor,
  provedAnchorSchema,
  summaryOfAnchor,
} from "./anchors.ts";
import { logHead, logOrigin } from "./log.ts";
import { rekorIdentityOf } from "./rekor-key.ts";

const pageByLeaf = z.object({ limit: pageQuery.limit, cursor: numericCursor });

const createAnchor = route({
  name: "createAnchor",
  method: "POST",
  path: "/api/v2/anchor",
  summary: "Put the ledger's root in the transparency log",
  description:
    "Also in Rekor, where the operator has set one. An unchanged ledger gives the same anchor again.",
  access: OWNERS,
  requires: "anchoring",
  limits: { perKey: 30 },
  response: okWith({ anchor: provedAnchorSchema }),
  errors: ["UPSTREAM_ERROR"],
  async handle({ services, accountId }) {
    return { ok: true, anchor: await proveAnchor(services, await anchorLedger(services, accountId)) };
  },
});

const getAnchors = route({
  name: "listAnchors",
  method: "GET",
  path: "/api/v2/anchor",
  summary: "List the account's anchors",
  access: READERS,
  query: pageByLeaf,
  response: okWith({
    anchor: provedAnchorSchema.nullable().describe("The page's newest anchor, with its proof."),
    anchors: z.array(anchorSummarySchema),
    ...pageFields,
  }),
  async handle({ services, accountId, query: { limit, cursor } }) {
    const rows = await listAnchors(services.db, accountId, limit + 1, cursor);
    const { items, nextCursor } = pageOf(rows, limit, ({ leafIndex }) => leafIndex);
    const anchor = items[0] ? await proveAnchor(services, items[0]) : null;
    return { ok: true, anchor, anchors: items.map(summaryOfAnchor), nextCursor };
  },
});

const getAnchor = route({
  name: "getAnchor",
  method: "GET",
  path: "/api/v2/anchor/{id}",
  summary: "An anchor with its proof",
  access: READERS,
  params: idParams,
  response: okWith({ anchor: provedAnchorSchema }),
  errors: ["NOT_FOUND"],
  async handle({ services, accountId, params }) {
    const anchor = await findAnchor(services.db, accountId, params.id);
    if (!anchor) throw notFound("anchor");
    return { ok: true, anchor: await proveAnchor(services, anchor) };
  },
});

const getLog = route({
  name: "getTransparencyLog",
  method: "GET",
  path: "/api/transparency",
  summary: "The transparency log's signed checkpoint",
  description:
    "Anyone may watch that the log only grows: keep an answer, and later ask with its size as `from`.",
  access: "open",
  cors: true,
  query: z.object({ from: sizeParameter.optional().describe("An earlier `treeSize`.") }),
  response: okWith({
    log: z.string(),
    ...headSchema.shape,
    rekorIdentity: z
      .string()
      .nullable()
      .describe("The P-256 key (SPKI) that signs this deployment's Rekor entries."),
  }),
  async handle({ services, query }) {
    const { settings } = services;
    const rekorIdentity = settings.SERVICE_REKOR_URL ? rekorIdentityOf(settings).publicKey : null;
    return { ok: true, log: logOrigin(services), ...(await logHead(services, query.from)), rekorIdentity };
  },
});

const getLogEntries = route({
  name: "listTransparencyEntries",
  method: "GET",
  path: "/api/transparency/entries",
  summary: "List the transparency log's entries",
  access: "open",
  cors: true,
  query: pageByLeaf,
  response: okWith({
    entries: z.array(z.object({ leafIndex: sizeSchema, entry: logEntrySchema })),
    ...pageFields,
  }),
  async handle({ services, query: { limit, cursor } }) {
    const rows = await services.db
      .select()
      .from(transparencyLog)
      .where(cursor === undefined ? undefined : lt(transparencyLog.leafIndex, cursor))
      .orderBy(desc(transparencyLog.leafIndex))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ leafIndex }) => leafIndex);
    const entries = items.map(({ leafIndex, entry }) => ({ leafIndex, entry: JSON.parse(entry) }));
    return { ok: true, entries, nextCursor };
  },
});

export const anchoringRoutes = [createAnchor, getAnchors, getAnchor, getLog, getLogEntries];
