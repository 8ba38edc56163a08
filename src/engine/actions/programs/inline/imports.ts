import { list } from "../words.ts";

const FROM_IMPORT = /\bfrom (os|shutil|subprocess) import ([\w ,]{1,200})/g;
const RENAMED = /\b(exec(?:File)?Sync|spawnSync|rmSync) ?(?::| as) ?(\w{1,40})/g;
const IMPORT_AS = /\b(os|shutil|subprocess) as (\w{1,40})/g;

/** What the names that a script imports from the system's modules stand for. */
export function importedNames(code: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const [, module = "", alias = ""] of code.matchAll(IMPORT_AS)) names.set(alias, module);
  for (const [, module, members = ""] of code.matchAll(FROM_IMPORT)) {
    for (const member of members.split(",")) {
      const words = list(member);
      names.set(words.at(-1) ?? "", `${module}.${words[0]}`);
    }
  }
  for (const [, member = "", alias = ""] of code.matchAll(RENAMED)) names.set(alias, member);
  return names;
}
