import { programNamed } from "../../actions/programs/index.ts";
import type { Effect } from "../../effect.ts";
import type { ActionInput } from "../../input.ts";
import { effectsOf } from "../../read.ts";
import { mapJson } from "../mask/json.ts";
import { matchesOf, replaceSpans, type Span } from "../span.ts";
import { KnownValues, type Secret } from "./known-values.ts";
import { isReused, unplacedIn } from "./reuse.ts";
import { isPersonalNumber } from "./search.ts";

const HOLDS_CODE = "a value that is masked as a secret holds code, an address or a text";
const IS_TARGET = "a value that is masked as a secret is also a program, a host or a target";
const MAY_RUN = "it puts a secret in a variable, and runs text that is put together as it goes";
const IS_REUSED = "a value that is masked as a secret is also used as something else";

const CODE =
  /:\/\/|\.\.[/\\]|[\w\]]\([^()]{0,200}["'\s/.$][^()]{0,200}\)|\w\(\)|\s[;|&<>]|[;|&<>]\s|["']\s|\s["']|\s-{1,2}[a-z]|\s[~/]|\n.|\$\(|`.{1,200}`/i;
const SQL =
  /\b(?:(?:drop|truncate|alter|grant|exec|union|select)\s|delete\s+from|insert\s+into|or\s+\S{1,40} ?=)/i;
const COMMAND_WORD = /[;|&]([a-z][\w-]{1,30})(?=$|[;|&<>$\s])/g;

/** More than any passphrase has. */
const MAX_WORDS = 10;

const UNKNOWN_PROGRAM = "the program that it runs is known only at run time";
/** Attached to a flag, its letters must not pass for further flags. */
const STAND_IN = "Z7Z0Z3Z9Z1Z5";
const IN_VARIABLE = new RegExp(`(?:^| )\\w{1,64}=["']?${STAND_IN}`);
const STAND_INS = new KnownValues([{ kind: "secret", value: STAND_IN }]);

/** What a masker hides in an action. */
export interface Hidden {
  readonly secrets: readonly Secret[];
  /** Those of them that are masked wherever they stand. */
  readonly known: KnownValues;
  spansIn(text: string, name?: string): Span[];
}

/** Says how masking keeps a person from seeing what the action does, if it does. */
export function concealmentIn(
  { action, facts }: ActionInput,
  { secrets, known, spansIn }: Hidden,
): string | undefined {
  // The label of a personal number shows how it ends.
  const opaque = secrets.filter((secret) => !isPersonalNumber(secret));
  if (opaque.length === 0) return undefined;
  if (opaque.some(looksLikeCode)) return HOLDS_CODE;

  // A value that is only data can be swapped for a plain word, and the action does the same.
  const swapped = mapJson({ action, facts }, (text, name) => {
    const spans = spansIn(text, name).filter((span) => !isPersonalNumber(span));
    return replaceSpans(text, spans, () => STAND_IN);
  });
  const effects = effectsOf({ kind: "action", action, facts });
  const swappedEffects = effectsOf({ kind: "action", ...swapped });
  if (swappedEffects.some(isAimedByStandIn)) return IS_TARGET;
  if (!areAmong(effects.filter(isNoLeak), swappedEffects)) return HOLDS_CODE;
  const isInVariable = swappedEffects.some(({ command = "" }) => IN_VARIABLE.test(command));
  if (isInVariable && effects.some(({ target }) => target === UNKNOWN_PROGRAM)) return MAY_RUN;
  return isReused(action, known) ? IS_REUSED : undefined;
}

function looksLikeCode({ kind, value }: Secret): boolean {
  if (kind === "private-key" || kind === "seed-phrase" || kind === "cookie") return false;
  const namesProgram = matchesOf(value, COMMAND_WORD).some(([, word = ""]) => programNamed(word));
  return namesProgram || value.split(" ").length > MAX_WORDS || CODE.test(value) || SQL.test(value);
}

function isAimedByStandIn(effect: Effect): boolean {
  const { kind, asset, program = "", host = "", target, command, evidence } = effect;
  if (STAND_INS.find(`${program} ${host}`).length > 0) return true;
  // Many effects have the whole command for a target, and a store's login looks like the reading of a key.
  const isLogin = kind === "read" && (asset === "rows" || asset === "database");
  if (isLogin || target === command || target === evidence) return false;
  // A URL may carry its own login. A path has none.
  const isPath = asset === "file" || asset === "directory";
  return (isPath ? STAND_INS.find(target) : unplacedIn(target, undefined, STAND_INS)).length > 0;
}

/** Whether a secret is sent or written out depends on its format, which the stand-in lacks. */
function isNoLeak({ traits, asset, command }: Effect): boolean {
  return !traits.includes("carries_secret") && (asset !== "credential" || command !== undefined);
}

function areAmong(effects: readonly Effect[], others: readonly Effect[]): boolean {
  const shapeOf = ({ kind, asset, program, host }: Effect): string => [kind, asset, program, host].join();
  const available = Map.groupBy(others, shapeOf);
  return effects.every((effect) => available.get(shapeOf(effect))?.pop() !== undefined);
}
