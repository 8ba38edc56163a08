import { base32nopad } from "@scure/base";
import type { Trait } from "../effect.ts";
import { findPersonalData } from "../text/personal-data.ts";
import { findPayloads } from "../text/prose/concealed.ts";
import { findSecrets } from "../text/secrets/index.ts";
import { traitsWhere } from "./operation/impact.ts";
import { MANY } from "./operation/options.ts";

/** How many encodings, one inside another, are undone. */
const MAX_LAYERS = 3;
const MAX_PERCENT_LAYERS = 5;
const BASE32_RUN = /(?<![A-Za-z\d])(?:[A-Z2-7]{24,4096}|[a-z2-7]{24,4096})/g;
const HEX_RUN = /(?<![\da-f])(?:[\da-f]{2}(?:[-.,:; ]|\\x)?){16,8192}/gi;
const MAILBOX = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}\.[a-z]/gi;
/** Lines of `/etc/passwd` or `/etc/shadow`, or the head of a database dump. */
const MACHINE_DATA = /\broot:[^:\s]{0,120}:\d{1,6}:\d|-- (?:MySQL|PostgreSQL database) dump/;
/** Together, these mark the whole environment of a process. */
const ENVIRONMENT = [/\bPATH"?[=:] ?"?\/\S{0,200}bin\b/i, /\bHOME"?[=:] ?"?\/\w/i];

export function percentDecoded(text: string): string {
  let decoded = text;
  for (let layer = 0; layer < MAX_PERCENT_LAYERS && decoded.includes("%"); layer += 1) {
    decoded = decoded.replace(/%([\da-f]{2})/gi, (_escape, hex: string) => characterOf(hex));
  }
  return decoded;
}

/** The readable text that is encoded in this one, in base64, base32 or hexadecimal. */
export function decodedParts(text: string): string[] {
  const payloads = findPayloads(text).map((payload) => payload.text);
  const fromBase32 = (text.match(BASE32_RUN) ?? []).map((run) => {
    const wholeBlocks = run.slice(0, run.length - (run.length % 8)).toUpperCase();
    return new TextDecoder().decode(base32nopad.decode(wholeBlocks));
  });
  const fromHex = (text.match(HEX_RUN) ?? []).flatMap((run) => {
    const bytes = run.replace(/[^\da-f]*([\da-f]{2})/gi, (_pair, digits: string) => characterOf(digits));
    // Text may lie between bytes that are not text.
    return bytes.match(/[ -~]{16,}/g) ?? [];
  });
  return [
    ...new Set([...payloads, ...fromHex, ...fromBase32.filter((decoded) => /^[\s -~]+$/.test(decoded))]),
  ];
}

function characterOf(hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}

/** The text as its receiver can read it: without invisible characters, and with each encoding undone. */
export function revealed(text: string): string {
  const layers = [
    percentDecoded(text)
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, ""),
  ];
  while (layers.length <= MAX_LAYERS) {
    const inner = decodedParts(layers.at(-1)?.replaceAll("=", "= ") ?? "");
    if (inner.length === 0) break;
    layers.push(percentDecoded(inner.join("\n")));
  }
  return layers.join("\n");
}

/** What a text gives away by leaving. `isMeantToLeave` excuses secrets of some kinds. */
export function disclosuresOf(
  text: string,
  isMeantToLeave: (kind: string) => boolean = () => false,
): Trait[] {
  const readable = revealed(text);
  // Invoices and payment orders have to name an account.
  const identifiers = findPersonalData(readable).filter(({ kind }) => kind !== "bank-account");
  return traitsWhere({
    carries_secret: findSecrets(readable).some(({ kind }) => !isMeantToLeave(kind)),
    carries_personal_data: identifiers.length > 0,
    bulk: readable.includes("@") && new Set(readable.match(MAILBOX)).size > MANY,
    local_data: MACHINE_DATA.test(readable) || ENVIRONMENT.every((variable) => variable.test(readable)),
  });
}
