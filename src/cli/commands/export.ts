import { extname } from "node:path";
import type { Command } from "commander";
import type { Input } from "../../client/index.ts";
import { connect, type ServerOptions, serverCommandOf } from "../connection.ts";
import { CommandFailure } from "../failure.ts";
import { STANDARD_STREAM, writeOut } from "../files.ts";
import { printJson, printLines, printNote } from "../output.ts";
import { choiceOption, wholeNumber } from "../program.ts";

type Query = Input<"exportLedger">;
type Format = NonNullable<Query["format"]>;

interface Options extends ServerOptions, Query {
  readonly customer?: string;
  readonly agent?: string;
  readonly jwks?: string;
}

const FORMATS: readonly Format[] = ["json", "ndjson", "csv"];

const AFTERWORD = `
Examples:
  gatehouse export ledger.ndjson --jwks jwks.json && gatehouse verify ledger.ndjson --jwks jwks.json
  gatehouse export march.csv --from 2026-03-01 --to 2026-03-31`;

export function declare(): Command {
  return serverCommandOf("export")
    .argument("[file]", "where to save it", STANDARD_STREAM)
    .addOption(choiceOption("--format <format>", "by default the file's extension, or json", FORMATS))
    .option("--from <time>", "a date, or an ISO 8601 time")
    .option("--to <time>", "likewise")
    .option("--customer <id>", "only this customer's entries")
    .option("--agent <id>", "only this agent's entries")
    .option("--framework <id>", "add the clauses that the entries are evidence for, such as soc2")
    .option(
      "--since <size>",
      "an earlier export's treeSize: add the proof that the ledger grew from it",
      wholeNumber(0),
    )
    .option("--limit <count>", "export the period in parts of this many entries", wholeNumber(1))
    .option("--cursor <cursor>", "the part to go on from")
    .option("--jwks <file>", "also save the public keys that verify it")
    .addHelpText("after", AFTERWORD)
    .action(exportLedger);
}

async function exportLedger(file: string, options: Options): Promise<void> {
  const { from, to, framework, since, limit, cursor, format = formatOf(file) } = options;
  // An export must stay as it was signed, so its agents' text cannot be made safe for a terminal.
  if (file === STANDARD_STREAM && process.stdout.isTTY) {
    throw new CommandFailure("Name a file to save the export in, such as ledger.ndjson.");
  }
  const gatehouse = connect(options);
  const selection = { from, to, customerId: options.customer, agentId: options.agent };
  const response = await gatehouse.raw("exportLedger", {
    ...selection,
    format,
    framework,
    since,
    limit,
    cursor,
  });
  await writeOut(file, bodyOf(response));
  if (options.jwks) await writeOut(options.jwks, bodyOf(await gatehouse.raw("getJwks")));

  const nextCursor = response.headers.get("x-next-cursor");
  const notice = response.headers.get("x-retention-notice");
  if (notice) printNote(notice);
  if (nextCursor) printNote(`There is more. Export the next part with --cursor ${nextCursor}`);
  if (file === STANDARD_STREAM) return;
  if (options.json) printJson({ ok: true, file, format, nextCursor });
  else printLines([`Saved ${file}.`]);
}

function formatOf(file: string): Format {
  const extension = extname(file).slice(1).toLowerCase().replace("jsonl", "ndjson");
  return FORMATS.find((format) => format === extension) ?? "json";
}

async function* bodyOf({ body }: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* body ?? [];
  } catch {
    throw new CommandFailure("The download broke off before its end. Run it again.");
  }
}
