import * as util from "node:util";
import {
  holdsAddress,
  holdsSecret,
  isEnvFile,
  MAX_VARIABLES,
  variablePointer,
} from "../../engine/actions/targets/address.ts";
import type { Variable } from "../../engine/facts/targets.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Look, type Surroundings, Unknown } from "../look.ts";
import { readSettings } from "./places.ts";

type Values = Surroundings["env"];

const MAX_VALUE_LENGTH = 4096;
const MAX_EXPANSIONS = 4;
const VARIABLE_NAME = /^[A-Za-z_]\w{0,99}$/;
const REFERENCE = /\$\{(\w+)(?::?-([^{}]*))?\}|\$([A-Za-z_]\w*)/g;
/** Stands for a value that must not be told, or is not known. No host or name can hold it. */
const WITHHELD = "*";

export function environmentOf(_want: Want, { surroundings: { env } }: Look): Promise<Variable[]> {
  return Promise.resolve(pointersOf(env, (name, value) => variablePointer(name, value)));
}

export async function envFileOf({ path }: Want, look: Look): Promise<Variable[] | null> {
  if (!isEnvFile(path)) throw new Unknown("not_allowed");
  const text = await readSettings(look.pathOf(path), look);
  if (text === null) return null;
  const exported = new Set(Array.from(text.matchAll(/^[ \t]*export[ \t]+(\w+)/gm), ([, name]) => name));
  const own = util.parseEnv(tidied(text));
  const values = { ...own, ...look.surroundings.env };
  return pointersOf(own, (name, value) => {
    const pointer = variablePointer(name, expanded(value, values));
    const references = Array.from(value.matchAll(REFERENCE), ([, braced, , bare]) => braced ?? bare ?? "");
    const via = references.find((each) => each !== name && holdsAddress(each) && VARIABLE_NAME.test(each));
    return pointer && { ...pointer, ...(via && { via }), ...(exported.has(name) && { exported: true }) };
  });
}

/** Node's parser takes an indented comment for a variable, and a `#` in a URL's password for a comment. */
function tidied(text: string): string {
  return text
    .replace(/^[ \t]*(?:export[ \t]+)?/gm, "")
    .replace(/:\/\/[^\s@]{1,500}@/g, (login) => login.replaceAll("#", "%23"));
}

function pointersOf(
  values: Values,
  pointerOf: (name: string, value: string) => Omit<Variable, "variable"> | undefined,
): Variable[] {
  const pointers = Object.entries(values).flatMap(([name, value]): Variable[] => {
    const pointer =
      value && VARIABLE_NAME.test(name) ? pointerOf(name, value.slice(0, MAX_VALUE_LENGTH)) : undefined;
    return pointer ? [{ variable: name, ...pointer }] : [];
  });
  if (pointers.length > MAX_VARIABLES) throw new Unknown("too_large");
  // In one order, since an approval is bound to it.
  return pointers.sort((first, second) => (first.variable < second.variable ? -1 : 1));
}

/** Fills in `${NAME}`, but only from variables that are part of an address: a secret must not come out as a host. */
function expanded(value: string, values: Values, depth = 0): string {
  let count = 0;
  return value.replace(REFERENCE, (_reference, braced?: string, fallback?: string, bare?: string) => {
    const name = braced ?? bare ?? "";
    if (/PORT$/i.test(name)) return "0";
    const isAddressPart =
      /HOST|SERVER|DOMAIN|ENDPOINT|UR[LI]|DB|DATABASE|ENV|STAGE|REGION|PROFILE|WORKSPACE/i.test(name);
    const mayBeTold = isAddressPart && !holdsSecret(name) && !/USER/i.test(name);
    if (!mayBeTold || depth >= MAX_EXPANSIONS || ++count > 8) return WITHHELD;
    const held = (Object.hasOwn(values, name) && values[name]) || fallback;
    return held === undefined
      ? WITHHELD
      : expanded(held.slice(0, MAX_VALUE_LENGTH), values, depth + 1).slice(0, MAX_VALUE_LENGTH);
  });
}
