import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fitsGlob } from "../../engine/actions/paths/glob.ts";
import type { Package } from "../../engine/facts/programs.ts";
import { MAX_LINE, MAX_PACKAGES, MAX_SCRIPTS, type Want } from "../../engine/facts/want.ts";
import { isRecord, type Members } from "../../json/values.ts";
import { type Look, Unknown } from "../look.ts";
import { readText } from "../read-text.ts";
import { allowedPath, fileInside } from "./boundary.ts";

const MAX_MANIFEST_BYTES = 500_000;
const MAX_NAME_LENGTH = 200;
const MAX_PATTERNS = 50;
const MAX_MEMBERS = 300;
const YAML_ITEM = /^[ \t]*-[ \t]+["']?([^"'\s#]+)/gm;

interface Manifest {
  readonly folder: string;
  readonly text: string;
  readonly fields: Members;
}

/** Only the scripts leave the machine, and nothing else of a package.json. */
export async function packageScripts({ path, name }: Want, look: Look): Promise<Package[]> {
  const start = look.pathOf(path);
  const packageOf = (manifest: Manifest): Package => ({
    folder: relative(start, manifest.folder).replaceAll("\\", "/") || ".",
    scripts: scriptsOf(manifest),
  });
  for (let folder = start; dirname(folder) !== folder; folder = dirname(folder)) {
    const manifest = await manifestAt(folder, await allowedPath(join(folder, "package.json"), look));
    if (!manifest) continue;
    if (name === undefined) return [packageOf(manifest)];
    const members = await look.once(`workspace ${folder}`, () => membersOf(manifest, look));
    if (members.length === 0) continue;
    const selected = members.filter((member) => isSelected(member, name, start));
    if (selected.length > MAX_PACKAGES) throw new Unknown("too_large");
    return selected.map(packageOf);
  }
  return [];
}

async function manifestAt(folder: string, file: string | null): Promise<Manifest | undefined> {
  const text = file === null ? null : await readText(file, MAX_MANIFEST_BYTES);
  if (text === null) return undefined;
  const fields: unknown = JSON.parse(text);
  return { folder, text, fields: isRecord(fields) ? fields : {} };
}

function scriptsOf({ text, fields }: Manifest): Package["scripts"] {
  const entries = Object.entries(isRecord(fields.scripts) ? fields.scripts : {});
  if (entries.length > MAX_SCRIPTS) throw new Unknown("too_large");
  let offset = 0;
  let line = 1;
  const advanceTo = (key: string): number => {
    const found = Math.max(text.indexOf(`${JSON.stringify(key)}:`, offset), offset);
    line += text.slice(offset, found).split("\n").length - 1;
    offset = found;
    return Math.min(line, MAX_LINE);
  };
  advanceTo("scripts");
  return entries.flatMap(([name, command]) =>
    typeof command === "string" && name.length <= MAX_NAME_LENGTH
      ? { name, command, line: advanceTo(name) }
      : [],
  );
}

function isSelected({ folder, fields }: Manifest, selector: string, start: string): boolean {
  const name = typeof fields.name === "string" ? fields.name : "";
  const names = [name, basename(name)];
  return (
    names.some((each) => each === selector || fitsGlob(each, selector)) || resolve(start, selector) === folder
  );
}

async function membersOf(root: Manifest, look: Look): Promise<Manifest[]> {
  const patterns = (await patternsOf(root, look)).slice(0, MAX_PATTERNS);
  const folders = (
    await Promise.all(patterns.map((pattern) => foldersMatching(root.folder, pattern)))
  ).flat();
  if (folders.length > MAX_MEMBERS) throw new Unknown("too_large");
  const members = await Promise.all(
    folders.map(async (folder) =>
      manifestAt(folder, await fileInside(root.folder, join(folder, "package.json"), look)),
    ),
  );
  return members.filter((member) => member !== undefined);
}

async function patternsOf({ folder, fields: { workspaces } }: Manifest, look: Look): Promise<string[]> {
  const listed = isRecord(workspaces) ? workspaces.packages : workspaces;
  if (Array.isArray(listed)) return listed.filter((pattern) => typeof pattern === "string");
  const file = await fileInside(folder, join(folder, "pnpm-workspace.yaml"), look);
  const text = file === null ? null : await readText(file, MAX_MANIFEST_BYTES);
  return [...(text ?? "").matchAll(YAML_ITEM)].map(([, pattern = ""]) => pattern);
}

/** A wildcard is followed only in a pattern's last name, and one level deep. */
async function foldersMatching(root: string, pattern: string): Promise<string[]> {
  const path = join(root, pattern.replace("**/*", "*"));
  if (!path.includes("*")) return [path];
  const entries = await readdir(dirname(path), { withFileTypes: true }).catch(() => []);
  const matches = entries.filter((entry) => entry.isDirectory() && fitsGlob(entry.name, basename(path)));
  return matches.map(({ name }) => join(dirname(path), name));
}
