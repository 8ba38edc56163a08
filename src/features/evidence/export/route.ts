import * as z from "zod";
import type { Services } from "../../../db/services.ts";
import { signerOf } from "../../../db/signing.ts";
import { okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { logFault } from "../../../platform/log.ts";
import { READERS } from "../../../platform/roles.ts";
import {
  addToRuns,
  type ExportEntry,
  type ExportSeal,
  entrySchema,
  headerSchema,
  type Runs,
  sealSchema,
  signSeal,
} from "../../../proof/export/format.ts";
import { CSV_HEADING, csvLine } from "./csv.ts";
import { type AnnotatedHeader, exportHeader, exportQuery } from "./header.ts";
import { provedPagesOf } from "./read.ts";
import { selectedPagesOf } from "./selection.ts";

interface Layout {
  readonly mediaType: string;
  opening(header: AnnotatedHeader): string;
  readonly separator?: string;
  entry(entry: ExportEntry, header: AnnotatedHeader): string;
  closing(seal: ExportSeal): string;
}

const jsonLine = (part: object): string => `${JSON.stringify(part)}\n`;

const LAYOUTS: Readonly<Record<z.output<typeof exportQuery>["format"], Layout>> = {
  json: {
    mediaType: "application/json",
    opening: (header) => `{"ok":true,"header":${JSON.stringify(header)},"entries":[`,
    separator: ",",
    entry: (entry) => `\n${JSON.stringify(entry)}`,
    closing: (seal) => `\n],"seal":${JSON.stringify(seal)}}\n`,
  },
  ndjson: { mediaType: "application/x-ndjson", opening: jsonLine, entry: jsonLine, closing: jsonLine },
  csv: {
    mediaType: "text/csv",
    opening: () => CSV_HEADING,
    entry: (entry, { framework }) => csvLine(entry, framework?.id),
    closing: () => "",
  },
};

export const exportLedger = route({
  name: "exportLedger",
  method: "GET",
  path: "/api/compliance/export",
  summary: "Export the ledger for an auditor",
  description:
    "Streamed, oldest first. The JSON forms verify offline with `gatehouse verify`, which also shows that no " +
    "entry is missing, unless a filter is given. CSV is for reading: its cells are escaped for spreadsheets.",
  access: READERS,
  limits: { perKey: 30 },
  query: exportQuery,
  response: okWith({ header: headerSchema.loose(), entries: z.array(entrySchema), seal: sealSchema }),
  produces: [LAYOUTS.ndjson.mediaType, LAYOUTS.csv.mediaType],
  async handle({ services, caller, query, request }) {
    // An unset variable in a script must not turn one customer's export into everyone's.
    const { searchParams } = new URL(request.url);
    for (const name of ["customerId", "agentId"] as const) {
      if (searchParams.has(name) && !query[name]) throw invalid(name, "must not be empty");
    }
    const header = await exportHeader(services, caller.account, query);
    const { exportedAt, nextCursor, retention } = header;
    const layout = LAYOUTS[query.format];
    const headers = {
      "Content-Type": `${layout.mediaType}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="ledger-${exportedAt.split("T")[0]}.${query.format}"`,
      // CSV has no other place for these.
      ...(nextCursor && { "X-Next-Cursor": nextCursor }),
      ...(retention.notice && { "X-Retention-Notice": retention.notice }),
    };
    return new Response(streamOf(render(services, header, layout)), { headers });
  },
});

/** So that a page of large entries is not held once more as text. */
const PIECE_LENGTH = 250_000;

async function* render(services: Services, header: AnnotatedHeader, layout: Layout): AsyncGenerator<string> {
  yield layout.opening(header);
  const withoutText: Runs = [];
  const { env } = services;
  const pages = header.filter ? selectedPagesOf(env, header, header.filter) : provedPagesOf(env, header);
  const textOf = (entry: ExportEntry): string => {
    if (entry.content === null) addToRuns(withoutText, entry.seq);
    return layout.entry(entry, header);
  };
  let separator = "";
  for await (const page of pages) {
    let text = "";
    // Only text is held while the client is waited for. A parsed entry can be many times its size.
    for (const entry of page.map(textOf)) {
      text += separator + entry;
      separator = layout.separator ?? "";
      if (text.length < PIECE_LENGTH) continue;
      yield text;
      text = "";
    }
    yield text;
  }
  yield layout.closing(await signSeal(await signerOf(services), header, withoutText));
}

/** Reads the next page only when the client has taken the last. A fault breaks the download off. */
function streamOf(pieces: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(encoder.encode(value));
      } catch (fault) {
        logFault("export.failed", fault);
        controller.error(new Error("The export failed"));
      }
    },
  });
}
