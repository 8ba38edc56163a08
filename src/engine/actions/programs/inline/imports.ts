import type { FileText } from "../../shell/contents.ts";
import { isKnown } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { firstExisting } from "../existing.ts";
import type { Start } from "./arguments.ts";
import { type Language, moduleNamed } from "./languages.ts";
import { isStandardModule } from "./modules.ts";
import type { Script, ScriptCall } from "./script.ts";

/** An application imports all of itself, and looking at that for each start would be slow. */
const MAX_MODULES = 8;

export interface LocalModule extends FileText, Start {
  /** The importer's calls of its functions, by their own names. */
  readonly calls: readonly ScriptCall[];
}

/** The project's own modules that a script imports itself. Any other library is a gap in what is seen. */
export function localModulesOf(call: Call, script: Script, start: Start, language: Language): LocalModule[] {
  if (start.calls) return [];
  const { path, args } = start;
  const imported = [...script.imports].filter((name) => !isStandardModule(moduleNamed(name)));
  const callsInto = (name: string): ScriptCall[] => {
    call.shell.spend(script.calls.length >> 2);
    const prefix = name.endsWith(".") ? name : `${moduleNamed(name)}.`;
    const own = script.calls.filter((each) => `${each.name}.`.startsWith(prefix));
    return own.map((each) => ({ ...each, name: each.name.slice(prefix.length) }));
  };
  // `from package import module` shows only in the calls that are made.
  const inner = imported.flatMap((name) =>
    callsInto(name).flatMap((each) => {
      const [module, ...rest] = each.name.split(".");
      return language === "python" && rest.length === 1 ? `${name.replace(/\.$/, "")}.${module}` : [];
    }),
  );
  const names = [...new Set([...imported, ...inner])].filter(isKnown);
  const candidates = names
    .map((name) => ({
      name,
      paths: language === "python" ? pythonFilesOf(name, path) : nodeFilesOf(name, path),
    }))
    .filter(({ paths }) => paths.length > 0);
  const modules = candidates.slice(0, MAX_MODULES).flatMap(({ name, paths }) => {
    const file = firstExisting(call, paths);
    return file ? { ...file, args, calls: callsInto(name) } : [];
  });
  if (modules.length < imported.length) call.shell.sources.gaps++;
  return modules;
}

function pythonFilesOf(name: string, importer: string): string[] {
  const [dots = ""] = /^\.*/.exec(name) ?? [];
  const path = name.slice(dots.length).replaceAll(".", "/");
  const folders = dots === "" ? [`${importer}/..`, "."] : [importer + "/..".repeat(dots.length)];
  return path === ""
    ? []
    : folders.flatMap((folder) => [`${folder}/${path}.py`, `${folder}/${path}/__init__.py`]);
}

function nodeFilesOf(specifier: string, importer: string): string[] {
  if (!/^\.\.?\//.test(specifier) || /\.(?:json|node|css)$/.test(specifier)) return [];
  const path = `${importer}/../${specifier}`;
  // TypeScript names a module by the file that it will be compiled to.
  if (/\.[cm]?[jt]sx?$/.test(path)) return [path, path.replace(/js$/, "ts")];
  return [".js", ".ts", "/index.js", "/index.ts"].map((ending) => path + ending);
}
