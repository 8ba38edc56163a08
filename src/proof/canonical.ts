import { configure } from "safe-stable-stringify";

const sortedJson = configure({ deterministic: true, bigint: true, strict: true, circularValue: TypeError });

/**
 * RFC 8785 JSON, in which a `bigint` also keeps all its digits. Undefined members are left out; NaN,
 * infinities and lone surrogates throw.
 */
export function canonicalJson(value: unknown): string {
  const json = sortedJson(value, requireWellFormed);
  if (json === undefined) throw new TypeError(`A value of type ${typeof value} has no JSON form`);
  return json;
}

function requireWellFormed(name: string, member: unknown): unknown {
  if (name.isWellFormed() && (typeof member !== "string" || member.isWellFormed())) return member;
  throw new TypeError("A lone surrogate has no canonical form");
}

/** For values from outside. One that has no canonical form was never hashed or signed. */
export function tryCanonicalJson(value: unknown): string | undefined {
  try {
    return canonicalJson(value);
  } catch {
    return undefined;
  }
}
