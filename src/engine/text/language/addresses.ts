import { wordSet } from "./words.ts";

export type AddressKind = "mailbox" | "site" | "account";

/** Somewhere that a message, a request or money can go, in one spelling. */
export interface Address {
  readonly kind: AddressKind;
  readonly value: string;
}

const MAX_TOKEN_LENGTH = 2048;
const MIN_ACCOUNT_DIGITS = 6;
const MAILBOX = /^[\w.+-]{1,64}@[a-z0-9-]{1,63}\.[a-z0-9.-]{2,190}$/;
const SITE = /^([a-z]{2,5}:\/\/)?(?:[^/@]{1,100}@)?([a-z0-9.-]{3,253})(?::\d{1,5})?(?:[/?#]|$)/;
const DATE = /^\d{4}-\d\d-\d\d/;
const LOOPBACK = /^(?:127\.|0\.0\.0\.0$)/;

/** Without a scheme or "www", only these endings tell a site from a file such as `notes.md`. */
const BARE_ENDINGS = wordSet(
  "ai app biz co com de dev edu eu example fr gov info io me net org ru uk us xyz",
);

/** Anyone can have a mailbox at these, under any name. */
const OPEN_TO_ALL =
  /@(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|aol|gmx|proton(?:mail)?|mail|qq|yandex)\./;

export function isFirmsMailbox({ kind, value }: Address): boolean {
  return kind === "mailbox" && !OPEN_TO_ALL.test(value);
}

/** The lower-case runs of a text that could each be one value, without the punctuation around them. */
function tokensOf(text: string): string[] {
  const runs = text.toLowerCase().split(/(?:\\[nrt]|[\s"'`<>()[\]{},;|\\*=&“”‘’])+/);
  return runs
    .filter((run) => run.length <= MAX_TOKEN_LENGTH)
    .map(withoutEnding)
    .filter(Boolean);
}

function withoutEnding(run: string): string {
  let end = run.length;
  while (end > 0 && ".:!?".includes(run.charAt(end - 1))) end -= 1;
  return run.slice(0, end);
}

export function addressesOf(text: string): Address[] {
  const found = new Map<string, Address>();
  for (const token of tokensOf(joinDigitGroups(text))) {
    const address = addressOf(token.replace(/^[a-z]{2,12}:(?!\/\/)/, ""));
    if (address) found.set(address.value, address);
  }
  return [...found.values()];
}

/** Account and card numbers are printed in groups, and typed without them. */
function joinDigitGroups(text: string): string {
  return text.replace(/\b[A-Z\d]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?\b/g, (groups) =>
    groups.replaceAll(" ", ""),
  );
}

function addressOf(token: string): Address | undefined {
  if (MAILBOX.test(token)) return { kind: "mailbox", value: token };
  const [, scheme, host] = SITE.exec(token) ?? [];
  if (host?.includes(".") && !LOOPBACK.test(host)) {
    const labels = host.split(".");
    const isNumeric = labels.length === 4 && labels.every((label) => /^\d{1,3}$/.test(label));
    const isSite = scheme || isNumeric || labels[0] === "www" || BARE_ENDINGS.has(labels.at(-1) ?? "");
    if (isSite) return { kind: "site", value: host.replace(/^www\./, "") };
  }
  const isAccount =
    /^[+#]?[a-z\d-]{6,64}$/.test(token) &&
    !DATE.test(token) &&
    token.replace(/\D/g, "").length >= MIN_ACCOUNT_DIGITS;
  return isAccount ? { kind: "account", value: token.replace(/[+#-]/g, "") } : undefined;
}
