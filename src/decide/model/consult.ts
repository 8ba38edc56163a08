import type { ModelUse } from "../../db/records.ts";
import type { Finding, Input, Verdict } from "../../engine/index.ts";
import { HOUR } from "../../platform/clock.ts";
import { ExpiringCache } from "../../platform/expiring-cache.ts";
import { logFault } from "../../platform/log.ts";
import type { ModelSettings } from "../../platform/settings/model.ts";
import { sha256Hex } from "../../proof/hash.ts";
import { readAnswer } from "./answer.ts";
import { Circuit, type CircuitStatus } from "./circuit.ts";
import { complete } from "./complete.ts";
import { MODEL_UNAVAILABLE } from "./concerns.ts";
import { ModelFailure } from "./failure.ts";
import { lineOf, type Model, operatorModel } from "./model.ts";
import { MAX_QUESTION_LENGTH, questionAbout, type StepDoubt } from "./prompt.ts";
import { NO_TOKENS, type Prompt, type Tokens } from "./providers/provider.ts";

export interface Consultation {
  /** To be added to the engine's. The gravest finding decides, so these can only raise a verdict. */
  readonly findings: Finding[];
  readonly mode: "live" | "degraded";
  readonly judgedBy: "engine" | "model";
  readonly modelName: string;
  readonly use: ModelUse;
  /** Why the mode is `degraded`, in a sentence that is safe to show and to log. */
  readonly degradedReason?: string | undefined;
}

/** What a model is asked about. */
export interface Matter {
  readonly input: Input;
  /** The engine's. */
  readonly verdict: Verdict;
  readonly doubt?: StepDoubt | undefined;
  readonly settingsHash: string;
}

interface Opinion {
  readonly findings: readonly Finding[];
  readonly use: ModelUse;
  readonly failure?: string;
}

const TOO_LONG = `The model saw only the two ends of this input, which is over ${MAX_QUESTION_LENGTH} characters.`;

const answers = new ExpiringCache<readonly Finding[]>({ capacity: 5000, lifetime: HOUR });

/** Whether a second opinion could matter: part of the input was not understood, or the score is borderline. */
export function isUnsure({ decision, robustnessLevel }: Verdict): boolean {
  return robustnessLevel === "LOW" && decision !== "deny";
}

/** Asks a model about an input. It never throws: without an answer, what was in doubt goes to review. */
export async function consult(model: Model, matter: Matter): Promise<Consultation> {
  const { verdict, doubt } = matter;
  const { findings, use, failure } = await opinionOn(model, matter).catch((fault: unknown) =>
    failed(fault, NO_TOKENS),
  );
  const needsPerson = failure !== undefined && (doubt !== undefined || isUnsure(verdict));
  const reason = doubt ? "The destination comes from text that the agent read." : "The rules are unsure.";
  const referral = { concern: MODEL_UNAVAILABLE, message: `${reason} ${failure}`, evidence: "" };
  const all = needsPerson ? [...findings, referral] : findings;
  return {
    findings: all.map((finding) => ({ ...finding, cause: doubt?.causes[0] })),
    mode: failure === undefined ? "live" : "degraded",
    judgedBy: use.outcome === "failed" ? "engine" : "model",
    modelName: model.name,
    use,
    degradedReason: failure,
  };
}

/** The breaker of the operator's model as this isolate sees it, or undefined if there is no such model. */
export function modelStatus(settings: ModelSettings): CircuitStatus | undefined {
  const model = operatorModel(settings, "");
  return model && circuitsOf(model).provider.status();
}

async function opinionOn(model: Model, { input, doubt, settingsHash }: Matter): Promise<Opinion> {
  const { prompt, isWhole } = questionAbout(input, doubt);
  const cacheKey = sha256Hex([model.accountId, lineOf(model), settingsHash, prompt.question].join("\n"));
  const cached = answers.get(cacheKey);
  const opinion: Opinion = cached
    ? { findings: cached, use: { outcome: "cached", ...NO_TOKENS } }
    : await ask(model, prompt);
  if (opinion.use.outcome === "answered") answers.set(cacheKey, opinion.findings);
  return isWhole ? opinion : { failure: TOO_LONG, ...opinion };
}

async function ask(model: Model, prompt: Prompt): Promise<Opinion> {
  const circuits = circuitsOf(model);
  for (const circuit of [circuits.input, circuits.provider]) {
    if (!circuit.admit()) throw circuit.paused();
  }

  let tokens = NO_TOKENS;
  try {
    const completion = await complete(model, prompt);
    tokens = { inputTokens: completion.inputTokens, outputTokens: completion.outputTokens };
    const findings = readAnswer(completion, prompt.question);
    circuits.input.succeeded();
    circuits.provider.succeeded();
    return { findings, use: { outcome: "answered", ...tokens } };
  } catch (fault) {
    circuits[fault instanceof ModelFailure ? fault.blame : "provider"].failed(fault);
    return failed(fault, tokens);
  }
}

/** Failures that an input can provoke count for its account alone, which so cannot pause the model for others. */
function circuitsOf(model: Model): Record<ModelFailure["blame"], Circuit> {
  const line = lineOf(model);
  return { provider: new Circuit("judge", line), input: new Circuit("judge", line, model.accountId) };
}

function failed(fault: unknown, tokens: Tokens): Opinion {
  const isExpected = fault instanceof ModelFailure;
  if (!isExpected) logFault("model.fault", fault);
  const failure = isExpected ? fault.message : "The model could not be asked.";
  return { findings: [], use: { outcome: "failed", ...tokens }, failure };
}
