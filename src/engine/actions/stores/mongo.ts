import { wordMap } from "../../text/language/words.ts";
import { type Impact, lasting, traitsWhere, undoable, unknown } from "../operation/impact.ts";
import { withoutLiterals } from "./literals.ts";

const METHODS = wordMap({
  dropDatabase: "dropDatabase",
  drop: "drop dropCollection",
  delete: "deleteMany remove",
  update: "updateMany update",
  write: `insert insertOne insertMany updateOne replaceOne save bulkWrite findOneAndUpdate findOneAndReplace
    findAndModify createIndex createCollection`,
  deleteOne: "deleteOne findOneAndDelete",
  schema: "dropIndex dropIndexes renameCollection",
  grant: "createUser updateUser grantRolesToUser changeUserPassword createRole grantPrivilegesToRole",
  dropUser: "dropUser dropAllUsers dropRole dropAllRoles",
  stop: "shutdownServer shutdown stepDown fsyncLock",
  command: "runCommand adminCommand",
  code: "eval load require",
});
const CALL = /(?:(?<![\w$])([\w$]+)\s{0,8}\.\s{0,8})?(?<![\w$])([\w$]+)\s{0,8}\(/g;
const NAME_IN_BRACKETS = /\[\s{0,8}["']([\w$]{1,64})["']\s{0,8}\]/g;
const COMMAND_NAME = /^\{["']?(\w+)["']?:["']?([\w.]*)/;
const OPEN_FILTER = /^(?:\{?$|\)|\{\}|\{["']?_id["']?:\{["']?\$(?:exists["']?:true|ne["']?:null)\}\})/;
const FILTER_WINDOW = 100;
const MAX_OPERANDS_LENGTH = 400;

export function isMongo(text: string): boolean {
  return /^\s*(?:use\s+[\w-]+[\s;]+)?(?:await\s+)?db\s*[.[]/.test(text);
}

/** A script for the MongoDB shell, judged by the methods that it calls. */
export function readMongo(text: string): Impact[] {
  const script = text.replace(NAME_IN_BRACKETS, ".$1");
  const code = withoutLiterals(script, "//");
  const impacts = [...code.matchAll(CALL)].flatMap(({ 0: call, 1: owner, 2: method = "", index }) => {
    if (!METHODS.has(method)) return [];
    const start = index + call.length;
    const operands = operandsAt(start, script, code);
    return readCall(method, owner ?? "", operands);
  });
  if (/\]\s{0,8}\(/.test(code)) impacts.push(unknown("the script chooses its methods as it runs"));
  return impacts.length > 0 ? impacts : [undoable("read", "rows", "MongoDB")];
}

/** The start of a call's operands, without white space or comments. */
function operandsAt(start: number, script: string, code: string): string {
  let operands = "";
  let quote = "";
  const end = Math.min(start + MAX_OPERANDS_LENGTH, code.length);
  for (let position = start; position < end && operands.length < FILTER_WINDOW; position += 1) {
    const character = code.charAt(position);
    if (/["'`]/.test(character)) quote = quote === "" ? character : "";
    operands += (quote === "" ? character : script.charAt(position)).trim();
  }
  return operands;
}

function readCall(method: string, collection: string, operands: string): Impact[] {
  const traits = traitsWhere({ unbounded: OPEN_FILTER.test(operands) });
  switch (METHODS.get(method)) {
    case "dropDatabase":
      return [lasting("delete", "database", "")];
    case "drop":
      return [lasting("delete", "table", collection)];
    case "delete":
      return [lasting("delete", "rows", collection, ...traits)];
    case "update":
      return [lasting("write", "rows", collection, ...traits)];
    case "write":
      return [undoable("write", "rows", collection)];
    case "deleteOne":
      return [lasting("delete", "rows", collection)];
    case "schema":
      return [undoable("write", "table", collection, "schema_change")];
    case "grant":
      return [undoable("grant", "identity", "a MongoDB user")];
    case "dropUser":
      return [lasting("delete", "identity", "a MongoDB user")];
    case "stop":
      return [undoable("disable", "service", "the MongoDB server")];
    case "command":
      return readCommandDocument(operands);
    case "code":
      return [unknown("the script runs code that it does not show")];
    default:
      return [];
  }
}

/** `{ drop: "orders" }` does what the method of that name does. */
function readCommandDocument(document: string): Impact[] {
  const [, name = "", collection = ""] = COMMAND_NAME.exec(document) ?? [];
  const filter = /\bq["']?:(.*)/.exec(document)?.[1] ?? "";
  return readCall(name === "delete" ? "deleteMany" : name, collection, filter);
}
