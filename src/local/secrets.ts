import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { keyedHash } from "../platform/encryption.ts";
import { parseSettings } from "../platform/settings.ts";
import type { Settings } from "./bundle.ts";
import { ACCOUNT_FILE, DATA_FOLDER } from "./defaults.ts";
import { KEY_NAMES, randomSecret, readState, writeState } from "./state.ts";

const SECRETS_FILE = "secrets.json";
/** It lies with the data, so that it is backed up and restored with them. */
const KEY_CHECK_FILE = join(DATA_FOLDER, "key-check.json");
/** Any of these shows that the keys have been used. Migrations alone write none of them. */
const SIGNS_OF_USE = [KEY_CHECK_FILE, ACCOUNT_FILE, join(DATA_FOLDER, "do")];

const storedSecrets = z.record(z.string(), z.string()).default({});

/** The environment's `SERVICE_*` variables, and stored secrets for those that it leaves out. */
export function loadSettings(stateDir: string, environment: Record<string, string | undefined>): Settings {
  const given: Settings = {};
  for (const [name, value] of Object.entries(environment)) {
    if (name.startsWith("SERVICE_") && value?.trim()) given[name] = value;
  }
  const path = join(stateDir, SECRETS_FILE);
  const stored = storedSecrets.safeParse(readState(path)).data;
  if (!stored) throw new Error(`${path} does not hold secrets by name. Restore it from a backup.`);

  const missing = KEY_NAMES.filter((name) => !(name in stored || name in given));
  if (missing.length === 0) return { ...stored, ...given };
  if (SIGNS_OF_USE.some((name) => existsSync(join(stateDir, name)))) {
    throw new Error(
      `${stateDir} holds data, but ${missing.join(" and ")} cannot be found in ${path} or in the environment. ` +
        "Restore that file from a backup, or set STATE_DIR to a new folder to start afresh.",
    );
  }
  for (const name of missing) stored[name] = randomSecret();
  writeState(path, stored);
  return { ...stored, ...given };
}

/**
 * Ties the data to the first encryption key that serves them. Under another key, stored secrets do not open
 * and no remembered answer matches, so a remembered deny would be forgotten in silence.
 */
export function requireSameKey(stateDir: string, settings: Settings): void {
  const path = join(stateDir, KEY_CHECK_FILE);
  const check = keyedHash(parseSettings(settings), ["key-check"]);
  if (!existsSync(path)) {
    mkdirSync(join(stateDir, DATA_FOLDER), { recursive: true });
    writeState(path, { check });
  } else if (readState<{ check?: string } | null>(path)?.check !== check) {
    throw new Error(
      `SERVICE_ENCRYPTION_KEY, from the environment or else ${join(stateDir, SECRETS_FILE)}, is not the key ` +
        `that the data were written with. Restore that key. To replace it on purpose, which loses stored secrets ` +
        `and remembered answers, delete ${path}.`,
    );
  }
}
