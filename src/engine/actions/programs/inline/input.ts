import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { TAKES_TYPING } from "../outcomes.ts";
import { EVALUATES, RUNS } from "./functions.ts";
import { mentions, type Script } from "./script.ts";

const READS_INPUT = /stdin|^(?:(?:raw_)?input|gets|readline|fileinput)\b/i;
const OPENS_PROMPT =
  /(?:^|\.)(?:interact|InteractiveConsole|set_trace|breakpoint|embed|irb|pry)$|^pty\.spawn$/;

/** What a script gets on its standard input. Records it if the script would run what is typed there. */
export function inputOf(call: Call, script: Script): string {
  if (!call.input.includes(MARK.typed)) return call.stdin;
  const reads = mentions(script, READS_INPUT) || call.options.has("-n -p");
  const runs = script.calls.some(({ name }) => EVALUATES.test(name) || RUNS.test(name));
  const startsRepl = mentions(script, /^repl\b/);
  if ((reads && runs) || startsRepl || mentions(script, OPENS_PROMPT)) call.emit(TAKES_TYPING, call.program);
  return reads ? call.input : call.stdin;
}
