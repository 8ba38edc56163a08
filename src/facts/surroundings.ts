import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Surroundings } from "./look.ts";

/** This process's machine, for a call in the given folder. `call` is any JSON. */
export function surroundingsOf(call: unknown, folder = "."): Surroundings {
  return { project: resolve(folder), home: homedir(), env: process.env, callTexts: textsIn(call), turns: [] };
}

function textsIn(call: unknown): string[] {
  const values = [call];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    for (const member of Object.values(value)) values.push(member);
  }
  return values.filter((value) => typeof value === "string");
}
