import { spawn } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, relative, sep } from "node:path";
import { createInterface } from "node:readline";
import manifest from "../../../package.json" with { type: "json" };
import { HostUnavailable, type Machine, type Setting } from "../../hosts/host.ts";
import { BadSettings, settingAt } from "./json-settings.ts";

const REQUEST_DEADLINE_MS = 20_000;

/** The I/O that a host's file asks for. */
export const machine: Machine = {
  env: process.env,
  home: homedir(),
  platform: process.platform,
  folder: process.cwd(),
  read,
  settingIn,
  parentOf: dirname,
  isSameFile: (first, second) => realPathOf(first) === realPathOf(second),
  isInside: (folder) => relative(realPathOf(folder), process.cwd()).split(sep)[0] !== "..",
  request,
};

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function read(file: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return undefined;
  }
}

function settingIn(files: readonly string[], ...path: string[]): Setting[] {
  return files.flatMap((file) => {
    try {
      const value = settingAt(read(file) ?? "", path);
      return value === undefined ? [] : [{ file, value }];
    } catch (fault) {
      if (fault instanceof BadSettings) return [];
      throw fault;
    }
  });
}

interface Reply {
  readonly id?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly message?: string };
}

async function request(
  command: readonly [string, ...string[]],
  method: string,
  params: object,
): Promise<unknown> {
  const [program, ...args] = command;
  const server = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"], timeout: REQUEST_DEADLINE_MS });
  const lines = createInterface({ input: server.stdout });
  const shown = `\`${command.join(" ")}\``;
  let cause = `${shown} ended without an answer.`;
  server.stdin.on("error", () => undefined);
  server.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    cause =
      code === "ENOENT" ? `There is no \`${program}\` on the PATH.` : `${shown} did not start: ${message}.`;
    lines.close();
  });
  const send = (message: object): unknown => server.stdin.write(`${JSON.stringify(message)}\n`);

  const clientInfo = { name: manifest.name, version: manifest.version };
  send({ id: 1, method: "initialize", params: { clientInfo } });
  try {
    for await (const line of lines) {
      const { id, result, error } = replyIn(line);
      if (error) throw new HostUnavailable(`${shown} refused ${method}: ${error.message}.`);
      if (id === 2) return result;
      if (id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method, params });
    }
    throw new HostUnavailable(cause);
  } finally {
    server.stdin.end();
  }
}

/** A launcher in front of the program may print lines of its own, and the program's own requests have ids too. */
function replyIn(line: string): Reply {
  try {
    const message = JSON.parse(line);
    return "id" in message && !("method" in message) ? message : {};
  } catch {
    return {};
  }
}
