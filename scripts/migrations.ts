import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Migration } from "../src/db/migrations.ts";
import { writeBuiltFile } from "./built-file.ts";

const ROOT = join(import.meta.dirname, "..");

/** What drizzle-kit writes between two statements. */
const BREAKPOINT = "--> statement-breakpoint";

export function readMigrations(folder: string): Migration[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".sql")) : [];
  return names.sort().map((name) => {
    const parts = readFileSync(join(folder, name), "utf8").split(BREAKPOINT);
    return { name, statements: parts.map((part) => part.trim()).filter(Boolean) };
  });
}

/** Puts the migrations in the text module from which the Worker applies them. */
export function buildMigrations(): void {
  writeBuiltFile(join(ROOT, "dist/migrations.txt"), readMigrations(join(ROOT, "migrations")));
}
