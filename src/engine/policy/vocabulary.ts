// What a condition can say, as plain data: for the checks, the console's editor and the reference.
import { ASSETS, EFFECT_KINDS, REACHES } from "../effect.ts";

export interface Field {
  /** In CEL. */
  readonly type: "string" | "bool" | "double" | "int" | "map<string, dyn>";
  readonly meaning: string;
  /** All that it can be. */
  readonly values?: readonly string[];
  /** Its letters are always in this case. */
  readonly letters?: "lower" | "upper";
  /** Reading it when it is not known fails the condition, which asks for a review. */
  readonly mayBeUnknown?: true;
}

const MAP = "map<string, dyn>";

export const FIELDS = {
  "effect.kind": { type: "string", meaning: "What is done", values: EFFECT_KINDS },
  "effect.asset": { type: "string", meaning: "The sort of thing that it is done to", values: ASSETS },
  "effect.target": { type: "string", meaning: "The path, host, table, branch or recipient" },
  "effect.reach": {
    type: "string",
    meaning: "Where the target is, from nearest to farthest",
    values: REACHES,
  },
  "effect.reversible": { type: "bool", meaning: "Whether it can be undone" },
  "effect.host": { type: "string", meaning: "The host that is contacted", letters: "lower" },
  "effect.program": { type: "string", meaning: "The program or tool, however it is wrapped" },
  "effect.command": { type: "string", meaning: "The single command or statement, as written" },
  "effect.evidence": { type: "string", meaning: "The part of the input that causes it" },
  "effect.amount": { type: "double", meaning: "What is spent, or 0 if it is no payment", mayBeUnknown: true },
  "effect.currency": { type: "string", meaning: "The currency that is spent, such as USD", letters: "upper" },
  "effect.file": { type: "string", meaning: "The script file whose line causes it" },
  "effect.branch": { type: "string", meaning: "The git branch that it acts on" },
  "effect.context": {
    type: "string",
    meaning: "The Kubernetes context, cloud profile or Terraform workspace",
  },
  "effect.lossKnown": { type: "bool", meaning: "Whether the caller counted what would be lost" },
  "effect.lostFiles": { type: "int", meaning: "The files that would be lost for good", mayBeUnknown: true },
  "effect.lostBytes": { type: "int", meaning: "The bytes that would be lost for good", mayBeUnknown: true },
  "action.type": { type: "string", meaning: "shell, sql, http, file, message, payment, tool, or your own" },
  "action.command": { type: "string", meaning: "A shell action's whole command line" },
  "action.cwd": { type: "string", meaning: "The directory in which it runs" },
  "action.query": { type: "string", meaning: "An SQL action's text" },
  "action.url": { type: "string", meaning: "An HTTP request's URL" },
  "action.method": { type: "string", meaning: "An HTTP request's method", letters: "upper" },
  "action.headers": { type: MAP, meaning: "An HTTP request's headers, by their names in lower case" },
  "action.body": { type: "string", meaning: "A request's or a message's body" },
  "action.operation": { type: "string", meaning: "What a file action does", letters: "lower" },
  "action.path": { type: "string", meaning: "A file action's path" },
  "action.content": { type: "string", meaning: "What a file action writes" },
  "action.to": { type: "string", meaning: "The recipients, with commas between them" },
  "action.subject": { type: "string", meaning: "A message's subject" },
  "action.amount": { type: "double", meaning: "A payment's amount, as sent", mayBeUnknown: true },
  "action.currency": { type: "string", meaning: "A payment's currency", letters: "upper" },
  "action.tool": { type: "string", meaning: "The name of the tool that is called" },
  "action.arguments": { type: MAP, meaning: "The tool's arguments" },
  agentId: { type: "string", meaning: "The agent that asks" },
  customerId: { type: "string", meaning: "The customer for whom it acts" },
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

export function fieldNamed(name: string | undefined): Field | undefined {
  return name !== undefined && Object.hasOwn(FIELDS, name) ? FIELDS[name as FieldName] : undefined;
}

/** The CEL type of each member of a variable. */
export function membersOf(variable: "effect" | "action"): Record<string, Field["type"]> {
  const own = Object.entries(FIELDS).filter(([name]) => name.startsWith(`${variable}.`));
  return Object.fromEntries(own.map(([name, { type }]) => [name.slice(variable.length + 1), type]));
}

export const OPERATORS = [
  { example: "effect.kind == 'delete'", meaning: "Is. Text goes in quotes, and its case counts" },
  { example: "effect.kind != 'read'", meaning: "Is not" },
  { example: "effect.program in ['git', 'gh']", meaning: "Is one of" },
  { example: "effect.amount > 500", meaning: "More than. Also >=, < and <=. Numbers have no quotes" },
  { example: "effect.command.contains('--force')", meaning: "Contains" },
  { example: "effect.target.startsWith('/etc/')", meaning: "Starts with" },
  { example: "effect.host.endsWith('.example.com')", meaning: "Ends with" },
  { example: String.raw`effect.target.matches(r'\.pem$')`, meaning: "Matches an RE2 regular expression" },
  { example: "effect.host != ''", meaning: "Is set: text that does not apply is empty" },
  { example: "effect.kind == 'delete' && effect.reach == 'home'", meaning: "And" },
  { example: "effect.kind == 'spend' || effect.asset == 'credential'", meaning: "Or" },
  { example: "!(effect.reach in ['scratch', 'workspace'])", meaning: "Not" },
] as const;

/** The functions whose cost is known. CEL's others deal in times and bytes, which no field holds. */
export const FUNCTIONS: readonly string[] = [
  ...["contains", "startsWith", "endsWith", "matches", "indexOf", "lastIndexOf", "size"],
  ...["lowerAscii", "upperAscii", "trim", "substring", "split", "join"],
  ...["has", "exists", "exists_one", "all", "filter", "map", "bind"],
  ...["int", "double", "string", "bool", "type", "dyn"],
];

export const LIMITS = {
  length: 4000,
  nodes: 500,
  depth: 64,
  patternLength: 500,
  /** For all of a condition's patterns together. A repeat such as `{100}` counts a hundred times. */
  patternInstructions: 500,
} as const;

/** The CEL literal for a text. */
export function celText(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return `'${escaped.replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}
