import * as z from "zod";
import { choice } from "../schemas.ts";
import { baseUrl, flag, wholeNumber } from "./values.ts";

export const MODEL_PROVIDERS = ["openai", "anthropic"] as const;
export type ProviderName = (typeof MODEL_PROVIDERS)[number];

export const providerName = choice(MODEL_PROVIDERS);

/** The levels that both protocols know. */
const EFFORTS = ["low", "medium", "high"] as const;
export type Effort = (typeof EFFORTS)[number];

/** A model's key or name. Anything else could not be sent in a header. */
export const modelWord = z
  .string()
  .regex(/^[!-~]{1,4096}$/, "must be 1 to 4,096 visible ASCII characters, with no spaces");

export const modelSettings = {
  SERVICE_MODEL_URL: baseUrl.optional(),
  SERVICE_MODEL_KEY: modelWord.optional(),
  SERVICE_MODEL: modelWord.optional(),
  SERVICE_MODEL_PROVIDER: providerName.default("openai"),
  // A model's own default may be to think for longer than the time-out.
  SERVICE_MODEL_EFFORT: choice([...EFFORTS, "default"]).default("low"),
  SERVICE_MODEL_TIMEOUT_MS: wholeNumber(8000),
  SERVICE_GATEWAY_TIMEOUT_MS: wholeNumber(300_000),
  SERVICE_SHARE_MODEL_KEY: flag(false),
  // Where a caller's own key goes when `x-model-provider` names its provider.
  SERVICE_OPENAI_URL: baseUrl.default("https://api.openai.com/v1"),
  SERVICE_OPENAI_MODEL: modelWord.default("gpt-5.4-mini"),
  SERVICE_ANTHROPIC_URL: baseUrl.default("https://api.anthropic.com/v1"),
  SERVICE_ANTHROPIC_MODEL: modelWord.default("claude-sonnet-5"),
};

export type ModelSettings = Readonly<z.output<z.ZodObject<typeof modelSettings>>>;

/** For `superRefine`: half a configuration would leave the model off without a word. */
export function requireWholeModel(settings: ModelSettings, context: z.RefinementCtx): void {
  const given = (["SERVICE_MODEL_URL", "SERVICE_MODEL", "SERVICE_MODEL_KEY"] as const).find(
    (name) => settings[name] !== undefined,
  );
  for (const name of ["SERVICE_MODEL_URL", "SERVICE_MODEL"] as const) {
    if (given && settings[name] === undefined) {
      context.addIssue({ code: "custom", path: [name], message: `must be set when ${given} is` });
    }
  }
}
