import { existsSync, readFileSync } from "node:fs";
import { pipeline } from "node:stream";
import type { Command } from "commander";
import { DecodeStream } from "encoding-sniffer";
import type { Check } from "../../proof/checks.ts";
import type { TextPieces } from "../../proof/files/json-values.ts";
import { keyOfSpki, type PublicKey } from "../../proof/keys.ts";
import { type Result, readJwks, readStates, verifyFile } from "../../proof/verify-file.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { reading, STANDARD_STREAM } from "../files.ts";
import { printable, printJson } from "../output.ts";
import { commandOf, type JsonOption } from "../program.ts";

interface Options extends JsonOption {
  readonly jwks?: string;
  readonly since?: string;
  readonly rekorKey?: string;
}

const LABELS: Record<Check["status"], string> = { passed: "ok  ", failed: "FAIL", skipped: "note" };

const AFTERWORD = `
Examples:
  curl -o jwks.json https://gatehouse.example.com/.well-known/jwks.json
  gatehouse verify export.ndjson --jwks jwks.json
  gatehouse verify today.json --jwks jwks.json --since last-week.json

Exit codes: ${EXIT.ok} valid, ${EXIT.negative} not valid, ${EXIT.trouble} could not be checked.`;

export function declare(): Command {
  return commandOf("verify")
    .argument("<file>", `the saved evidence, or ${STANDARD_STREAM} for standard input`)
    .option("--jwks <file>", "the deployment's public keys, saved from /.well-known/jwks.json (required)")
    .option("--since <file>", "earlier evidence: check that its tree has only grown since")
    .option("--rekor-key <key>", "Rekor's Ed25519 public key: a PEM file, or base64")
    .addHelpText("after", AFTERWORD)
    .action(verify);
}

async function verify(file: string, options: Options): Promise<void> {
  if (options.jwks === undefined) {
    const advice = "Save the deployment's /.well-known/jwks.json and add --jwks FILE.";
    throw new CommandFailure(`The public keys to trust are missing. ${advice}`);
  }
  const keys = await streamText(options.jwks, readJwks);
  const rekorKey = options.rekorKey === undefined ? undefined : readRekorKey(options.rekorKey);
  const since =
    options.since === undefined
      ? undefined
      : await streamText(options.since, (text) => readStates(text, { keys }));
  const results = await streamText(file, (text) => verifyFile(text, { keys, rekorKey, since }));

  const valid = results.every((result) => result.valid);
  if (options.json) printJson({ ok: true, valid, results });
  else console.log(results.map(describe).join("\n\n"));
  process.exitCode = valid ? EXIT.ok : EXIT.negative;
}

function readRekorKey(given: string): PublicKey {
  const key = keyOfSpki(existsSync(given) ? readFileSync(given, "utf8") : given);
  if (key) return key;
  throw new CommandFailure("--rekor-key must be an Ed25519 public key (SPKI): a PEM file, or its base64.");
}

function describe({ valid, kind, subject, checks }: Result): string {
  const isFailed = ({ status }: Check): number => Number(status === "failed");
  const failedFirst = checks.toSorted((first, second) => isFailed(second) - isFailed(first));
  const lines = failedFirst.map(({ status, message }) => `  ${LABELS[status]}  ${message}`);
  return [`${valid ? "VALID" : "NOT VALID"}: ${kind} of ${subject}`, ...lines].map(printable).join("\n");
}

/** An export can be larger than memory. A byte order mark overrides UTF-8. */
function streamText<Value>(file: string, read: (text: TextPieces) => Promise<Value>): Promise<Value> {
  // A fault of either stream reaches `read` as it iterates, so the callback has nothing to do.
  return reading(file, (bytes) =>
    read(pipeline(bytes, new DecodeStream({ userEncoding: "utf-8" }), () => {})),
  );
}
