import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { Bundle } from "../../local/bundle.ts";
import { DEFAULT_PORT, DEFAULT_STATE_DIR } from "../../local/defaults.ts";
import { CommandFailure } from "../failure.ts";
import { printableJson } from "../output.ts";
import { commandOf, type JsonOption } from "../program.ts";

interface Options extends JsonOption {
  readonly port?: string;
  readonly listen?: string;
  readonly stateDir?: string;
  readonly newEncryptionKey?: true;
}

/** The build puts it beside the folder of the command line's files. */
const BUNDLE = join(import.meta.dirname, "../worker.json");

export function declare(): Command {
  return commandOf("serve")
    .option("--port <port>", `the port on 127.0.0.1 (default: PORT, or ${DEFAULT_PORT})`)
    .option(
      "--listen <url>",
      "a second address, for other devices; https needs TLS_CERT and TLS_KEY (default: LISTEN)",
    )
    .option(
      "--state-dir <folder>",
      `where data and keys are kept (default: STATE_DIR, or ${DEFAULT_STATE_DIR})`,
    )
    .option("--new-encryption-key", "first replace the key that encrypts stored secrets, losing none")
    .addHelpText("after", "\nEvery SERVICE_* variable is passed on as a setting. Ctrl-C stops it.")
    .action(serveUntilStopped);
}

async function serveUntilStopped({ port, listen, stateDir, newEncryptionKey, json }: Options): Promise<void> {
  if (!existsSync(BUNDLE)) {
    throw new CommandFailure(
      "This installation has no server. Install the `gatehouse` package in place of `gatehouse-cli`, or run `npm start` in a clone.",
    );
  }
  // It loads Miniflare, which only the package with the server has.
  const { readConfig, serve, stopRequested } = await import("../../local/server.ts");
  const bundle: Bundle = JSON.parse(readFileSync(BUNDLE, "utf8"));
  const { PORT, LISTEN, STATE_DIR } = process.env;

  const stopping = stopRequested();
  try {
    const config = readConfig({
      ...process.env,
      PORT: port ?? PORT,
      LISTEN: listen ?? LISTEN,
      STATE_DIR: stateDir ?? STATE_DIR,
    });
    const server = await serve(bundle, { ...config, newEncryptionKey });
    console.log(
      json ? printableJson({ ok: true, url: server.url, stateDir: config.stateDir }) : server.greeting,
    );
    await stopping;
    await server.stop();
  } catch (fault) {
    throw new CommandFailure(`Gatehouse could not start. ${(fault as Error).message}`);
  }
}
