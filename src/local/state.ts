import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** The two secrets that every service needs. */
export const KEY_NAMES = ["SERVICE_ENCRYPTION_KEY", "SERVICE_SIGNING_KEY"];

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function readState<T>(path: string): T | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (cause) {
    throw new Error(`${path} cannot be read as JSON. Restore it from a backup.`, { cause });
  }
}

/** Only the owner can read the file, and a crash leaves either the old contents or the new. */
export function writeState(path: string, value: object): void {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
