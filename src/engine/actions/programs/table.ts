import { MARK } from "../shell/marks.ts";
import type { Call, Program } from "./call.ts";
import { outcomeOfFlags } from "./flags.ts";
import type { Options } from "./options.ts";
import { DEPLOYS, type Outcome, REVEALS, ROUTINE } from "./outcomes.ts";
import { readSubcommands } from "./subcommands.ts";
import { fitsAny, list } from "./words.ts";

/**
 * What a program's subcommands do. The first pattern that fits decides; if none does, the lexicon does.
 * In a pattern, words are the leading operands in order, `...` skips any number of operands, `-x` must
 * be among the options, `~text` must be in some argument, `!` negates either of those two, `|` parts
 * alternatives, and a word may begin or end with `*`. The empty pattern fits every call.
 * `!~text` exempts a call, so there the text must be a word of its own: `latest` names no test.
 */
export type Rows = Readonly<Record<string, Outcome | Program>>;

/** Programs by their names, which are separated by spaces. */
export type Table = Readonly<Record<string, Rows | Program>>;

interface Pattern {
  readonly words: readonly (readonly string[])[];
  readonly conditions: readonly ((call: Call) => boolean)[];
}

/** The program that these rows describe. Patterns are compiled when it is first used. */
export function byRows(rows: Rows): Program {
  let compiled: [Pattern, Outcome | Program][] | undefined;
  return (call) => {
    compiled ??= Object.entries(rows).map(([pattern, result]) => [compile(pattern), result]);
    const result = compiled.find(([pattern]) => fitsCall(pattern, call))?.[1];
    if (typeof result === "function") return result(call);
    if (!result) readSubcommands(call);
    else if (call.options.onlyPretends) call.emit(ROUTINE);
    else call.emit(result === DEPLOYS ? (outcomeOfFlags(call) ?? result) : result);
    return result === REVEALS ? MARK.secret : MARK.unknown;
  };
}

/** A program that does nothing of note but print text of this kind. */
export function prints(output: string): Program {
  return () => output;
}

function compile(pattern: string): Pattern {
  const terms = list(pattern);
  const isCondition = (term: string): boolean => /^[-!~]/.test(term);
  return {
    words: terms.filter((term) => !isCondition(term)).map((term) => term.split("|")),
    conditions: terms.filter(isCondition).map(conditionOf),
  };
}

function conditionOf(term: string): (call: Call) => boolean {
  if (term.startsWith("!~")) {
    const texts = term.slice(2).replaceAll(".", "\\.");
    const exemption = new RegExp(`(?<![a-z])(?:${texts})(?![a-z])`, "i");
    return ({ args }) => !args.some((arg) => exemption.test(arg));
  }
  if (term.startsWith("!")) {
    const holds = conditionOf(term.slice(1));
    return (call) => !holds(call);
  }
  if (term.startsWith("~")) {
    const texts = term.slice(1).split("|");
    return ({ args }) => args.some((arg) => texts.some((text) => arg.toLowerCase().includes(text)));
  }
  const names = term.replaceAll("|", " ");
  return ({ options }) => options.has(names);
}

function fitsCall({ words, conditions }: Pattern, call: Call): boolean {
  return leadsWith(call.options, words) && conditions.every((holds) => holds(call));
}

/** Operands that may be the values of options are passed over, so global options need not be known. */
function leadsWith({ operands, possibleValues }: Options, words: Pattern["words"]): boolean {
  let position = 0;
  let skipping = false;
  for (const alternatives of words) {
    if (alternatives[0] === "...") {
      skipping = true;
      continue;
    }
    for (
      ;
      position < operands.length && !fitsAny(operands[position]?.toLowerCase() ?? "", alternatives);
      position++
    ) {
      if (!skipping && !possibleValues.has(position)) return false;
    }
    if (position++ >= operands.length) return false;
    skipping = false;
  }
  return true;
}
