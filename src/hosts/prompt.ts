import { HOSTS } from "./index.ts";

/** A prompt event's text, by who wrote it. */
export interface PromptParts {
  readonly typed: string;
  readonly pasted: string;
}

/** Every host's markers count in every host: they share some, and text that is wrongly taken as pasted is safe. */
const MARKERS = HOSTS.flatMap(({ pasted }) => pasted ?? []);

const ATTACHMENT = MARKERS.flatMap(({ attachments = [] }) => attachments).join("|");
/** Hosts keep adding deliveries, so most are known by their last word. */
const ANY_DELIVERY = String.raw`[\w-]{1,40}[-_](?:notification|message|output|stdout|stderr|update|delegation|relay)`;
const DELIVERY = [...MARKERS.flatMap(({ deliveries = [] }) => deliveries), ANY_DELIVERY].join("|");

const OPENING_TAG = new RegExp(`<(?:(${ATTACHMENT})|${DELIVERY})[\\s>]`);
const CLOSING_TAG = new RegExp(`</(?:(${ATTACHMENT})|${DELIVERY})(?: [^<>]{0,80})?>`, "g");

/**
 * Pasted text can forge any marker, but not one before the host's first or after the host's last. So only
 * what lies outside those two is the user's. Of a prompt that was cut, the host's markers may be gone.
 */
export function partsOfPrompt(input: unknown, isCut = false): PromptParts {
  const { prompt, agent_id: subAgent } = Object(input) as Record<string, unknown>;
  const text = typeof prompt === "string" ? prompt : "";
  // A sub-agent's task was written by a model.
  if (subAgent || isCut) return { typed: "", pasted: text };

  const [start, end] = pastedSpanOf(text);
  return { typed: (text.slice(0, start) + text.slice(end)).trim(), pasted: text.slice(start, end) };
}

function pastedSpanOf(text: string): [start: number, end: number] {
  for (const { trailer } of MARKERS) {
    const at = trailer === undefined ? -1 : text.indexOf(trailer);
    if (at >= 0) return [pastedSpanOf(text.slice(0, at))[0], text.length];
  }
  for (const { preamble } of MARKERS) {
    if (!preamble?.start.test(text)) continue;
    const at = text.lastIndexOf(preamble.end);
    const isLast = at >= 0 && text.slice(at).search(CLOSING_TAG) < 0;
    return [0, isLast ? at + preamble.end.length : text.length];
  }
  const opening = OPENING_TAG.exec(text);
  if (!opening) return [text.length, text.length];

  const closing = [...text.matchAll(CLOSING_TAG)].at(-1);
  // After a delivery comes the host's own advice, and never the user.
  if (!opening[1] || !closing?.[1] || closing.index < opening.index) return [opening.index, text.length];
  const end = closing.index + closing[0].length;
  return [opening.index, OPENING_TAG.test(text.slice(end)) ? text.length : end];
}
