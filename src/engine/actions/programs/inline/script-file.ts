import type { FileText } from "../../shell/contents.ts";
import type { Dialect } from "../../shell/dialect.ts";
import type { Call } from "../call.ts";
import { readScript } from "./index.ts";
import type { Language } from "./languages.ts";

export interface ScriptFile extends FileText {
  readonly language: Dialect | Language;
}

/** Records what an existing script would do in the call's own shell, and returns what it prints. */
export function readScriptFile(call: Call, { path, text, language }: ScriptFile): string {
  const { shell } = call;
  const lines = text.replaceAll("\r\n", "\n");
  return shell.inFile(path, lines, () => {
    if (language === "posix") return call.evaluate(lines);
    if (language !== "powershell" && language !== "cmd")
      return shell.nested(() => readScript(call, lines, language, { path, args: shell.variables.arguments }));
    return shell.nested(() => shell.interpreter.windowsScript(shell, lines, language));
  });
}

/** Reads a script as a process of its own. */
export function runScriptFile(call: Call, file: ScriptFile, args: readonly string[]): string {
  const { shell } = call;
  const functions = [...shell.functions];
  const output = shell.child(() => {
    shell.variables.startScript(file.path, args);
    return readScriptFile(call, file);
  });
  shell.functions.clear();
  for (const [name, definition] of functions) shell.functions.set(name, definition);
  return output;
}
