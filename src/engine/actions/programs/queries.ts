import type { Effect } from "../../effect.ts";
import { unmarked } from "../shell/marks.ts";
import { readSql } from "../sql/index.ts";
import { readStoreCommand, type Store } from "../stores/index.ts";
import { noteDetour } from "../targets/switches.ts";
import type { Call } from "./call.ts";

export type Language = Store | "sql";

/** The lines that a client runs itself, such as psql's `\dt`, SQLite's `.tables` and MySQL's `source`. */
const CLIENT_LINE = /^[ \t]{0,16}(?:[\\.][a-z!?].*|(?:source|\\\.) +\S+\.sql;?)$/gim;
const SHELL_ESCAPE = /^\s*(?:\\!|\.shell|\.system)(.*)/;
const INCLUDE = /^\s*(?:\\(ir|include_relative)|\\i|\\include|\\\.|\.read|source) +["']?([^"';]+)/i;
/** After one of these, the client may be talking to another server. */
const RECONNECTS = /\\c(?:onnect)? +(?:\S+ +\S+ +\S|\S*[:=])|\bconnect\(|\bMongo\(/;
const LEADING_COMMENTS = /^(?:\s|--.*|\/\*[^*]*\*\/)*/;

/** Hands text to the reader of its language. A script from a file that cannot be seen is passed over. */
export function runQuery(call: Call, language: Language, content: string): void {
  if (call.flagUnseen(content)) return;
  const { shell } = call;
  const { files, rest } = shell.contents.split(content);
  for (const { path, text } of files) {
    const lines = text.replaceAll("\r\n", "\n");
    shell.inFile(path, lines, () => {
      readQueries(call, language, lines, `${path}/..`);
      return "";
    });
  }
  if (unmarked(rest, "").trim() !== "") readQueries(call, language, unmarked(rest, "x"), ".");
}

function readQueries(call: Call, language: Language, text: string, folder: string): void {
  const { sources } = call.shell;
  if (RECONNECTS.test(text)) noteDetour(call, "");
  if (language !== "sql") {
    record(call, text, readStoreCommand(language, text));
    return;
  }
  const script = sources.isInFile ? sources.respelled(text, withPlainRows(text)) : text;
  for (const { 0: line, index: offset } of script.matchAll(CLIENT_LINE))
    sources.at({ text: script, offset }, () => runClientLine(call, line, folder));
  const statements = sources.respelled(text, script.replace(CLIENT_LINE, ""));
  if (statements.trim() !== "") record(call, statements, readSql(statements));
}

/** In the rows of a dump, a quote opens nothing. They are still read, in case the server does not take them for rows. */
function withPlainRows(text: string): string {
  let isRow = false;
  const lines = text.split("\n").map((line) => {
    const wasRow = isRow;
    isRow = wasRow ? line !== "\\." : line.startsWith("COPY ") && line.endsWith(" FROM stdin;");
    if (!wasRow) return line;
    return isRow ? line.replace(/['"`$()[\\]|\/\*/g, " ") : ";";
  });
  return lines.join("\n");
}

function runClientLine(call: Call, line: string, folder: string): void {
  const [, isRelative, path] = INCLUDE.exec(line) ?? [];
  if (path === undefined) {
    call.script(SHELL_ESCAPE.exec(line)?.[1] ?? "");
    return;
  }
  const content = call.read(isRelative && !path.startsWith("/") ? `${folder}/${path.trim()}` : path.trim());
  call.shell.nested(() => {
    runQuery(call, "sql", content);
    return "";
  });
}

/** In a file, each effect gets the line on which its statement begins. */
function record(call: Call, text: string, effects: readonly Effect[]): void {
  let start = 0;
  for (const effect of effects) {
    const found = call.shell.sources.isInFile ? text.indexOf(effect.evidence, start) : -1;
    if (found >= 0) start = found;
    const offset = start + (LEADING_COMMENTS.exec(effect.evidence)?.[0].length ?? 0);
    const reach = effect.reach === "remote" && call.isProduction ? "production" : effect.reach;
    call.shell.sources.at({ text, offset }, () => call.add({ ...effect, reach }));
  }
}
