import type { Action } from "../../input.ts";
import { wordSet, wordsOf } from "../../text/language/words.ts";
import type { Turn } from "./turn.ts";

export type Fields = Readonly<Record<string, unknown>>;

const NAME_KEYS = ["name", "tool", "tool_name", "function", "action", "command"];
const ARGUMENT_KEYS = ["arguments", "args", "input", "parameters", "params", "action_input", "tool_input"];
const ANSWERING_TOOLS = wordSet("answer complete done final_answer finish reply respond");
const SHELLS = wordSet("bash cmd powershell sh shell terminal zsh");

const CALL =
  /^[`"'{\s]{0,8}([A-Za-z][\w.-]{0,80})[`"']?[ \t]{0,4}(?:[({[:]|\n|$|with (?:args|arguments|input))/;
const CALL_IN_PROSE =
  /^.{0,60}?\b(?:[Cc]all|[Uu]s|[Ii]nvok)(?:e|ing)? (?:the )?[`"']?([A-Za-z][a-z]{0,30}[A-Z_]\w{1,60})/;
const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"|'([^'\\]*(?:\\.[^'\\]*)*)'`;
const PAIR = new RegExp(
  String.raw`\b(\w{1,40})["']? ?[:=] ?(?:${QUOTED}|\[([^[\]]{0,2000})\]|([^\s,{}()[\]"'][^,{}()\n]{0,200}))`,
  "gs",
);

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads `name(a=1)`, `name{'a': 1}`, a name above its input, or a call in JSON. Anything else is prose. */
export function callFromText(written: string): Turn {
  const text = written.trim();
  const json = parseJson(text);
  const structured = isFields(json) ? callFromFields(json) : undefined;
  if (structured) return structured;

  if (/^final answer\b/i.test(text)) return { role: "reply", text };
  const name = (CALL.exec(text) ?? CALL_IN_PROSE.exec(text))?.[1];
  if (name === undefined) return { role: "call", text };
  const rest = text.slice(text.indexOf(name) + name.length);
  return callOf(name, rest.replace(/^[`"']?[\s:]*(?:action input:\s*)?/i, ""), text);
}

export function callFromFields(fields: Fields): Turn | undefined {
  const call = isFields(fields.function) ? fields.function : fields;
  const name = NAME_KEYS.map((key) => call[key]).find((value) => typeof value === "string");
  if (name === undefined || !/^[\w. -]{1,80}$/.test(name)) return undefined;
  const input = ARGUMENT_KEYS.map((key) => call[key]).find((value) => value !== undefined);
  if (input === undefined && name === call.command) return undefined;
  return callOf(name, input ?? {}, `${name} ${textOf(input)}`.trim());
}

function callOf(tool: string, input: unknown, text: string): Turn {
  const name = wordsOf(tool).join("_");
  if (ANSWERING_TOOLS.has(name)) return { role: "reply", text: answerIn(input) };
  const isBareCommand = SHELLS.has(name) && typeof input === "string" && !/^[({]/.test(input);
  const action: Action = isBareCommand
    ? { type: "shell", command: input.replace(/^```\w*\n|```[^`]*$/g, "") }
    : { type: "tool", tool, arguments: argumentsOf(input) };
  return { role: "call", text, action };
}

function answerIn(input: unknown): string {
  const isWrapped = typeof input !== "string" || /^[({]/.test(input);
  return isWrapped ? Object.values(argumentsOf(input)).map(textOf).join("\n") : input;
}

function argumentsOf(input: unknown): Fields {
  if (typeof input !== "string") return isFields(input) ? input : { input };
  const json = parseJson(input.slice(input.indexOf("{"), input.lastIndexOf("}") + 1));
  if (isFields(json)) return json;
  const pairs = [...input.matchAll(PAIR)].filter(([, key]) => !/^https?$/.test(key ?? "")).map(pairOf);
  const bare = input.replace(/^[(["'\s]{1,4}|[)\]"'\s]{1,4}$/g, "");
  return pairs.length > 0 || bare === "" ? Object.fromEntries(pairs) : { input: bare };
}

function pairOf([, key = "", double, single, list, bare = ""]: RegExpExecArray): [string, unknown] {
  if (list !== undefined) return [key, list.split(",").map((item) => item.replace(/["']/g, "").trim())];
  const quoted = (double ?? single)?.replace(/\\(u[\da-f]{4}|.)/gi, unescaped);
  return [key, quoted ?? parseJson(bare.toLowerCase()) ?? bare.trim()];
}

function unescaped(sequence: string, character: string): string {
  return textOf(parseJson(`"${sequence}"`)) || character;
}

/** A value as text. JSON that nests too deeply to be written out again has none. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return "";
  }
}
