import * as z from "zod";
import { announceChanges, auditStatements } from "../../../db/changes.ts";
import { SCAN_DEPTHS, SCAN_STATUSES, scans } from "../../../db/schema/assurance.ts";
import type { Services } from "../../../db/services.ts";
import { madeBy } from "../../../decide/caller.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { pageFields, pageOf, pageQuery, periodWith } from "../../../http/paging.ts";
import { Resource } from "../../../http/resource.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { choice, displayName, optional } from "../../../platform/schemas.ts";
import { findScans, requireScan } from "./read.ts";
import { runInCall } from "./run/advance.ts";
import { createScan, queueScan, type ScanOrder } from "./run/start.ts";
import { CONSENT_PATH, consentTokens, POLICY_TARGET, targetField } from "./target.ts";
import { presentScan, presentSummary, type Scan, scanSchema, scanSummarySchema } from "./view.ts";

const storedScans = new Resource(scans, { name: "scan" });

const scanAnswer = okWith({ scan: scanSchema });

const starting = {
  method: "POST",
  access: OWNERS,
  limits: { perKey: 30, window: "scans" },
  errors: ["CONFLICT", "NOT_FOUND"],
  body: z.strictObject({
    target: targetField,
    name: optional(displayName).describe("Your own label, such as a commit."),
  }),
  response: scanAnswer,
} as const;

const startScan = route({
  ...starting,
  name: "startScan",
  path: "/api/v2/scan",
  summary: "Scan the account's settings, or its own agent",
  description: "Runs in the background and draws no quota. An endpoint must first serve the consent token.",
  status: 202,
  async handle(context) {
    const { services, accountId } = context;
    const id = await orderScan(context, "full");
    const answer = await answerWith(services, accountId, id);
    await queueScan(services, accountId, id);
    return answer;
  },
});

const quickScan = route({
  ...starting,
  name: "quickScan",
  path: "/api/v2/redteam/quick-scan",
  summary: "Scan with a sample of the probes, and wait for the result",
  description: "A scan of a slow endpoint is answered as `running` after a minute, and goes on.",
  async handle(context) {
    const { services, accountId } = context;
    const id = await orderScan(context, "quick");
    await runInCall(services, accountId, id);
    return answerWith(services, accountId, id);
  },
});

const listScans = route({
  name: "listScans",
  method: "GET",
  path: "/api/v2/scan",
  summary: "List scans",
  access: READERS,
  query: periodWith({
    ...pageQuery,
    status: choice(SCAN_STATUSES).optional(),
    depth: choice(SCAN_DEPTHS).optional(),
    targetId: z.string().optional(),
  }),
  response: okWith({ scans: z.array(scanSummarySchema), ...pageFields }),
  async handle({ services, accountId, query: { limit, cursor, ...filter } }) {
    const rows = await findScans(services, accountId, { ...filter, beforeId: cursor, limit: limit + 1 });
    const { items, nextCursor } = pageOf(rows, limit, ({ id }) => id);
    return { ok: true, scans: items.map(presentSummary), nextCursor };
  },
});

const oneScan = { path: "/api/v2/scan/{id}", params: idParams, errors: ["NOT_FOUND"] } as const;

const getScan = route({
  ...oneScan,
  name: "getScan",
  method: "GET",
  summary: "See a scan's progress or its findings",
  access: READERS,
  response: scanAnswer,
  handle: ({ services, accountId, params }) => answerWith(services, accountId, params.id),
});

const renameScan = editRoute({
  ...oneScan,
  name: "renameScan",
  method: "PATCH",
  summary: "Name a scan",
  access: OWNERS,
  body: z.strictObject({ name: displayName.nullable() }),
  response: scanAnswer,
  current: async ({ services, accountId, params }) => (await answerWith(services, accountId, params.id)).scan,
  async handle(context) {
    const { services, accountId, params, body } = context;
    await storedScans.update(context, params.id, { values: body, details: body });
    return answerWith(services, accountId, params.id);
  },
});

const deleteScan = route({
  ...oneScan,
  name: "deleteScan",
  method: "DELETE",
  summary: "Delete a scan, and stop it if it is running",
  access: OWNERS,
  response: okWith({}),
  async handle(context) {
    await storedScans.delete(context, context.params.id);
    return { ok: true };
  },
});

const getScanConsent = route({
  name: "getScanConsent",
  method: "GET",
  path: "/api/v2/scan/consent",
  summary: "Get the token that an endpoint serves to consent to this account's scans",
  access: READERS,
  response: okWith({ token: z.string(), path: z.string().describe("On the endpoint's own origin.") }),
  handle: ({ services, accountId }) => ({
    ok: true,
    token: consentTokens(services.settings, accountId)[0],
    path: CONSENT_PATH,
  }),
});

async function orderScan(
  context: CallerContext<unknown, unknown, z.output<typeof starting.body>>,
  depth: ScanOrder["depth"],
): Promise<string> {
  const { target = POLICY_TARGET, name } = context.body;
  const { services, caller, accountId } = context;
  const change = { ...madeBy(caller), name: "scan.started", details: { target: target.type, depth } };
  const id = await createScan(services, caller.account, { target, name, depth }, (subjectId) =>
    auditStatements(services, { ...change, subjectId }),
  );
  await announceChanges(services, accountId);
  return id;
}

async function answerWith(
  services: Services,
  accountId: string,
  id: string,
): Promise<{ ok: true; scan: Scan }> {
  return { ok: true, scan: presentScan(await requireScan(services, accountId, id)) };
}

export const scanRoutes = [startScan, quickScan, listScans, getScan, renameScan, deleteScan, getScanConsent];
