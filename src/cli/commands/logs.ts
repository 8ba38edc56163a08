import type { Command } from "commander";
import { GatehouseError } from "../../client/errors.ts";
import type { Gatehouse, Input, LogEntry } from "../../client/index.ts";
import { isPassing, sleep } from "../../client/retry.ts";
import { DECISIONS } from "../../engine/scale.ts";
import { connect, type ServerOptions, serverCommandOf } from "../connection.ts";
import { describeAction, describeTime } from "../describe.ts";
import { printableJson, printLines, printNote, shortened } from "../output.ts";
import { choiceOption, wholeNumber } from "../program.ts";

type Filters = Input<"listLogs">;

interface Options extends ServerOptions, Pick<Filters, "decision" | "observed" | "kind" | "from" | "to"> {
  readonly follow?: true;
  readonly limit: number;
  readonly agent?: string;
  readonly session?: string;
  readonly search?: string;
}

/** A quarter of the requests that an address may make by default, since agents share that window. */
const POLL_INTERVAL_MS = 2000;
const AGENT_WIDTH = 24;
const SUBJECT_WIDTH = 120;

export function declare(): Command {
  return serverCommandOf("logs")
    .option("-f, --follow", "keep printing new entries")
    .option("-n, --limit <count>", "how many of the newest to start with", wholeNumber(0), 20)
    .addOption(choiceOption("--decision <decision>", "only these decisions", DECISIONS))
    .addOption(choiceOption("--observed <decision>", "only these verdicts of observe mode", DECISIONS))
    .option("--kind <kind>", "only this kind of entry, such as decision")
    .option("--agent <id>", "only this agent's")
    .option("--session <id>", "only this session's")
    .option("--search <text>", "only those that hold this text or id")
    .option("--from <time>", "a date, or an ISO 8601 time")
    .option("--to <time>", "likewise")
    .addHelpText("after", "\nThe oldest comes first. With --json each line is one entry.")
    .action(logs);
}

async function logs(options: Options): Promise<void> {
  const {
    decision,
    observed,
    kind,
    from,
    to,
    agent: agentId,
    session: sessionId,
    search: q,
    limit,
  } = options;
  const filters = { decision, observed, kind, from, to, agentId, sessionId, q };
  const gatehouse = connect(options);
  const print = (entries: LogEntry[]): void =>
    printLines(entries.toReversed().map((entry) => (options.json ? printableJson(entry) : lineOf(entry))));

  // Even when none is to be printed, the newest marks where following starts.
  const newest: LogEntry[] = [];
  for await (const entry of gatehouse.each("listLogs", { ...filters, limit: Math.max(limit, 1) })) {
    if (newest.push(entry) >= limit) break;
  }
  print(newest.slice(0, limit));
  if (!options.follow) return newest.length > 0 ? undefined : printNote("There are no such entries.");

  printNote("Following. Ctrl-C stops it.");
  for await (const entries of follow(gatehouse, filters, newest[0]?.seq ?? -1)) print(entries);
}

/** Each entry once, through bursts of more than a page and through restarts of the server. */
async function* follow(gatehouse: Gatehouse, filters: Filters, after: number): AsyncGenerator<LogEntry[]> {
  let lastSeq = after;
  let isAway = false;
  for (;;) {
    await sleep(POLL_INTERVAL_MS);
    try {
      const entries = await entriesAfter(gatehouse, filters, lastSeq);
      lastSeq = entries[0]?.seq ?? lastSeq;
      isAway = false;
      yield entries;
    } catch (fault) {
      if (!(fault instanceof GatehouseError && isPassing(fault))) throw fault;
      if (!isAway) printNote(`${fault.message} Still trying.`);
      isAway = true;
      await sleep((fault.retryAfter ?? 0) * 1000);
    }
  }
}

async function entriesAfter(gatehouse: Gatehouse, filters: Filters, seq: number): Promise<LogEntry[]> {
  const entries: LogEntry[] = [];
  for await (const entry of gatehouse.each("listLogs", filters)) {
    if (entry.seq <= seq) break;
    entries.push(entry);
  }
  return entries;
}

function lineOf(entry: LogEntry): string {
  const verdict = entry.kind === "decision" ? entry.decision.toUpperCase() : "-";
  const who = shortened(entry.agentId ?? entry.actor, AGENT_WIDTH).padEnd(AGENT_WIDTH);
  // The service's own words come before the agent's, which therefore cannot pass for them.
  const rules = entry.kind === "decision" && entry.ruleIds.length > 0 ? `[${entry.ruleIds.join(", ")}] ` : "";
  const observed = entry.kind === "decision" ? entry.observed?.decision : undefined;
  const would = observed && observed !== "allow" ? `(would ${observed}) ` : "";
  const subject = shortened(subjectOf(entry), SUBJECT_WIDTH);
  return `${describeTime(entry.at)}  ${verdict.padEnd("REVIEW".length)}  ${who}  ${would}${rules}${subject}`;
}

/** The action that an approval is about, or the agent that a change is. */
function concernOf({ name, aboutAction, details }: Exclude<LogEntry, { kind: "decision" }>): string[] {
  if (aboutAction) return [describeAction(aboutAction)];
  if (typeof details?.agentId === "string") return [`agent: ${details.agentId}`];
  return name.startsWith("kill_switch.") && details?.agentId === null ? ["the whole account"] : [];
}

export function subjectOf(entry: LogEntry): string {
  if (entry.kind !== "decision") return [entry.name, entry.subjectId, ...concernOf(entry)].join(" ");
  const { input, excerpt } = entry;
  if (!input) return excerpt ?? "(no text is kept)";
  if (input.kind === "action") return describeAction(input.action);
  if (input.kind === "scenario") return `scenario: ${input.scenario}`;
  const earlier = (entry.messages ?? []).reduce(
    (sum, piece) => sum + ("count" in piece ? piece.count : 0),
    0,
  );
  const label = earlier > 0 ? `new messages only (${earlier} more are in earlier entries)` : "content";
  return `${label}: ${input.content}`;
}
