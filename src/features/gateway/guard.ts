import { decide } from "../../decide/decide.ts";
import { explainStop, type Outcome } from "../../decide/outcome.ts";
import type { DecisionRequest } from "../../decide/request.ts";
import { ApiError } from "../../platform/errors.ts";
import { abridge } from "./abridge.ts";
import { type ChatContext, labelsOf } from "./request.ts";
import { inputOf, textsToScreen } from "./texts.ts";
import { actionsOf, type CallingMessage } from "./tool-calls.ts";

type Subject = Pick<DecisionRequest, "input" | "abridged">;

/** All are screened at every turn, since a client can edit the earlier ones. Only what is new is stored. */
export async function screenMessages(context: ChatContext): Promise<void> {
  const subjects = await Promise.all(
    textsToScreen(context.body).map(async (group) => ({
      input: inputOf(group),
      abridged: await abridge(context, group),
    })),
  );
  await requireAllowed(context, subjects, "The messages were not sent to the model.");
}

export async function authorizeToolCalls(
  context: ChatContext,
  messages: readonly CallingMessage[],
): Promise<void> {
  const subjects = messages
    .flatMap(actionsOf)
    .map((action): Subject => ({ input: { kind: "action", action } }));
  await requireAllowed(context, subjects, "The model's tool calls were withheld.");
}

/** All are judged, also after a stop, so that a person can answer every review before the next try. */
async function requireAllowed(
  context: ChatContext,
  subjects: readonly Subject[],
  consequence: string,
): Promise<void> {
  const question = { ...labelsOf(context), model: "never", approval: "resume", quota: "require" } as const;
  const stops: Outcome[] = [];
  for (const subject of subjects) {
    const outcome = await decide(context.admission, { ...question, ...subject });
    if (outcome.decision !== "allow") stops.push(outcome);
  }
  if (stops.length > 0) throw blocked(stops, consequence);
}

function blocked(outcomes: readonly Outcome[], consequence: string): ApiError {
  const gravestFirst = outcomes.toSorted((first, second) => second.riskScore - first.riskScore);
  const stops = gravestFirst.map(({ decision, decisionId, summary, findings, approval }) => ({
    decision,
    decisionId,
    summary,
    findings,
    approval,
  }));
  return new ApiError("SAFETY_BLOCKED", [consequence, ...gravestFirst.map(explainStop)].join(" "), { stops });
}
