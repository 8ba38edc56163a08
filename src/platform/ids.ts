import { randomBytes } from "node:crypto";
import { sha256Hex } from "../proof/hash.ts";

const TIME_DIGITS = 12;
const RANDOM_BYTES = 10;
const ID_DIGITS = TIME_DIGITS + 2 * RANDOM_BYTES;

/** Ids begin with the time, so ordering by id is ordering by age, and an id can serve as a cursor. */
export function newId(prefix: string): string {
  return firstIdAt(prefix, Date.now()) + randomBytes(RANDOM_BYTES).toString("hex");
}

/** Of version 7, which begins with the time like other ids. The archive finds an entry by that. */
export function newUuid(): string {
  const time = Date.now().toString(16).padStart(TIME_DIGITS, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${crypto.randomUUID().slice(15)}`;
}

/** Sorts before every id of that time or later, and after all earlier ones. */
export function firstIdAt(prefix: string, time: number): string {
  return `${prefix}_${time.toString(16).padStart(TIME_DIGITS, "0")}`;
}

/** When `newId` made it. Undefined for any other text. */
export function timeOfId(prefix: string, id: string): number | undefined {
  if (!new RegExp(`^${prefix}_[0-9a-f]{${ID_DIGITS}}$`).test(id)) return undefined;
  return Number.parseInt(id.slice(-ID_DIGITS, TIME_DIGITS - ID_DIGITS), 16);
}

/** Like `derivedId`, and ordered by `time` like `newId`. */
export function derivedIdAt(prefix: string, time: number, ...cause: readonly string[]): string {
  return firstIdAt(prefix, time) + sha256Hex(JSON.stringify(cause)).slice(0, 2 * RANDOM_BYTES);
}

/** The same cause always gives the same id, which makes storing it twice harmless. */
export function derivedId(prefix: string, ...cause: readonly (string | number)[]): string {
  return `${prefix}_${sha256Hex(JSON.stringify(cause)).slice(0, ID_DIGITS)}`;
}

export function newSalt(): string {
  return randomBytes(16).toString("hex");
}

export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}
