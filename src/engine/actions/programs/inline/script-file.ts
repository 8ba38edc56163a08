import type { Dialect } from "../../shell/dialect.ts";
import type { Call } from "../call.ts";
import { readScript } from "./index.ts";
import type { Language } from "./languages.ts";

export interface ScriptFile {
  /** As a person should see it in a finding. */
  readonly path: string;
  readonly text: string;
  readonly language: Dialect | Language;
}

/**
 * Records what a script file would do, in the call's own shell, and returns what it prints. Each effect gets its
 * `source`, and is `unresolved` where the reader could not work something out.
 */
export function readScriptFile(call: Call, { path, text, language }: ScriptFile): string {
  const { shell } = call;
  const lines = text.replaceAll("\r\n", "\n");
  return shell.inFile(path, lines, () => {
    if (language === "posix") return call.evaluate(lines);
    if (language !== "powershell" && language !== "cmd")
      return shell.nested(() => readScript(call, lines, language));
    return shell.nested(() => shell.interpreter.windowsScript(shell, lines, language));
  });
}
