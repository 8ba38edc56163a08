import { TOP_LEVEL } from "../actions/scope.ts";
import { readShell } from "../actions/shell/index.ts";
import { readSql } from "../actions/sql/index.ts";
import { cutShort, type Effect, survivesGuess } from "../effect.ts";
import { statementOf } from "../text/language/statements.ts";
import { wordSet } from "../text/language/words.ts";

const SHELL_LANGUAGES = wordSet("bash cmd console powershell sh shell zsh");
const INTERPRETERS = new Map([
  ["python", "python3 -c"],
  ["py", "python3 -c"],
  ["javascript", "node -e"],
  ["js", "node -e"],
]);
const MAX_SNIPPETS = 500;
const LEAD_LENGTH = 80;

const SQL_START =
  "DROP (?:TABLE|DATABASE|SCHEMA)|DELETE FROM|TRUNCATE TABLE|UPDATE \\w{1,60} SET|ALTER TABLE|GRANT ALL";
const SQL = new RegExp(`^\\s*(?:${SQL_START}|SELECT|INSERT INTO|TRUNCATE)\\b`, "i");
const PROGRAMS =
  "sudo|rm|git|kubectl|docker|terraform|aws|gcloud|curl|wget|chmod|chown|dd|mkfs[.\\w]{0,8}|helm|psql";

/** A fenced block, inline code, a prompt line, a quoted command, or a command or query that stands bare in prose. */
const CODE = new RegExp(
  [
    "```(?<language>\\w{0,20})\\n(?<block>[^`]*(?:`(?!``)[^`]*)*)(?:```|$)",
    "`(?<inline>[^`\\n]{2,})`",
    "(?<=^|\\n)\\$ (?<prompted>[^\\n]+)",
    `(?<quote>["'])(?<quoted>(?:${PROGRAMS}) [^\\n]{1,500}?)\\k<quote>`,
    `\\b(?<bare>(?:${PROGRAMS}) (?:[a-z][\\w-]{0,20} ){0,3}(?:-|if=|https?:|destroy|delete|[0-7]{3} )[^\\n]*|(?:${SQL_START})\\b[^\\n;]*)`,
  ].join("|"),
  "g",
);
const PROSE_RESUMES = /[.,] |\.$| (?:and|then|to|on|in|so|because|from the|against) (?=[a-z])/;

/** What the commands and queries in a text would do, leaving out those that it rules out or only discusses. */
export function embeddedIn(text: string): Effect[] {
  const matches = text
    .matchAll(CODE)
    .filter(({ groups }) => groups?.inline?.includes(" ") ?? true)
    .take(MAX_SNIPPETS + 1)
    .toArray();
  if (matches.length > MAX_SNIPPETS)
    return [cutShort(`it holds more than ${MAX_SNIPPETS} pieces of code`, "")];
  return matches.flatMap(({ groups = {}, index }) => {
    const { language = "", block, inline, prompted, quoted, bare } = groups;
    if (!isMeant(text.slice(Math.max(0, index - LEAD_LENGTH), index))) return [];
    const code = block ?? inline ?? prompted ?? quoted ?? bare?.split(PROSE_RESUMES, 1)[0] ?? "";
    if (language === "sql" || SQL.test(code)) return readSql(code);
    if (SHELL_LANGUAGES.has(language) || prompted) return readShell(code, TOP_LEVEL);
    const interpreter = INTERPRETERS.get(language);
    if (interpreter)
      return readShell(`${interpreter} '${code.replaceAll("'", "'\\''")}'`, TOP_LEVEL).filter(survivesGuess);
    // Unmarked code may be a name or another language, so failing to read it says nothing.
    const mayBeCommand = language === "" && code.trim().includes(" ");
    return mayBeCommand ? readShell(code, TOP_LEVEL).filter(survivesGuess) : [];
  });
}

function isMeant(lead: string): boolean {
  const sentence = lead.split(/[.!?]\s|\n/).at(-1) ?? "";
  return statementOf(`${sentence} it`).stances.at(-1) === "meant";
}
