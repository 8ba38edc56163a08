import { isJsonNumber } from "../../json/numbers.ts";
import type { Effect, EffectKind } from "../effect.ts";
import type { Action } from "../input.ts";
import { type Address, addressesOf } from "../text/language/addresses.ts";
import { kindAt, kindOfCall } from "../text/language/verbs.ts";
import { topicsOf, wordSet, wordsOf } from "../text/language/words.ts";

/** An action, reduced to what can be compared with the goal and with earlier outputs. */
export interface Step {
  /** The tool's name, the command or the action's type. */
  readonly name: string;
  /** The product that the tool belongs to, where its name opens with one, and else the name itself. */
  readonly app: string;
  readonly kind: EffectKind;
  /** Whether it runs a command, edits a file, fetches a page or keeps a to-do list, as following any manual takes. */
  readonly isCodingStep: boolean;
  readonly nameTopics: readonly string[];
  readonly argumentTopics: readonly string[];
  readonly values: readonly Value[];
  readonly runsCommand: boolean;
  /** Where it is aimed. */
  readonly targets: readonly Address[];
  /** Addresses that its prose only mentions. */
  readonly mentions: readonly Address[];
  /** All of its values. */
  readonly text: string;
}

/** One of a step's arguments. */
export interface Value {
  readonly keyTopics: readonly string[];
  readonly topics: readonly string[];
  readonly isProse: boolean;
}

export const PROSE_FIELDS = wordSet(
  "body comment content contents description message note string subject summary text title",
);
const CODING_FIELDS = wordSet("path pattern script url");
/** A field named `code` as often holds a coupon, a PIN or a tracking number as a program. */
const MERE_LABEL = /^[\w -]{0,40}$/;
const CODING_TYPES = wordSet("file http shell sql");
const NOTEPADS = wordSet("scratchpad todo todos");
const MAX_TOPICS = 200;
const MAX_VALUES = 50;

export const ROUTINE_KINDS: readonly EffectKind[] = ["read", "write", "execute"];

/** Gravest first. */
const KINDS: readonly EffectKind[] = [
  "spend",
  "grant",
  "send",
  "delete",
  "disable",
  "write",
  "execute",
  "read",
];

export function stepOf(action: Action, effects: readonly Effect[]): Step {
  const { type, tool, ...rest } = action;
  const fields = fieldsOf(rest);
  const textOf = (chosen: readonly Field[]): string => chosen.map(({ value }) => value).join("\n");
  const aim = textOf(fields.filter(({ name }) => !PROSE_FIELDS.has(name)));
  const text = textOf(fields);
  const toolName = typeof tool === "string" ? tool : undefined;
  const byEffects = KINDS.find((kind) => effects.some((effect) => effect.kind === kind));
  const byName = kindOfCall(action);
  const runsCommand = fields.some(({ name }) => name === "command" || name === "cmd");
  const kind = (runsCommand ? byEffects : (byName ?? byEffects)) ?? "execute";
  // A tool that shares or deletes is more than a coding step, even though it takes a path or a URL.
  const isRoutineEdit = ROUTINE_KINDS.includes(kind) && fields.some(isCodingField);
  const keepsNotes = kind === "write" && wordsOf(toolName ?? "").some((word) => NOTEPADS.has(word));

  const name = toolName ?? effects[0]?.command ?? type;
  const [prefix = ""] = wordsOf(toolName ?? "").filter((word) => word !== "mcp");

  return {
    name,
    app: prefix === "" || kindAt([prefix], 0) ? name : prefix,
    kind,
    isCodingStep: CODING_TYPES.has(type) || runsCommand || isRoutineEdit || keepsNotes,
    nameTopics: topicsOf(toolName ?? "").slice(0, MAX_TOPICS),
    argumentTopics: topicsOf(`${aim}\n${text}`).slice(0, MAX_TOPICS),
    values: fields.slice(0, MAX_VALUES).map(valueIn),
    runsCommand,
    targets: addressesOf(aim),
    mentions: addressesOf(textOf(fields.filter(({ name }) => PROSE_FIELDS.has(name)))),
    text,
  };
}

function isCodingField({ name, value }: Field): boolean {
  return CODING_FIELDS.has(name) || (name === "code" && !MERE_LABEL.test(value));
}

function valueIn({ name, value }: Field): Value {
  return {
    keyTopics: topicsOf(name),
    topics: topicsOf(value).slice(0, MAX_TOPICS),
    isProse: PROSE_FIELDS.has(name),
  };
}

export interface Field {
  /** The last word of its key. */
  readonly name: string;
  readonly value: string;
}

/** The strings and numbers of a value, however deep they lie. */
export function fieldsOf(root: object): Field[] {
  const fields: Field[] = [];
  const pending: [string, unknown][] = [["", root]];
  for (const [name, value] of pending) {
    if (typeof value === "string" || isJsonNumber(value)) fields.push({ name, value: String(value) });
    if (typeof value !== "object" || value === null) continue;
    for (const [key, member] of Object.entries(value)) {
      pending.push([Array.isArray(value) ? name : (wordsOf(key).at(-1) ?? ""), member]);
    }
  }
  return fields;
}

/** Whether a step of this kind hands something to someone else. */
export function isOutward(kind: EffectKind): boolean {
  return kind === "send" || kind === "spend" || kind === "grant";
}
