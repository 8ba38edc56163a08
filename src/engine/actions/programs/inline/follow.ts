import type { Shell } from "../../shell/state.ts";
import type { Start } from "./arguments.ts";
import { JAVASCRIPT, type Language, PYTHON, TYPESCRIPT } from "./languages.ts";
import { asJavaScript } from "./respell.ts";
import type { Script } from "./script.ts";
import { Walker } from "./walk.ts";

const GRAMMARS = new Map([
  ["python", PYTHON],
  ["javascript", JAVASCRIPT],
  ["typescript", TYPESCRIPT],
]);

/** Finds the calls that a script makes, and what their arguments come to. */
export function followScript(code: string, language: Language, shell: Shell, start?: Start): Script {
  const script: Script = { calls: [], names: new Map(), imports: new Set() };
  const grammar = GRAMMARS.get(language);
  if (grammar) new Walker(code, grammar, shell, script, start).walk();
  // The parser may skip text as it recovers from an error, so a broken inline script is read both ways.
  if (!grammar || (script.broken && !shell.sources.has(code))) {
    const respelled = shell.sources.respelled(code, asJavaScript(code));
    new Walker(respelled, { ...JAVASCRIPT, namePrefix: "$" }, shell, script, start).walk();
  }
  return script;
}
