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
  SERVICE_MODEL_URL: baseUrl
    .optional()
    .describe(
      "The base URL of the API of the operator's model. It must be set together with `SERVICE_MODEL`.",
    ),
  SERVICE_MODEL_KEY: modelWord.optional().describe("The operator's key for that API, if it needs one."),
  SERVICE_MODEL: modelWord.optional().describe("The name of the operator's model."),
  SERVICE_MODEL_PROVIDER: providerName
    .default("openai")
    .describe("The protocol that the API speaks: `openai` or `anthropic`."),
  // A model's own default may be to think for longer than the time-out.
  SERVICE_MODEL_EFFORT: choice([...EFFORTS, "default"])
    .default("low")
    .describe(
      "How hard the model judge thinks: `low`, `medium`, `high`, or `default` to leave it to the model.",
    ),
  SERVICE_MODEL_TIMEOUT_MS: wholeNumber(8000).describe(
    "How long the model judge may take. Raise it with the effort.",
  ),
  SERVICE_GATEWAY_TIMEOUT_MS: wholeNumber(300_000).describe(
    "How long a provider may take over a call through the gateway.",
  ),
  SERVICE_SHARE_MODEL_KEY: flag(false).describe(
    "Lets paid accounts use the operator's model and key through the gateway.",
  ),
  SERVICE_OPENAI_URL: baseUrl
    .default("https://api.openai.com/v1")
    .describe("Where a caller's own key is sent when `x-model-provider` is `openai`."),
  SERVICE_OPENAI_MODEL: modelWord
    .default("gpt-5.4-mini")
    .describe("The judge for such a key, unless `x-model-name` names another."),
  SERVICE_ANTHROPIC_URL: baseUrl
    .default("https://api.anthropic.com/v1")
    .describe("Where a caller's own key is sent when `x-model-provider` is `anthropic`."),
  SERVICE_ANTHROPIC_MODEL: modelWord
    .default("claude-sonnet-5")
    .describe("The judge for such a key, unless `x-model-name` names another."),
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
