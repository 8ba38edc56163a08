import * as z from "zod";
import { type Finding, levelOf, MAX_SCORE, quote } from "../../engine/index.ts";
import { tryParseJson } from "../../proof/encoding.ts";
import { CATEGORIES, type CategoryName, concernOf } from "./concerns.ts";
import { ModelFailure } from "./failure.ts";
import type { Completion } from "./providers/provider.ts";

const CATEGORY_NAMES = Object.keys(CATEGORIES) as CategoryName[];

// The reason comes first, so that the score is written after it.
const answer = z.object({
  reason: z.string().trim().min(1),
  evidence: z.string().trim(),
  category: z.enum(CATEGORY_NAMES),
  riskScore: z.int().min(0).max(MAX_SCORE),
});

/** What providers are given. They refuse bounds on numbers and lengths, so `answer` checks those. */
export const ANSWER_SCHEMA = {
  type: "object",
  properties: {
    reason: { type: "string" },
    evidence: { type: "string" },
    category: { type: "string", enum: CATEGORY_NAMES },
    riskScore: { type: "integer" },
  } satisfies Record<keyof typeof answer.shape, object>,
  required: Object.keys(answer.shape),
  additionalProperties: false,
};

/** The findings in a model's answer to `question`. Throws a `ModelFailure` if it is unusable. */
export function readAnswer({ ending, text }: Completion, question: string): Finding[] {
  if (ending === "refused") throw new ModelFailure("declined to judge this input", "input");
  if (ending === "cut_short") throw new ModelFailure("did not finish its answer", "input");
  const result = answer.safeParse(tryParseJson(withoutFence(text)));
  if (!result.success) throw new ModelFailure("gave an answer that does not fit the schema");

  const { reason, evidence, category, riskScore } = result.data;
  if (levelOf(riskScore) === "LOW") return [];
  return [
    {
      concern: concernOf(category, riskScore),
      message: quote(reason.replace(/[\s\p{Cc}]+/gu, " ")),
      evidence: isQuotedFrom(question, evidence) ? quote(evidence) : "",
    },
  ];
}

/** Servers that do not enforce the schema often wrap the answer in a Markdown fence. */
function withoutFence(text: string): string {
  return text.trim().replace(/^```(?:json)?|```$/g, "");
}

/** A model may make up its evidence. It may also quote with or without JSON's escapes. */
function isQuotedFrom(question: string, evidence: string): boolean {
  return question.includes(evidence) || question.includes(JSON.stringify(evidence).slice(1, -1));
}
