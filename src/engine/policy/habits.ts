// What people write out of habit from SQL, Python or JavaScript, and what CEL wants in its place.
import type { ParseError } from "@marcbachmann/cel-js";
import { ConditionError } from "./syntax.ts";
import { celText } from "./vocabulary.ts";

/** A string literal, closed or not, or a comment. */
const QUOTED = /\b[rR](?:'[^'\n]*'|"[^"\n]*")|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?|\/\/.*/g;

/** `subject` is the field before the habit, and `operand` the text in quotes after it. */
type Advice = (found: { word: string; subject: string; operand: string | undefined }) => string;

const words = (pattern: string): RegExp => new RegExp(String.raw`(?<![\w.])(?:${pattern})(?!\w)`, "i");

const HABITS: readonly (readonly [RegExp, Advice])[] = [
  [words(String.raw`not\s+in`), ({ subject }) => `Write !(${subject} in ['a', 'b'])`],
  [words(String.raw`(?:not\s+)?i?like`), adviseOnLike],
  [words(String.raw`is\s+not\s+(?:null|none|empty)`), ({ subject }) => `Write ${subject} != ''`],
  [words(String.raw`is\s+(?:null|none|empty)`), ({ subject }) => `Write ${subject} == ''`],
  [words(String.raw`is\s+not`), ({ word }) => `Write != for ${word}`],
  [words("is|equals"), ({ word }) => `Write == for ${word}`],
  [words("and"), ({ word }) => `Write && for ${word}`],
  [words("or"), ({ word }) => `Write || for ${word}`],
  [words("not"), ({ word }) => `Write ! for ${word}, with what it negates in brackets: !(a == b)`],
  [words("between"), ({ subject }) => `Write two comparisons: ${subject} >= 1 && ${subject} <= 9`],
  [words("if|when|where"), ({ word }) => `Leave out ${word}, and write only the test`],
  [
    /(?<![\w.])(?:IN|In)\b|\bin\s*\(/,
    ({ subject }) => `Write in, with a list in square brackets: ${subject} in ['a', 'b']`,
  ],
  [words(String.raw`contains(?!\s*\()`), callOf("contains")],
  [words(String.raw`starts[\s_]*with(?!\s*\()`), callOf("startsWith")],
  [words(String.raw`ends[\s_]*with(?!\s*\()`), callOf("endsWith")],
  [/(?<![\w.])matches\b(?!\s*\()|=~|~/i, callOf("matches")],
  [/(?<=matches\(\s*)\//, () => String.raw`Write a regular expression in quotes: matches(r'\d+')`],
  [/===|(?<![=!<>])=(?![=<>~])/, ({ word }) => `Write == for ${word}`],
  [/!==|<>|≠/, ({ word }) => `Write != for ${word}`],
  [/=>|≥/, ({ word }) => `Write >= for ${word}`],
  [/=<|≤/, ({ word }) => `Write <= for ${word}`],
  [/(?<!&)&(?!&)/, () => "Write && for &"],
  [/(?<!\|)\|(?!\|)/, () => "Write || for |"],
  [/[‘’“”`]/, () => "Put text in straight quotes, as in 'delete'"],
  [
    /[$€£]\s*\d[\d,.]*|(?<=[<>=]\s*)\d+(?:(?:,\d{3})+|(?:\.\d+)?\s*(?:[$€£k]|(?!AND|NOT)[A-Z]{3})(?!\w))/,
    () => "Write an amount as a plain number, such as 1000. Its currency is in effect.currency",
  ],
];

function callOf(method: string): Advice {
  return ({ subject, operand = "text" }) => `Write ${subject}.${method}(${celText(operand)})`;
}

function adviseOnLike({ word, subject, operand = "%text%" }: Parameters<Advice>[0]): string {
  const ignoresCase = /ilike/i.test(word);
  const field = `${/^not/i.test(word) ? "!" : ""}${subject}${ignoresCase ? ".lowerAscii()" : ""}`;
  const parts = (ignoresCase ? operand.toLowerCase() : operand).split(/[%*]/);
  const [text = "", ...others] = parts.filter((part) => part !== "");
  const [isOpenBefore, isOpenAfter] = [parts[0] === "", parts.at(-1) === ""];
  if (others.length > 0 || (!isOpenBefore && !isOpenAfter)) {
    const escaped = parts.map((part) => part.replaceAll(/[\\^$.+?()[\]{}|]/g, "\\$&"));
    return `Write ${field}.matches(${celText(`^${escaped.join(".*")}$`)})`;
  }
  const oneSided = isOpenBefore ? "endsWith" : "startsWith";
  return `Write ${field}.${isOpenBefore && isOpenAfter ? "contains" : oneSided}(${celText(text)})`;
}

/** Why a condition does not parse: the first habit in it, or else the parser's complaint in plain words. */
export function explainSyntax(when: string, error: ParseError): ConditionError {
  const code = when.replaceAll(QUOTED, (quoted) => "_".repeat(quoted.length));
  const found = HABITS.flatMap(([pattern, advise]) => {
    const match = pattern.exec(code);
    return match ? { start: match.index, end: match.index + match[0].length, advise } : [];
  });
  const place = error.range ?? { start: 0, end: when.length };
  // A habit further on is not why the parser stopped.
  const [first] = found
    .filter(({ start }) => start <= place.end)
    .sort((one, other) => one.start - other.start);
  if (!first) return new ConditionError(inPlainWords(error, when.slice(place.start, place.end)), place);

  const subject = /(?<![\w.])[\w.]+(?=\s*$)/.exec(when.slice(0, first.start))?.[0] ?? "effect.target";
  const operand = /^\s*(['"])(.*?)\1/.exec(when.slice(first.end))?.[2];
  return new ConditionError(
    first.advise({ word: when.slice(first.start, first.end), subject, operand }),
    first,
  );
}

function inPlainWords({ summary }: ParseError, part: string): string {
  if (summary.startsWith("Unterminated string")) return "This text has no closing quote";
  if (summary.startsWith("Invalid escape"))
    return `Put r before the quotes, as in r'${part}', or double the backslash`;
  if (summary.startsWith("Expected RPAREN")) return "A closing ) is missing here";
  if (summary.startsWith("Expected RBRACKET")) return "A comma or a closing ] is missing here";
  if (!summary.startsWith("Unexpected")) return summary;
  if (part === "") return "It ends too soon. A whole test looks like effect.kind == 'delete'";
  if (part === ")") return "This ) closes nothing, or follows a test that is not whole";
  return `${part} cannot stand here. Put text in quotes, and join tests with && or ||`;
}
