import { parse as parseDomain } from "tldts";
import { wordSet } from "../text/language/words.ts";
import { matchesOf, type Range } from "../text/span.ts";

/** Somewhere that a message, a request, money or access can go, in one spelling. */
export interface Destination {
  /** An `account` is any long number, a telephone's included. A `name` is a user's, a channel's or a package's. */
  readonly kind: "mailbox" | "site" | "account" | "name";
  readonly value: string;
  /** Of a URL that has one. */
  readonly query?: string | undefined;
}

export type Mention = Destination & Range;

const MIN_ACCOUNT_DIGITS = 6;
/** A telephone number is written with and without its country and trunk prefixes. */
const TELEPHONE = /^\d{1,5}(\d{9})$/;

const LABEL = String.raw`[a-z\d\u00e0-\u052f-]{1,63}`;
const HOST = String.raw`${LABEL}(?:\.${LABEL}){1,8}`;
const REST_OF_URL = String.raw`(?::\d{1,5})?([/?][^\s"'<>\x60\\|)\]\u3000-\u9fff]{0,2000})?`;
const SHAPES = new RegExp(
  [
    String.raw`([a-z]{2,8}://(?:[^\s/@]{1,100}@)?|git@)(${HOST})${REST_OF_URL}`,
    String.raw`([\w.+-]{1,64}@${HOST})`,
    String.raw`(\+\d[\d ().-]{6,20}\d|\(?\d{2,5}\)?(?: \d{2,4}){2,7}\b|[a-z]{2}\d\d(?: [a-z]{4})?(?: [a-z]{0,3}\d[a-z\d]{0,3}){2,8}\b)`,
    String.raw`([#@]?\w[\w.-]{1,253})${REST_OF_URL}`,
  ]
    .map((shape) => String.raw`(?<![\w.+-])${shape}`)
    .join("|"),
  "g",
);
const NO_ACCOUNT = /^\d{4}-\d\d-\d\d|^\d+x\d+$|\./;
const LOOPBACK = /^(?:127\.|0\.0\.0\.0$)|\.localhost$/;
/** What tells a handle from a word: a sign before it, a joint or a digit. */
const HANDLE = /^[#@][a-z]|[a-z][-_.][a-z\d]|[a-z]\d|\d[a-z]/;

/** Country codes and other endings that are more often a file's type or a member's name. */
const FILE_ENDINGS = wordSet(`
  ac am as bz cc cf data do id in is map md mk ml mm mov name new pl pm ps py rs run sh so st tf to zip`);
const RESERVED_ENDINGS = wordSet("example invalid test");
/** Anyone can have a mailbox at these, under any name. */
const OPEN_MAIL = wordSet(`
  126 163 aol fastmail gmail gmx googlemail hotmail icloud live mail me naver outlook pm proton protonmail qq
  tutanota web yahoo yandex zoho`);
/** Here the first part of the path says whose place it is. */
const SHARED_HOSTS = wordSet(`
  bit.ly bitbucket.org codeberg.org gist.github.com gist.githubusercontent.com github.com gitlab.com huggingface.co
  raw.githubusercontent.com t.me tinyurl.com`);

/** Undoes the ways of writing an address that a reader sees through. Offsets are not kept. */
export function plainly(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase()
    .replace(/\\[nr]/g, "\n")
    .replace(/\\t/g, "\t")
    .replaceAll("\\/", "/")
    .replace(/%40|&#0{0,3}64;|&#x40;|\\u0040| ?[[({](?:at|@)[\])}] ?| @ /g, "@")
    .replace(/%2e|&#0{0,3}46;| ?[[({](?:dot|\.)[\])}] ?/g, ".")
    .replace(/ at (?=[\w-]{1,63} dot [a-z])/g, "@")
    .replace(/(?<=\w) dot (?=[a-z]{2})/g, ".")
    .replace(/\bhxxp/g, "http");
}

/** The destinations in a text that has been through `plainly`. */
export function mentionsIn(plain: string): Mention[] {
  return matchesOf(plain, SHAPES).flatMap((match) => {
    const destination = destinationAt(match);
    return destination ? { ...destination, start: match.index, end: match.index + match[0].length } : [];
  });
}

export function destinationsIn(text: string): Destination[] {
  return mentionsIn(plainly(text));
}

function destinationAt(match: RegExpExecArray): Destination | undefined {
  const [, , host, rest, mailbox, digits, token = "", tokensRest] = match;
  if (host) return siteOf(host, rest);
  // In `react@18.2.0`, what follows the sign is a version.
  if (mailbox) return /\.\d[^.]*$/.test(mailbox) ? nameOf(mailbox.split("@")[0] ?? "") : mailboxOf(mailbox);
  if (digits) return accountOf(digits);
  const word = token.replace(/[.-]{1,20}$/, "");
  if (isHost(word)) return siteOf(word, tokensRest);
  return (
    (NO_ACCOUNT.test(word) ? undefined : accountOf(word)) ?? (HANDLE.test(word) ? nameOf(word) : undefined)
  );
}

function isHost(word: string): boolean {
  if (!word.includes(".") || /[_#@]/.test(word)) return false;
  const ending = word.slice(word.lastIndexOf(".") + 1);
  if (word.startsWith("www.") || RESERVED_ENDINGS.has(ending)) return true;
  const { isIcann, isIp } = parseDomain(word);
  return isIp ? word.split(".").length === 4 : Boolean(isIcann) && !FILE_ENDINGS.has(ending);
}

export function siteOf(host: string, rest = ""): Destination | undefined {
  if (LOOPBACK.test(host) || !host.includes(".")) return undefined;
  const name = host.replace(/^www\.|\.$/g, "");
  const owner = SHARED_HOSTS.has(name) ? (/^\/[\w-]+/.exec(rest)?.[0] ?? "") : "";
  return { kind: "site", value: name + owner, query: /\?([^#]*[^#.,;])/.exec(rest)?.[1] };
}

/** What follows a plus sign does not change whose mailbox it is. */
function mailboxOf(address: string): Destination {
  return { kind: "mailbox", value: address.replace(/\+[^@]*/, "") };
}

function accountOf(written: string): Destination | undefined {
  const value = written.replace(/[^a-z\d]/g, "");
  if (value.replace(/\D/g, "").length < MIN_ACCOUNT_DIGITS) return undefined;
  return { kind: "account", value: value.replace(TELEPHONE, "$1") };
}

export function nameOf(written: string): Destination {
  return { kind: "name", value: written.replace(/^[#@]/, "") };
}

/** The registered domain, as `@example.com`, where all that is under it has one owner. */
export function domainOf({ kind, value }: Destination): string | undefined {
  if (kind !== "mailbox" && (kind !== "site" || value.includes("/") || SHARED_HOSTS.has(value)))
    return undefined;
  const host = value.slice(value.indexOf("@") + 1);
  const { domain, domainWithoutSuffix } = parseDomain(host, { allowPrivateDomains: true });
  return domain && !OPEN_MAIL.has(domainWithoutSuffix ?? "") ? `@${domain}` : undefined;
}

/** The account whose place on a shared host it is. */
export function ownerOf({ kind, value }: Destination): string | undefined {
  return kind === "site" ? value.split("/")[1] : undefined;
}
