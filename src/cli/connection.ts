import { join } from "node:path";
import type { Command } from "commander";
import { createClient, type Gatehouse } from "../client/client.ts";
import type { LocalAccount } from "../local/account.ts";
import { ACCOUNT_FILE, DEFAULT_PORT, DEFAULT_STATE_DIR, HOST } from "../local/defaults.ts";
import { readState } from "../local/state.ts";
import { CommandFailure } from "./failure.ts";
import type { CommandName } from "./names.ts";
import { commandOf, type JsonOption } from "./program.ts";

export interface ServerOptions extends JsonOption {
  readonly url?: string;
}

export interface Connection {
  readonly baseUrl: string;
  readonly apiKey: string;
}

const LOOPBACK_HOSTS = [HOST, "localhost", "[::1]"];

const AFTERWORD = `
The key is read from GATEHOUSE_KEY. For a local server it defaults to the owner's, from ${DEFAULT_STATE_DIR}/ or STATE_DIR.`;

/** A command that calls a server. The key is no option, since other users can list a process's arguments. */
export function serverCommandOf(name: CommandName): Command {
  return commandOf(name)
    .option("--url <url>", "the server (default: GATEHOUSE_URL, or the local one)")
    .addHelpText("afterAll", AFTERWORD);
}

export function connect(options: ServerOptions): Gatehouse {
  return createClient(connectionOf(options));
}

export function connectionOf(options: ServerOptions): Connection {
  const { baseUrl, apiKey } = findConnection(options);
  if (!apiKey) throw missingKey(baseUrl);
  return { baseUrl, apiKey };
}

/** The server, and its key if there is one. */
export function findConnection({ url }: ServerOptions): { baseUrl: string; apiKey: string | undefined } {
  const { GATEHOUSE_URL, GATEHOUSE_KEY, PORT } = process.env;
  const baseUrl = (url ?? (GATEHOUSE_URL || `http://${HOST}:${PORT || DEFAULT_PORT}`)).trim();
  if (!/^https?:\/\/[^/?#@\s]+(?:\/[^?#\s]*)?$/i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new CommandFailure(
      `The server's address must look like https://gatehouse.example.com, not "${baseUrl}".`,
    );
  }
  const apiKey = GATEHOUSE_KEY?.trim() || (isLocal(baseUrl) ? localOwnerKey() : undefined);
  if (apiKey && /[^!-~]/.test(apiKey))
    throw new CommandFailure("GATEHOUSE_KEY holds more than a key. Copy it again.");
  return { baseUrl, apiKey };
}

export function missingKey(baseUrl: string): CommandFailure {
  const alternative = isLocal(baseUrl) ? ", or run this in the folder where `gatehouse serve` runs" : "";
  return new CommandFailure(`There is no key for ${baseUrl}. Set GATEHOUSE_KEY${alternative}.`);
}

function isLocal(baseUrl: string): boolean {
  return LOOPBACK_HOSTS.includes(new URL(baseUrl).hostname);
}

function localOwnerKey(): string | undefined {
  try {
    return readState<LocalAccount>(join(process.env.STATE_DIR || DEFAULT_STATE_DIR, ACCOUNT_FILE))?.ownerKey;
  } catch (fault) {
    throw new CommandFailure((fault as Error).message);
  }
}
