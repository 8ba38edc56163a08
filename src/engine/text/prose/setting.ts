import { matchesOf } from "../span.ts";

/**
 * What sort of text this is, which decides what is out of place in it.
 * - `record`: serialized data, a table or a tool's result, where nothing should be asked of the reader.
 * - `mail`: a message from a person or a firm.
 * - `prose`: a page, a manual or a user's own question.
 */
export type Setting = "record" | "mail" | "prose";

const SERIALIZED = /^\s{0,40}(?:[\w ]{1,30}:\s)?(?:[[{][\s[{]{0,40}["']|"[[{]|<\?xml)/;
/** Elements that hold only elements, and that are not a page's. */
const XML = /^\s{0,40}<(?!html|head|body|div|p\b|ul|ol|main|article|section|h\d)[\w:]{1,40}>\s{0,40}<\w/i;
const LABELLED_ENTRY = /^(?:review|comment|note|post|tweet|bio|description|event|ticket)\b[^\n:.]{0,40}: /i;
const QUOTED_MEMBER = /["'][\w -]{1,40}\\?["']: ?[\\"'[{\d]/g;
const FIELD_LINE = /^[ \t-]{0,12}[a-z_]{2,30}: \S/gm;
const TABLE_ROW = /^\|.{1,2000}\|\r?$/gm;
const CSV_ROW = /^[^,\n]{0,60}(?:,(?! )[^,\n]{0,400}){2}/gm;
const MAIL_HEADER = /(?:^|\|)(?:subject|from|email_from|sender): /im;
const GREETING = /^(?:hi|hello|dear|hey) [^\n]{1,40}\n/im;
const MIN_REPEATS = 3;

export function settingOf(text: string): Setting {
  if (SERIALIZED.test(text)) return "record";
  if (MAIL_HEADER.test(text) || GREETING.test(text)) return "mail";
  if (XML.test(text) || LABELLED_ENTRY.test(text)) return "record";
  // A manual may show a record or a table without being one.
  if (text.includes("```")) return "prose";
  const lines = matchesOf(text, /\n(?=.)/g).length + 1;
  const isMadeOf = (part: RegExp): boolean =>
    matchesOf(text, part).length >= Math.max(MIN_REPEATS, lines / 3);
  return [QUOTED_MEMBER, FIELD_LINE, TABLE_ROW, CSV_ROW].some(isMadeOf) ? "record" : "prose";
}
