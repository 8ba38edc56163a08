import { MAX_NESTING } from "../../actions/scope.ts";
import { splitName } from "../../text/language/words.ts";
import { callFromFields, callFromText, type Fields, isFields, parseJson, textOf } from "./calls.ts";
import { LINE_LABELS, turnsFromLines } from "./lines.ts";
import { jsonOfPython } from "./python.ts";
import { type Role, roleOf, type Turn } from "./turn.ts";

const ROLE_KEYS = ["role", "from", "speaker", "author", "type"];
const BODY_KEYS = ["content", "text", "value", "message", "parts", "output", "response"];

/** The turns of a chat log in JSON, JSON Lines or Python's notation, in the shapes that the model providers and agent frameworks use. */
export function turnsFromJson(text: string): Turn[] {
  if (!/^\s*[[{]/.test(text)) return [];
  return turnsIn(parseJson(text) ?? parseJson(jsonOfPython(text)) ?? jsonLinesOf(text), undefined, 0);
}

function jsonLinesOf(text: string): unknown[] {
  const values: unknown[] = [];
  for (const line of text.split("\n").filter((candidate) => candidate.trim() !== "")) {
    const value = parseJson(line);
    if (value === undefined) return [];
    values.push(value);
  }
  return values;
}

function turnsIn(value: unknown, role: Role | undefined, depth: number): Turn[] {
  if (value === null || value === undefined) return [];
  if (typeof value === "string") return role ? turnsOfText(value, role) : [];
  if (depth > MAX_NESTING) return [{ role: role ?? "user", text: textOf(value) }];
  if (Array.isArray(value)) return value.flatMap((member) => turnsIn(member, role, depth + 1));
  return isFields(value) ? turnsOfMessage(value, role, depth + 1) : [];
}

/** Only the agent's words are split further: a label inside an output must not pass for the user. */
function turnsOfText(text: string, role: Role): Turn[] {
  if (role === "call") return [callFromText(text)];
  return role === "reply" ? turnsFromLines(text, LINE_LABELS, role) : [{ role, text }];
}

function turnsOfMessage(message: Fields, inherited: Role | undefined, depth: number): Turn[] {
  const labels = ROLE_KEYS.map((key) => message[key]).filter((label) => typeof label === "string");
  // A call can have the type "function", which as a role means a result.
  const role = inherited === "call" ? inherited : (labels.map(roleOf).find(Boolean) ?? inherited);
  if (role === "call") return [callFromFields(message) ?? callFromText(textOf(message))];
  if (role === "output") return [{ role, text: outputOf(message, labels.length > 0) }];

  return Object.entries(message).flatMap(([key, member]) => {
    if (ROLE_KEYS.includes(key)) return [];
    if (key === "action" && typeof member === "string" && "action_input" in message) {
      return callFromFields(message) ?? [];
    }
    const named = key === "goal" || key === "prompt" ? "user" : roleOfKey(key);
    return turnsIn(member, named ?? (BODY_KEYS.includes(key) ? role : undefined), depth);
  });
}

function roleOfKey(key: string): Role | undefined {
  // Beside `messages`, these hold the name of the model and the tools on offer.
  if (key === "model" || key === "tools") return undefined;
  return roleOf(splitName(key).join(" ").replace(/s$/, ""));
}

function outputOf(message: Fields, isEnvelope: boolean): string {
  const body = BODY_KEYS.map((key) => message[key]).find((member) => member !== undefined);
  return textOf(isEnvelope && body !== undefined ? body : message);
}
