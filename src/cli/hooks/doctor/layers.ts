import { readFileSync } from "node:fs";
import { settingAt } from "../settings.ts";

export interface Setting {
  readonly file: string;
  readonly value: unknown;
}

/** A setting's value in each of the files that have it. A file that cannot be read sets nothing. */
export function settingIn(files: readonly string[], ...path: string[]): Setting[] {
  return files.flatMap((file) => {
    try {
      const value = settingAt(new TextDecoder().decode(readFileSync(file)), path);
      return value === undefined ? [] : [{ file, value }];
    } catch {
      return [];
    }
  });
}
