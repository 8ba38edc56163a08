import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Transport } from "@modelcontextprotocol/client";
import { Command, InvalidArgumentError } from "commander";
import { createClient } from "../../client/client.ts";
import { SERVER_NAME, SERVER_NAME_RULE } from "../../hosts/mcp-server.ts";
import { connectionOf } from "../connection.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { MAX_WAIT_SECONDS } from "../hook/service.ts";
import { LineTransport } from "../mcp/lines.ts";
import { log } from "../mcp/log.ts";
import { fetchUnmarked } from "../mcp/long-numbers.ts";
import { messageOf } from "../mcp/messages.ts";
import { McpProxy } from "../mcp/proxy.ts";
import { nameOfCommand, nameOfUrl } from "../mcp/server-name.ts";
import { commandTransport, urlTransport } from "../mcp/transports.ts";
import { SUMMARIES } from "../names.ts";
import { configured, wholeNumber } from "../program.ts";

/** Most clients give a call a minute, and the model must get the approval's link before that. */
const DEFAULT_WAIT_SECONDS = 50;
/** The SDK's client kills the proxy four seconds after it has closed its input. */
const CLOSING_MS = 3000;

const AFTERWORD = `
Put it in an MCP client's settings, in place of the server's own command. GATEHOUSE_KEY is an agent's key, and
GATEHOUSE_URL is where Gatehouse runs. The server gets every other variable.`;

interface Options {
  readonly url?: string;
  readonly header?: readonly string[];
  readonly name?: string;
  readonly session?: string;
  readonly wait: number;
}

/** It does not go through `parse`: a client that has closed the output must not end the proxy before its server. */
export async function run(args: string[]): Promise<void> {
  await declare().parseAsync(args, { from: "user" });
}

export function declare(): Command {
  return configured(new Command("gatehouse mcp"))
    .description(SUMMARIES.mcp)
    .usage("[options] -- <command...> | --url <url>")
    .argument("[command...]", "what starts the MCP server")
    .passThroughOptions()
    .option("--url <url>", "an MCP server that speaks Streamable HTTP")
    .option("--header <line>", `"Name: value" for --url, with \${NAME} for a variable (repeatable)`, collect)
    .option(
      "--name <name>",
      "the server's name in pins and policies (default: from its command or URL)",
      name,
    )
    .option("--session <id>", "proxies with the same id share a session (default: those of one process)")
    .option(
      "--wait <seconds>",
      "how long a held call waits for a person",
      wholeNumber(0, MAX_WAIT_SECONDS),
      DEFAULT_WAIT_SECONDS,
    )
    .addHelpText("after", AFTERWORD)
    .action(serve);
}

function collect(line: string, earlier: readonly string[] = []): readonly string[] {
  return [...earlier, line];
}

function name(given: string): string {
  if (!SERVER_NAME.test(given)) throw new InvalidArgumentError(`It ${SERVER_NAME_RULE}.`);
  return given;
}

async function serve(command: string[], options: Options): Promise<void> {
  const url = urlOf(command, options);
  // Other commands fall back on the local owner's key, which must not be an agent's.
  if (!process.env.GATEHOUSE_KEY?.trim()) throw new CommandFailure("Set GATEHOUSE_KEY to an agent's key.");
  const connection = connectionOf({});
  const service = {
    // A long pause for a rate limit would outlast the client's patience, and hide the cause.
    gatehouse: createClient({ ...connection, maxRetryAfterMs: 10_000, fetch: fetchUnmarked }),
    server: options.name ?? (url ? nameOfUrl(url) : nameOfCommand(command)),
    // What one server returned must count when another is called, so a client's proxies share a session.
    conversationId: options.session || `${hostname()}:${process.ppid}`,
  };
  const server = url
    ? urlTransport(url, options.header ?? [], connection.apiKey)
    : commandTransport(command, connection.apiKey);
  const client = new LineTransport(process.stdin, process.stdout);
  const proxy = new McpProxy({ client, server, service, waitMs: options.wait * 1000 });

  const ended = endOf(client, server);
  await server.start().catch((fault: unknown) => {
    throw new CommandFailure(`The MCP server cannot be started: ${messageOf(fault)}`);
  });
  await client.start();
  if ((await ended) === "server") {
    log("The MCP server has ended.");
    process.exitCode = EXIT.trouble;
  }
  proxy.abandon("The connection to the MCP server has ended.");
  await Promise.race([server.close(), sleep(CLOSING_MS)]);
  process.stdout.write("", () => process.exit());
}

function urlOf(command: readonly string[], { url, header }: Options): URL | undefined {
  if ((url === undefined) === (command.length === 0)) {
    throw new CommandFailure("Give either the server's command, after --, or its address with --url.");
  }
  if (url === undefined) {
    if (header) throw new CommandFailure("--header goes with --url. A command gets variables.");
    return undefined;
  }
  const parsed = /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || parsed.username || parsed.password) {
    throw new CommandFailure(
      "--url must look like https://mcp.example.com/mcp. Give a password with --header.",
    );
  }
  return parsed;
}

/** Which side ended first. */
function endOf(client: Transport, server: Transport): Promise<"client" | "server"> {
  return new Promise((resolve) => {
    server.onclose = () => resolve("server");
    client.onclose = () => resolve("client");
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => resolve("client"));
  });
}
