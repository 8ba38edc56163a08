import {
  failure,
  type Host,
  type HostAnswer,
  isFromCursor,
  momentOf,
  noObjection,
  runIdOf,
} from "../../features/adapters/hooks/hosts.ts";
import { showsOutsideText, skimEvent } from "../../features/adapters/hooks/reports.ts";
import {
  ASK_AGAIN_MS,
  askService,
  DEADLINE_MS,
  type OutgoingEvent,
  type ServiceAnswer,
} from "../hooks/ask.ts";
import { environmentLink, type Link, readLink } from "../hooks/link.ts";
import { isSuperseded } from "../hooks/superseded.ts";
import { Note } from "./notes.ts";
import { isAnswered } from "./wait.ts";

/** Well inside the service's limit on a body. */
const MAX_BODY_BYTES = 900_000;

export interface HookOptions {
  readonly host: Host;
  readonly linkFile: string | undefined;
  readonly waitSeconds: number;
}

/** What the host is to be told of the event on standard input. It never throws, and ends in time. */
export async function answerEvent({ host, linkFile, waitSeconds }: HookOptions): Promise<HostAnswer> {
  const startedAt = Date.now();
  const inTime = <Result>(work: Promise<Result>): Promise<Result> => before(startedAt + DEADLINE_MS, work);
  let bytes = Buffer.alloc(0);
  let event: unknown;
  try {
    bytes = Buffer.concat(await inTime(process.stdin.toArray()));
    event = parseEvent(bytes);
    const moment = momentOf(event);
    if (await isLeftToCursorsHook(host, event)) return noObjection(host, moment);

    const link = linkFile === undefined ? environmentLink() : readLink(linkFile);
    if (linkFile && !link.replacesProjects && isSuperseded(host, linkFile, link.baseUrl)) {
      return noObjection(host, moment);
    }
    const note = noteOf("missed", host, event);
    const missed = note?.exists();
    const outgoing = { host, moment, missed, ...(await withinLimit(bytes, event)) };
    const reply = await inTime(askService(link, outgoing));
    if (reply.isFailure) noteLoss(host, event ?? skimEvent(bytes));
    else if (missed) note?.delete();
    return await afterApproval(link, outgoing, reply, startedAt + waitSeconds * 1000);
  } catch (fault) {
    noteLoss(host, event ?? skimEvent(bytes));
    return failure(host, momentOf(event), (fault as Error).message);
  }
}

/** Undefined for what is no JSON. The service is asked all the same, and says what is wrong with it. */
function parseEvent(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

async function withinLimit(bytes: Buffer, event: unknown): Promise<Pick<OutgoingEvent, "body" | "cut">> {
  if (bytes.length <= MAX_BODY_BYTES || event === undefined) return { body: bytes };
  return (await import("./shorten.ts")).shorten(bytes, momentOf(event), MAX_BODY_BYTES);
}

/** A held call is asked about again once a person has answered. Until then, the denial stands. */
async function afterApproval(
  link: Link,
  event: OutgoingEvent,
  { answer, approvalUrl }: ServiceAnswer,
  until: number,
): Promise<HostAnswer> {
  if (approvalUrl === undefined) return answer;
  const askAgain = async (): Promise<HostAnswer> =>
    (await isAnswered(link, approvalUrl, until)) ? (await askService(link, event)).answer : answer;
  return before(until + ASK_AGAIN_MS, askAgain()).catch(() => answer);
}

/**
 * Cursor runs Claude Code's hooks beside its own. Claude Code's stands back only from a call that Cursor's
 * own is set up for, and only once that has run in this conversation, so no call goes unjudged.
 */
async function isLeftToCursorsHook(host: Host, event: unknown): Promise<boolean> {
  if (!isFromCursor(event)) return false;
  const note = noteOf("live", "cursor", event);
  if (host === "cursor") note?.leave();
  if (host !== "claude-code" || momentOf(event) !== "call" || !note?.exists()) return false;
  return (await import("./cursor.ts")).cursorHookCovers(event);
}

/** The conversation's next event tells the service. */
function noteLoss(host: Host, event: unknown): void {
  if (showsOutsideText(event)) noteOf("missed", host, event)?.leave();
}

function noteOf(kind: "missed" | "live", host: Host, event: unknown): Note | undefined {
  const runId = runIdOf(event);
  return runId === undefined ? undefined : new Note(kind, host, runId);
}

function before<Result>(deadline: number, work: Promise<Result>): Promise<Result> {
  const late = new Error(`There was no answer within ${DEADLINE_MS / 1000} seconds.`);
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, deadline - Date.now(), late));
  return Promise.race([work, timeout]);
}
