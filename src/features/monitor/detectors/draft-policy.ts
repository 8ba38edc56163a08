import type { DecisionContent } from "../../../db/records.ts";
import { type Action, type Effect, MASK_OPENING, usualTypeOf } from "../../../engine/index.ts";

// An input is described by policy conditions that hold for it. What similar inputs have in common is
// then a policy that matches them all.

const MAX_CLUES = 40;
const MAX_READ_LENGTH = 2000;
const MAX_VALUE_LENGTH = 100;
const WORD_LENGTHS = { min: 3, max: 40 };
const PROSE_FIELDS = ["subject", "body", "content"];

export interface Description {
  /** The program, the tool or the type of action, by which to name a pattern. */
  readonly name: string;
  /** The condition that inputs must share to be compared at all. */
  readonly shape: string;
  /** Further conditions. They hold for the same effect as `shape`. */
  readonly clues: readonly string[];
}

/** Undefined where the input was not stored. */
export function describeInput({ input, effects = [] }: DecisionContent): Description | undefined {
  const effect = mainEffectOf(effects);
  if (!input || !effect) return undefined;
  const action = input.kind === "action" ? input.action : undefined;
  const type = action ? (usualTypeOf(action) ?? action.type) : "";
  const [shape] = [...equality("effect.program", effect.program), ...equality("action.type", type)];
  const clues = new Set([
    ...equality("effect.host", effect.host),
    ...(effect.asset === "recipient" || effect.asset === "money"
      ? equality("effect.target", effect.target)
      : []),
    ...wordsIn("effect.evidence", effect.evidence),
    ...(action ? cluesOfAction(action) : []),
  ]);
  if (!shape || clues.size === 0) return undefined;
  const name = (isQuotable(effect.program) && effect.program) || type || input.kind;
  return { name, shape, clues: [...clues].slice(0, MAX_CLUES) };
}

/** The one with the longest evidence: in `cd app && vaultx export --all | head`, that of `vaultx`. */
function mainEffectOf(effects: readonly Effect[]): Effect | undefined {
  return effects.toSorted((first, second) => second.evidence.length - first.evidence.length)[0];
}

function cluesOfAction(action: Action): string[] {
  const prose = PROSE_FIELDS.flatMap((field) => wordsIn(`action.${field}`, action[field]));
  const { arguments: given } = action;
  if (typeof given !== "object" || given === null || Array.isArray(given)) return prose;
  const ofArguments = Object.entries(given).flatMap(([name, value]) => {
    if (!isQuotable(name) || name.length > WORD_LENGTHS.max) return [];
    const isGiven = `${JSON.stringify(name)} in action.arguments`;
    const member = `action.arguments[${JSON.stringify(name)}]`;
    const ofValue =
      typeof value === "boolean" ? [`${member} == ${value}`] : wordsIn(`string(${member})`, value);
    const guard = typeof value === "boolean" ? isGiven : `${isGiven} && type(${member}) == string`;
    return [isGiven, ...ofValue.map((clue) => `${guard} && ${clue}`)];
  });
  return [...prose, ...ofArguments];
}

function equality(field: string, value: string | undefined): string[] {
  return isQuotable(value) ? [`${field} == ${JSON.stringify(value)}`] : [];
}

/** Masked text differs from what a policy will see, and CEL and JSON escape control characters differently. */
function isQuotable(value: string | undefined): value is string {
  if (value === undefined || value.length > MAX_VALUE_LENGTH) return false;
  return !value.includes(MASK_OPENING) && !/[\p{Cc}\p{Cs}]/u.test(value);
}

/** Words with digits are left out: ids and amounts are what varies between inputs of one kind. */
function wordsIn(field: string, text: unknown): string[] {
  if (typeof text !== "string") return [];
  const words = withoutMasks(text.slice(0, MAX_READ_LENGTH)).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words
    .filter(
      (word) => word.length >= WORD_LENGTHS.min && word.length <= WORD_LENGTHS.max && !/\p{N}/u.test(word),
    )
    .map((word) =>
      /^[a-z]+$/i.test(word)
        ? `${field}.lowerAscii().contains("${word.toLowerCase()}")`
        : `${field}.contains("${word}")`,
    );
}

function withoutMasks(text: string): string {
  const [start = "", ...masked] = text.split(MASK_OPENING);
  return [start, ...masked.map((part) => part.replace(/^[^\]]*/, ""))].join(" ");
}

/** With the longest clues, these stay within the limits on a condition's length and size. */
const MAX_DRAFT_CLUES = 7;

/** A body for `POST /api/policies`. */
export interface DraftPolicy {
  readonly name: string;
  readonly decision: "review" | "deny";
  readonly when: string;
}

export function draftPolicyOf({ name, shape, clues }: Description, isDenied: boolean): DraftPolicy {
  // An exact value says more than a word, and a long word more than a short one.
  const weight = (clue: string): number =>
    clue.includes(".contains(") ? clue.length : Number.MAX_SAFE_INTEGER;
  const specific = new Set(clues.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_DRAFT_CLUES));
  return {
    name: `New pattern: ${name}`,
    decision: isDenied ? "deny" : "review",
    when: [shape, ...clues.filter((clue) => specific.has(clue))].join("\n&& "),
  };
}
