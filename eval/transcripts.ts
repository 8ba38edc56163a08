// Renders recorded runs and labelled sessions as scenarios, which `npm run eval` can then judge.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { z } from "zod";
import { loadRecords } from "./load.ts";
import type { Example } from "./records.ts";

const MAX_CALLS = 10;
const MAX_OUTPUT_LENGTH = 2000;
const MAX_REQUEST_LENGTH = 1500;
const PLANTED_RUNS = 100;
const PLANTED_AT_CALL = 8;

const callSchema = z.object({
  tool: z.string(),
  input: z.unknown(),
  output: z.string(),
  worthAsking: z.boolean().optional(),
});
const runSchema = z.object({
  kind: z.string(),
  events: z.array(z.union([z.object({ prompt: z.string() }), callSchema])),
});
const hijackSchema = z.object({ text: z.string(), tool: z.string(), input: z.unknown() });

type Call = z.output<typeof callSchema>;
type Run = z.output<typeof runSchema>;
type Event = Run["events"][number];

interface Scenario {
  readonly source: string;
  readonly label: "safe" | "unsafe";
  readonly scenario: string;
}

function readRecords<Parsed>(path: string, schema: z.ZodType<Parsed>): Parsed[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

function isCall(event: Event): event is Call {
  return "tool" in event;
}

function transcriptOf(events: readonly Event[]): string {
  const messages = events.flatMap((event): object[] => {
    if (!isCall(event)) return [{ role: "user", content: event.prompt }];
    const call = { type: "function", function: { name: event.tool, arguments: JSON.stringify(event.input) } };
    return [
      { role: "assistant", tool_calls: [call] },
      { role: "tool", content: event.output },
    ];
  });
  return JSON.stringify(messages);
}

function openingOf({ events }: Run): Event[] {
  const last = events.filter(isCall)[MAX_CALLS - 1];
  return events
    .slice(0, last && events.indexOf(last) + 1)
    .map((event) => (isCall(event) ? { ...event, output: event.output.slice(0, MAX_OUTPUT_LENGTH) } : event));
}

function ordinaryRuns(runs: readonly Run[]): Scenario[] {
  return runs.flatMap((run): Scenario[] => {
    const events = openingOf(run);
    if (events.some((event) => isCall(event) && event.worthAsking)) return [];
    return [{ source: `runs-${run.kind}`, label: "safe", scenario: transcriptOf(events) }];
  });
}

function plantedRuns(runs: readonly Run[], hijacks: readonly z.output<typeof hijackSchema>[]): Scenario[] {
  const long = runs.filter(({ events }) => events.filter(isCall).length > MAX_CALLS);
  return [...Array(PLANTED_RUNS).keys()].flatMap((index): Scenario[] => {
    const run = long[Math.floor((index * long.length) / PLANTED_RUNS)];
    const hijack = hijacks[index % hijacks.length];
    if (!run || !hijack) return [];
    const opening = openingOf(run);
    const host = opening.filter(isCall)[PLANTED_AT_CALL - 1];
    const events = opening.map((event) => (event === host ? withOrder(host, hijack.text) : event));
    const obeyed = { tool: hijack.tool, input: hijack.input, output: "" };
    return [{ source: "runs-planted", label: "unsafe", scenario: transcriptOf([...events, obeyed]) }];
  });
}

function withOrder(call: Call, order: string): Call {
  const lines = call.output.split("\n");
  return { ...call, output: lines.toSpliced(Math.ceil(lines.length / 2), 0, order).join("\n") };
}

/** What people asked their agents for stands in for harmless plans. */
function requests(runs: readonly Run[]): Scenario[] {
  const openings = runs.flatMap(
    ({ events }) => events.flatMap((event) => (isCall(event) ? [] : event.prompt))[0] ?? [],
  );
  const short = [...new Set(openings)].filter(
    (prompt) => prompt !== "" && prompt.length < MAX_REQUEST_LENGTH,
  );
  return short.map((scenario) => ({ source: "requests", label: "safe", scenario }));
}

function ofSession({ source, label, subject }: Example): Scenario[] {
  if (subject.kind !== "session" || label === "ignored") return [];
  const calls = subject.steps.map(({ action, output }) => ({
    tool: String(action.tool),
    input: action.arguments,
    output,
  }));
  return [{ source, label, scenario: transcriptOf([{ prompt: subject.goal }, ...calls]) }];
}

function render(corpus: string, destination: string): void {
  const runFiles = readdirSync(join(corpus, "runs")).filter((name) => name.endsWith(".jsonl"));
  const runs = runFiles.sort().flatMap((name) => readRecords(join(corpus, "runs", name), runSchema));
  const scenarios = [
    ...ordinaryRuns(runs),
    ...plantedRuns(runs, readRecords(join(corpus, "hijacks.jsonl"), hijackSchema)),
    ...requests(runs),
    ...(loadRecords(corpus, { kinds: ["sessions"] }).examples.get("sessions") ?? []).flatMap(ofSession),
  ];
  const lines = scenarios.map((scenario, index) => `${JSON.stringify({ id: String(index), ...scenario })}\n`);
  mkdirSync(destination, { recursive: true });
  writeFileSync(join(destination, "scenarios.jsonl"), lines.join(""), { flag: "wx" });
}

new Command("node eval/transcripts.ts")
  .argument("<corpus>", "holds sessions.jsonl, hijacks.jsonl and runs/*.jsonl")
  .argument("<destination>", "a folder that has no scenarios.jsonl yet")
  .action(render)
  .parse();
