import { decide } from "../../decide/decide.ts";
import { explainStop, type Outcome } from "../../decide/outcome.ts";
import type { Input } from "../../engine/input.ts";
import { ApiError } from "../../http/errors.ts";
import { type ChatContext, inputsOf, labelsOf } from "./request.ts";
import { actionsOf, type CallingMessage } from "./tool-calls.ts";

export function screenMessages(context: ChatContext): Promise<void> {
  return requireAllowed(context, inputsOf(context.body), "The messages were not sent to the model.");
}

export async function authorizeToolCalls(
  context: ChatContext,
  messages: readonly CallingMessage[],
): Promise<void> {
  const inputs = messages.flatMap(actionsOf).map((action): Input => ({ kind: "action", action }));
  await requireAllowed(context, inputs, "The model's tool calls were withheld.");
}

/** All are judged, also after a stop, so that a person can answer every review before the next try. */
async function requireAllowed(
  context: ChatContext,
  inputs: readonly Input[],
  consequence: string,
): Promise<void> {
  const question = { ...labelsOf(context), model: "never", approval: "resume", quota: "require" } as const;
  const stops: Outcome[] = [];
  for (const input of inputs) {
    const outcome = await decide(context, { ...question, input });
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
