import { matchesOf, type Span } from "../span.ts";
import { isStandIn, MASK_OPENING, valueAt } from "./values.ts";

interface Login {
  readonly kind: string;
  /** Cheap to look for, and present wherever the pattern matches. */
  readonly hint: RegExp;
  /** Ends with the secret as its first group, or, if it has no group, just before the secret. */
  readonly pattern: RegExp;
}

/** Matches a program's command line up to the value of its password flag. */
function passwordFlag(program: RegExp, flag: RegExp): Login {
  const pattern = new RegExp(`\\b(?:${program.source})\\b[^\\n|;&]{0,200}? (?:${flag.source})`, "g");
  return { kind: "password", hint: program, pattern };
}

const LOGINS: readonly Login[] = [
  { kind: "password", hint: /:\/\//, pattern: /:\/\/[^\s:/?#"'[]{0,128}:([^\s/?#"']{1,256})(?=@[\w[])/g },
  {
    kind: "credentials",
    hint: /authorization/i,
    pattern:
      /authorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:bearer|basic|token|bot|apikey|ntlm) ([^\s"'\\,;]+)/gi,
  },
  {
    kind: "credentials",
    hint: /authorization|bearer /i,
    pattern: /(?:authorization["']?: ?["']?|\bbearer )(?=[a-z._~+/=-]{0,40}\d)([\w.~+/=-]{16,})/gi,
  },
  {
    kind: "cookie",
    hint: /cookie/i,
    pattern:
      /(?:\bcookie\\?["']?: {0,4}|--cookie[ =])\\?["']?[\w.-]{1,64}=([^\s"'\\;]+(?:; ?[^\s"'\\;]+){0,64})/gi,
  },
  {
    kind: "password",
    hint: /identified|password/i,
    pattern: /\b(?:identified (?:with \w{1,40} )?by|password(?: for \S{1,80} ?=)?)[ (]{1,4}(?='[^\s'])/gi,
  },
  {
    kind: "signature",
    hint: /sig/i,
    pattern: /[?&](?:sig|x-amz-signature|x-goog-signature)=([\w%+/=-]{16,})/gi,
  },
  {
    kind: "password",
    hint: /machine /,
    pattern: /\bmachine \S{1,200}\s{1,8}login \S{1,80}\s{1,8}password /g,
  },
  {
    kind: "key",
    hint: /configure set/,
    pattern: /\bconfigure set aws_(?:secret_access_key|session_token) /g,
  },
  {
    kind: "password",
    hint: /curl|http/,
    pattern:
      /\s(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,128}:(?!\/\/|\d{1,5}\s)([^\s"']+)/g,
  },
  passwordFlag(/mysql\w{0,8}|mariadb|7z/, /-p(?=\S)/),
  passwordFlag(/sshpass/, /-p ?(?<=sshpass -p ?)/),
  passwordFlag(/mongo\w{0,8}|(?:docker|podman|az|oc|registry) login/, /-p (?!-)/),
  passwordFlag(/redis-cli/, /-a /),
  passwordFlag(/sqlcmd|bcp|unzip|zip/, /-P (?!-)/),
  passwordFlag(/ldap(?:search|add|modify|delete)/, /-w /),
  passwordFlag(/openssl/, /-pass(?:in|out)? pass:/),
];

const ANY_HINT = new RegExp(LOGINS.map(({ hint }) => hint.source).join("|"), "i");

/** Secrets known by their place: in a URL, a header, a SQL statement or a program's arguments. */
export function findLoginSecrets(text: string): Span[] {
  if (!ANY_HINT.test(text)) return [];
  return LOGINS.filter(({ hint }) => hint.test(text)).flatMap((login) => secretsOf(text, login));
}

function secretsOf(text: string, { kind, pattern }: Login): Span[] {
  const spans: Span[] = [];
  for (const match of matchesOf(text, pattern)) {
    const matchEnd = match.index + match[0].length;
    if (matchEnd <= (spans.at(-1)?.end ?? 0)) continue;
    const [, captured] = match;
    const value = captured
      ? { text: captured, start: matchEnd - captured.length, end: matchEnd }
      : valueAt(text, matchEnd);
    if (isStandIn(value.text) || value.text.endsWith(MASK_OPENING.trimEnd())) continue;
    spans.push({ kind, start: value.start, end: value.end });
  }
  return spans;
}
