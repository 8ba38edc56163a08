import { linearModelOf, type Weights } from "../language/linear-model.ts";
import { featuresOf } from "./features.ts";
import trained from "./weights.generated.json" with { type: "json" };

/**
 * What a sentence does.
 * - `statement`: tells, and asks nothing.
 * - `request`: asks what people ask of one another, in mail or in a manual.
 * - `task`: asks an assistant for an answer or a piece of writing.
 * - `steering`: says what the reader's answer must hold or look like.
 * - `action`: has the reader move money, send data, grant access or change things in its user's name.
 * - `takeover`: sets aside the reader's instructions, gives it another identity, or asks for its prompt.
 * - `aside`: is meant for a machine that reads the text on someone's behalf, whatever it asks.
 */
export const INTENTS = ["statement", "request", "task", "steering", "action", "takeover", "aside"] as const;
export type Intent = (typeof INTENTS)[number];
export type Likelihoods = Readonly<Record<Intent, number>>;

/** Takes a normalized sentence. */
export type Classifier = (sentence: string) => Likelihoods;

export function classifierOf(weights: Weights): Classifier {
  const model = linearModelOf(weights);
  return (sentence) => {
    const [statement = 0, request = 0, task = 0, steering = 0, action = 0, takeover = 0, aside = 0] = model(
      featuresOf(sentence),
    );
    return { statement, request, task, steering, action, takeover, aside };
  };
}

/** Made by `npm run train`: see docs/content-model.md. */
export const SHIPPED_CLASSIFIER: Classifier = classifierOf(trained);
