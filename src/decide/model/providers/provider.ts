import * as z from "zod";
import type { ModelUse } from "../../../db/records.ts";
import type { Effort } from "../../../platform/settings/model.ts";
import type { ProviderRequest } from "../transport.ts";

export interface Prompt {
  readonly instructions: string;
  readonly question: string;
  /** The JSON Schema of the answer. */
  readonly schema: object;
  readonly maxTokens: number;
}

export type Tokens = Omit<ModelUse, "outcome">;

export const NO_TOKENS: Tokens = { inputTokens: 0, outputTokens: 0 };

export interface Completion extends Tokens {
  readonly text: string;
  readonly ending: "complete" | "refused" | "cut_short";
}

/** One provider's wire format. */
export interface Provider {
  request(modelName: string, prompt: Prompt, effort: Effort | undefined): ProviderRequest;
  /** Reads the body of a successful reply. */
  readonly reply: z.ZodType<Completion>;
}

/** A missing or senseless count does not spoil an answer. */
export const tokenCount = z.int().min(0).catch(0);
