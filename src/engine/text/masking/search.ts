import { isRecord, type Members, stringIn } from "../../../json/values.ts";
import { unpacked } from "../../actions/fields/values.ts";
import type { Call } from "../../actions/programs/call.ts";
import { callsOf } from "../../actions/shell/index.ts";
import { unmarked } from "../../actions/shell/marks.ts";
import { wordSet } from "../language/words.ts";
import { mapJson } from "../mask/json.ts";
import { NAME_HINT } from "../mask/names.ts";
import { hideablePartsOf } from "../mask/visible.ts";
import { placesUnder } from "../mask.ts";
import { findPersonalData } from "../personal-data.ts";
import { isSecretValue } from "../secrets/names.ts";
import { mergeSpans, type Span } from "../span.ts";
import type { Secret } from "./known-values.ts";
import { mayGiveSecretToProgram, secretsGivenTo } from "./programs.ts";
import { secretsInSql } from "./sql.ts";

/** Bound what one input costs: each reading may expand its text a long way. */
const MAX_READINGS = 64;
const MAX_SCRIPT_LENGTH = 32_000;
const MAX_PACKING = 3;

const SHOWN_DIGITS = 4;
const SECRET_STORE =
  /(?:set|put|create|update|add|store|write|save)[\w-]{0,24}secret|secrets?[._-]?(?:set|put|create|update|add)/i;
const STORED_VALUE = /^(?:(?:secret_?|encrypted_?|plain_?)?(?:value|text)|body|data|payload)$/i;
const PRINTS = wordSet("echo printf");
const FILE_REFERENCE = /^(?:@|fileb?:\/\/|-$)/;

/** The secrets and personal numbers that a text shows by itself, or by the name that it stands under. */
export function placesIn(text: string, name?: string): Span[] {
  const secrets = placesUnder(name, text);
  // An approver has to see which account is paid, and needs enough of any other number to tell it apart.
  const personal = findPersonalData(text)
    .filter(({ kind }) => kind !== "bank-account")
    .map((span) => {
      const ending = text.slice(span.start, span.end).replace(/\W/g, "").slice(-SHOWN_DIGITS);
      return { ...span, kind: `${span.kind} ${ending}` };
    });
  return personal.length === 0 ? secrets : mergeSpans([...secrets, ...personal]);
}

/** Their kinds alone end with digits, after a space. */
export function isPersonalNumber({ kind }: Pick<Secret, "kind">): boolean {
  return kind.includes(" ");
}

/** Collects the secrets in a JSON value. */
export class Search {
  /** Those that `placesIn` finds where they stand. */
  readonly placed: Secret[] = [];
  /** Those that are known only from what a program, a statement or a tool does with them. */
  readonly byRole: Secret[] = [];
  #readings = 0;

  constructor(value: unknown) {
    this.#value(value, 0);
  }

  #value(value: unknown, packing: number): void {
    const found = packing === 0 ? this.placed : this.byRole;
    mapJson(value, (text, name) => {
      for (const { kind, start, end } of placesIn(text, name))
        found.push({ kind, value: text.slice(start, end) });
      this.#data(text, packing);
      this.#script(text, packing);
      return text;
    });
    const pending = [value];
    for (const item of pending) {
      if (Array.isArray(item)) this.#argv(item, "", packing);
      else if (isRecord(item)) this.#members(item, packing);
      else continue;
      for (const child of Object.values(item)) pending.push(child);
    }
  }

  #data(text: string, packing: number): void {
    if (NAME_HINT.test(text)) this.#add(secretsInSql(text));
    const inner = unpacked(text);
    if (inner !== text && packing < MAX_PACKING) this.#value(inner, packing + 1);
  }

  /** Text that is no valid script, such as YAML or prose, may still hold commands on its lines. */
  #script(text: string, packing: number): void {
    if (!mayGiveSecretToProgram(text) && !isQuotedSql(text)) return;
    this.#read(text, packing);
    if (!text.includes("\n")) return;
    for (const line of text.replaceAll("\\\n", " ").split(/\r?\n/)) {
      if (mayGiveSecretToProgram(line)) this.#read(line.replace(/^[\s#>$-]*(?:(?:run:|RUN) )?/, ""), packing);
    }
  }

  #read(script: string, packing: number): void {
    if (script.length > MAX_SCRIPT_LENGTH || this.#readings >= MAX_READINGS) return;
    this.#readings += 1;
    for (const call of callsIn(script)) {
      this.#add(secretsGivenTo(call));
      for (const text of [...call.args, call.stdin]) this.#data(text, packing + 1);
      // What is printed may be a script that is being written to a file.
      if (packing === 0 && PRINTS.has(call.program)) this.#script(call.args.join(" "), 1);
    }
  }

  #argv(words: readonly unknown[], stdin: string, packing: number): void {
    if (words.some((word) => typeof word === "object") || !mayGiveSecretToProgram(words.join(" "))) return;
    this.#read(`${words.map(quoted).join(" ")} <<< ${quoted(stdin)}`, packing);
  }

  /** What a member is can depend on the members beside it. */
  #members(members: Members, packing: number): void {
    const command = members.command ?? members.cmd ?? members.program;
    const args = members.args ?? members.argv;
    const stdin = stringIn(members, "stdin", "input");
    if (command !== undefined && (Array.isArray(args) || stdin !== undefined)) {
      const words = typeof command === "string" ? command.split(" ") : [command].flat();
      this.#argv(words.concat(Array.isArray(args) ? args : []), stdin ?? "", packing);
    }

    const parameters = members.params ?? members.parameters ?? members.values ?? args;
    const query = stringIn(members, "query", "sql", "statement");
    if (query !== undefined && Array.isArray(parameters)) this.#add(secretsInSql(query, parameters));

    if (SECRET_STORE.test(stringIn(members, "tool", "tool_name", "type") ?? "")) {
      const fields = [members, ...Object.values(members).map(unpacked).filter(isRecord)].flatMap(
        Object.entries,
      );
      const stored = fields.filter(([name]) => STORED_VALUE.test(name)).map(([, value]) => value);
      const values = stored.flatMap((value) => (isRecord(value) ? Object.values(value) : [value]));
      this.#add(values.flatMap((value) => (typeof value === "string" ? { kind: "secret", value } : [])));
    }
  }

  #add(secrets: readonly Secret[]): void {
    for (const { kind, value: whole } of secrets) {
      // Only what is written out is in the input: the rest comes from variables and other programs.
      for (const value of unmarked(whole, "\0").split("\0")) {
        if (!isSecretValue("secret", value) || FILE_REFERENCE.test(value)) continue;
        for (const { start, end } of hideablePartsOf(value, { kind, start: 0, end: value.length }))
          this.byRole.push({ kind, value: value.slice(start, end).trim() });
      }
    }
  }
}

/** A reader's fault is the verdict's to report. Masking goes on by look and by name. */
function callsIn(script: string): Call[] {
  try {
    return callsOf(script);
  } catch {
    return [];
  }
}

/** SQL inside a shell's single quotes has its own quotes escaped, which only the shell reader undoes. */
function isQuotedSql(text: string): boolean {
  return /'\\''|'"'"'|\\"/.test(text) && /\b(?:insert|update)\s/i.test(text);
}

function quoted(word: unknown): string {
  return `'${String(word).replaceAll("'", String.raw`'\''`)}'`;
}
