import { decide } from "../../../decide/decide.ts";
import { reportRan } from "../../../decide/ran.ts";
import type { CallerContext } from "../../../http/context.ts";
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
import { readEvent } from "./read.ts";
import { type Run, runOf } from "./run.ts";

type HookContext = CallerContext<unknown, Gaps>;

/**
 * Claude Code lets its own check of a protected path take the place of `ask`. Only in these modes does that
 * check go to a person too: in the others a classifier decides, or the call just runs.
 */
const PROMPTING_MODES = new Set(["default", "acceptEdits"]);

export async function handleEvent(context: HookContext, host: Host): Promise<HostAnswer> {
  const event = await readEvent(context, host);
  const moment = momentOf(event);
  const run = runOf(context, host, event);
  // The key is checked before the engine reads a long text for it.
  if (moment !== "call") await context.admission.confirm();
  if (context.query.missed) {
    await run?.open();
    await run?.noteMissed();
  }

  if (moment === "call") return judgeCall(context, host, event, run);
  if (moment === "prompt" && run) await notePrompt(context, event, run);
  if (moment === "result") await noteResult(context, host, event, run);
  return noObjection(host, moment);
}

async function notePrompt({ query }: HookContext, event: HookEvent, run: Run): Promise<void> {
  const { typed, pasted } = partsOfPrompt(event, query.cut);
  if (typed !== "") await run.notePrompt(typed);
  if (pasted !== "") await run.noteResult(pasted, query.cut);
}

async function noteResult(context: HookContext, host: Host, event: HookEvent, run?: Run): Promise<void> {
  await run?.noteResult(resultOf(event), context.query.cut);
  const action = reportedActionOf(host, event);
  if (!action) return;
  const reportedBy = HOST_TITLES[isFromCursor(event) ? "cursor" : host];
  await reportRan(context, { action, sessionId: run?.sessionId, callId: callIdOf(event), reportedBy });
}

async function judgeCall(context: HookContext, host: Host, event: HookEvent, run?: Run): Promise<HostAnswer> {
  const action = actionOf(host, event);
  const hostPrompts = asksItsUser(host, event);
  await run?.open();
  const outcome = await decide(context, {
    input: { kind: "action", action },
    step: run && { sessionId: run.sessionId },
    model: "when unsure",
    approval: "resume",
    hostPrompts,
    callId: callIdOf(event),
    quota: context.services.settings.SERVICE_METER_SESSION_STEPS ? "draw" : "require",
  });
  const { decision, approval } = outcome;
  if (decision === "allow") {
    // Cursor shows a file's text before the agent reads it, in place of a result.
    if (action.type === "file") await run?.noteResult(event.content, context.query.cut);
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
