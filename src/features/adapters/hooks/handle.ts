import { decide } from "../../../decide/decide.ts";
import { type Report, report, reportMissed } from "../../../decide/report.ts";
import type { Conversation } from "../../../decide/request.ts";
import type { DecidingContext } from "../../../http/context.ts";
import { ApiError } from "../../../platform/errors.ts";
import { actionOf, callIdOf, type HookEvent, reportedActionOf, resultOf } from "./event.ts";
import {
  APPROVAL_HEADER,
  denial,
  type Gaps,
  HOST_TITLES,
  type Host,
  type HostAnswer,
  isFromCursor,
  momentOf,
  noObjection,
  permissionDecision,
} from "./hosts.ts";
import { questionOf, refusalOf } from "./message.ts";
import { partsOfPrompt } from "./prompt.ts";
import { conversationOf, readEvent } from "./read.ts";
import { showsOutsideText } from "./reports.ts";

type HookContext = DecidingContext<unknown, Gaps>;

/**
 * Claude Code lets its own check of a protected path take the place of `ask`. Only in these modes does that
 * check go to a person too: in the others a classifier decides, or the call just runs.
 */
const PROMPTING_MODES = new Set(["default", "acceptEdits"]);

export async function handleEvent(context: HookContext, host: Host): Promise<HostAnswer> {
  const event = await readEvent(context, host);
  const moment = momentOf(event);
  const conversation = conversationOf(host, event);
  if (moment === "call") return judgeCall(context, host, event, conversation);

  try {
    await report(context.admission, {
      conversation,
      missedResult: context.query.missed,
      ...newsOf(host, event, context.query),
    });
  } catch (thrown) {
    const isLimited = thrown instanceof ApiError && thrown.code === "RATE_LIMIT_EXCEEDED";
    if (isLimited && conversation && showsOutsideText(event))
      await reportMissed(context.admission, conversation);
    throw thrown;
  }
  return noObjection(host, moment);
}

function newsOf(host: Host, event: HookEvent, { cut: isCut }: Gaps): Omit<Report, "conversation"> {
  const moment = momentOf(event);
  if (moment === "prompt") {
    const { typed, pasted } = partsOfPrompt(event, isCut);
    return { prompt: typed, result: pasted || undefined, isCut };
  }
  if (moment !== "result") return {};
  const action = reportedActionOf(host, event);
  const hostTitle = HOST_TITLES[isFromCursor(event) ? "cursor" : host];
  return { result: resultOf(event), isCut, ran: action && { action, callId: callIdOf(event), hostTitle } };
}

async function judgeCall(
  context: HookContext,
  host: Host,
  event: HookEvent,
  conversation: Conversation | undefined,
): Promise<HostAnswer> {
  const action = actionOf(host, event);
  const hostPrompts = asksItsUser(host, event);
  const outcome = await decide(context.admission, {
    input: { kind: "action", action },
    step: conversation && { session: conversation, missedResult: context.query.missed },
    model: "when unsure",
    approval: "resume",
    hostPrompts,
    callId: callIdOf(event),
    quota: context.services.settings.SERVICE_METER_SESSION_STEPS ? "draw" : "require",
  });
  const { decision, approval } = outcome;
  if (decision === "allow") {
    // Cursor shows a file's text before the agent reads it, in place of a result.
    if (action.type === "file" && event.content !== undefined)
      await report(context.admission, { conversation, result: event.content, isCut: context.query.cut });
    return noObjection(host, "call");
  }
  if (decision === "review" && hostPrompts) return permissionDecision("ask", questionOf(outcome));
  if (approval?.status === "pending") context.responseHeaders.set(APPROVAL_HEADER, approval.url);
  return denial(host, refusalOf(outcome));
}

/** The other hosts have no `ask`, or skip it in some modes and run the tool. */
function asksItsUser(host: Host, event: HookEvent): boolean {
  return (
    host === "claude-code" && PROMPTING_MODES.has(event.permission_mode ?? "default") && !isFromCursor(event)
  );
}
