/** What hooks cost: the time that `gatehouse hook` adds to Node's own start, and a day's false stops. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { replayDay } from "../eval/coding-day.ts";
import { buildCli } from "../scripts/package/build.ts";
import { withService } from "../scripts/scratch-service.ts";
import { formatDuration, printTable, timingOf } from "./support/measure.ts";

const RUNS = 60;
const WARM_UPS = 10;

interface Subject {
  readonly name: string;
  readonly args: readonly string[];
  readonly samples: number[];
}

function callOf(run: number): object {
  const tool_input = { command: `git log -${run + 1}` };
  return { session_id: "bench", cwd: "/app", hook_event_name: "PreToolUse", tool_name: "Bash", tool_input };
}

async function time(args: readonly string[], event: object): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.end(JSON.stringify(event));
  const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (output !== "{}\n") throw new Error(`The answer was ${output}`);
  return performance.now() - start;
}

const instant = createServer((request, response) => request.resume().on("end", () => response.end("{}")));
await once(instant.listen(0, "127.0.0.1"), "listening");

await withService({ accounts: 1 }, async ({ url, accounts: [{ agentKey }], stateDir }) => {
  await buildCli(stateDir);
  writeFileSync(join(stateDir, "package.json"), '{"type": "module"}');
  writeFileSync(join(stateDir, "bare.cjs"), 'process.stdout.write("{}\\n")');
  const hookTo = (name: string, baseUrl: string): string[] => {
    writeFileSync(join(stateDir, name), JSON.stringify({ baseUrl, apiKey: agentKey }));
    return [join(stateDir, "cli/main.js"), "hook", "claude-code", "--link", join(stateDir, name)];
  };
  const { port } = instant.address() as AddressInfo;
  const toService = hookTo("service.json", url);
  const subjects: Subject[] = [
    { name: "Node, printing `{}`", args: [join(stateDir, "bare.cjs")], samples: [] },
    { name: "hook, answered at once", args: hookTo("instant.json", `http://127.0.0.1:${port}`), samples: [] },
    { name: "hook, judged in a session", args: toService, samples: [] },
  ];

  await time(toService, {
    session_id: "bench",
    hook_event_name: "UserPromptSubmit",
    prompt: "Read the log.",
  });
  // In turns, so that a busy moment slows all alike.
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    for (const { args, samples } of subjects) samples.push(await time(args, callOf(run)));
  }
  const medians = subjects.map(({ samples }) => timingOf(samples.slice(WARM_UPS)).median);
  const [bare = 0] = medians;
  const rows = medians.map((median, index) => [
    subjects[index]?.name ?? "",
    formatDuration(median),
    index === 0 ? "" : formatDuration(median - bare),
  ]);
  printTable([["Process", "Median", "Over Node"], ...rows]);

  const { calls, stops } = await replayDay(url, agentKey);
  console.log([`\nAn ordinary coding day: ${stops.length} of ${calls} calls stopped.`, ...stops].join("\n"));
});
instant.close();
