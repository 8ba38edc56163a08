import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };

const DEADLINE_MS = 20_000;

/** Its message says why Codex gave no answer. */
export class CodexUnavailable extends Error {}

const reply = z.object({
  id: z.number(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
  // The server's own requests have ids too.
  method: z.undefined().optional(),
});

const hook = z.object({
  /** The file, the event and the hook's position there. */
  key: z.string(),
  command: z.string().nullish(),
  sourcePath: z.string(),
  enabled: z.boolean(),
  currentHash: z.string(),
  trustStatus: z.string(),
});

const listing = z.object({
  hooks: z.array(hook),
  warnings: z.array(z.string()),
  errors: z.array(z.object({ message: z.string() })),
});

const storedStates = z.object({
  config: z.object({
    hooks: z.object({ state: z.record(z.string(), z.object({ trusted_hash: z.string().nullish() })) }),
  }),
});

export type CodexHook = z.output<typeof hook>;

/** What Codex keeps about one hook. */
export interface HookState {
  readonly trusted_hash?: string;
  readonly enabled?: false;
}

/** The hooks that Codex loads in the current folder, from all of its settings. */
export async function listCodexHooks(): Promise<z.output<typeof listing>> {
  const answer = await request("hooks/list", { cwds: [process.cwd()] });
  const { data } = z.object({ data: z.tuple([listing]) }).safeParse(answer);
  if (!data) throw new CodexUnavailable("This version of Codex lists its hooks in an unknown form.");
  const [error] = data.data[0].errors;
  if (error) throw new CodexUnavailable(`Codex cannot read its settings: ${error.message}.`);
  return data.data[0];
}

/** The positions at which one of these hashes is trusted, whatever hook is there now. */
export async function keysTrusting(hashes: readonly string[]): Promise<string[]> {
  const states = storedStates.safeParse(await request("config/read", {})).data?.config.hooks.state ?? {};
  return Object.keys(states).filter((key) => hashes.includes(states[key]?.trusted_hash ?? ""));
}

/** Codex edits its config.toml itself, which keeps the rest of it. `null` deletes a hook's state. */
export async function writeHookStates(states: ReadonlyMap<string, HookState | null>): Promise<void> {
  const edits = [...states].map(([key, value]) => ({
    keyPath: `hooks.state.${JSON.stringify(key)}`,
    value,
    mergeStrategy: "replace",
  }));
  if (edits.length > 0) await request("config/batchWrite", { edits });
}

/** One call to `codex app-server`, which speaks JSON-RPC, a message to a line. */
async function request(method: string, params: object): Promise<unknown> {
  const server = spawn("codex", ["app-server"], { stdio: ["pipe", "pipe", "ignore"], timeout: DEADLINE_MS });
  const lines = createInterface({ input: server.stdout });
  let cause = "`codex app-server` ended without an answer.";
  server.stdin.on("error", () => undefined);
  server.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    cause = code === "ENOENT" ? "There is no `codex` on the PATH." : `Codex did not start: ${message}.`;
    lines.close();
  });
  const send = (message: object): unknown => server.stdin.write(`${JSON.stringify(message)}\n`);

  send({
    id: 1,
    method: "initialize",
    params: { clientInfo: { name: manifest.name, version: manifest.version } },
  });
  try {
    for await (const line of lines) {
      const answer = replyIn(line);
      if (answer?.error) throw new CodexUnavailable(`Codex refused ${method}: ${answer.error.message}.`);
      if (answer?.id === 2) return answer.result;
      if (answer?.id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method, params });
    }
    throw new CodexUnavailable(cause);
  } finally {
    server.stdin.end();
  }
}

/** A launcher in front of Codex may print lines of its own. */
function replyIn(line: string): z.output<typeof reply> | undefined {
  try {
    return reply.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
