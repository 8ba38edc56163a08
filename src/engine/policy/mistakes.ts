import type { ASTNode } from "@marcbachmann/cel-js";
import { type Call, ConditionError, guessAt, isCall } from "./syntax.ts";
import { ACTION_FIELDS, EFFECT_FIELDS } from "./variables.ts";
import { FUNCTIONS } from "./vocabulary.ts";

const FIELDS_OF = new Map<string, readonly string[]>([
  ["effect", Object.keys(EFFECT_FIELDS)],
  ["action", Object.keys(ACTION_FIELDS)],
]);

/** Their names in other languages. */
const SYNONYMS = new Map([
  ["not", "!(…)"],
  ["includes", "contains"],
  ["like", "contains, startsWith or endsWith"],
  ["lower", "lowerAscii"],
  ["tolowercase", "lowerAscii"],
  ["upper", "upperAscii"],
  ["touppercase", "upperAscii"],
  ["len", "size"],
  ["length", "size"],
  ["match", "matches"],
  ["any", "exists"],
  ["some", "exists"],
  ["every", "all"],
]);

/** Throws for what CEL would accept, or explain poorly, but cannot be what the author meant. */
export function refuseMistakes(node: ASTNode): void {
  if (isCall(node)) checkCall(node);
  if (node.op === ".") checkField(node.args[0], node.args[1], node);
}

function fieldsOf(owner: ASTNode): readonly string[] | undefined {
  return owner.op === "id" ? FIELDS_OF.get(owner.args) : undefined;
}

function checkCall(call: Call): void {
  const [name] = call.args;
  if (!FUNCTIONS.includes(name)) {
    const bare = name.toLowerCase().replaceAll("_", "");
    const meant = SYNONYMS.get(bare) ?? FUNCTIONS.find((known) => known.toLowerCase() === bare);
    const advice = meant ? `Write ${meant}` : `There are: ${FUNCTIONS.join(", ")}`;
    throw new ConditionError(`There is no function ${name}. ${advice}`, call);
  }
  const tested = call.op === "call" && name === "has" ? call.args[1][0] : undefined;
  if (tested?.op === "." && fieldsOf(tested.args[0])) {
    throw new ConditionError("This is always true, as an absent field is empty. Compare it with ''", call);
  }
}

function checkField(owner: ASTNode, name: string, access: ASTNode): void {
  const fields = fieldsOf(owner);
  if (!fields || fields.includes(name)) return;
  const place = { start: access.end - name.length, end: access.end };
  throw new ConditionError(
    `${owner.args} has no field ${name}. It has: ${fields.join(", ")}${guessAt(name, fields)}`,
    place,
  );
}
