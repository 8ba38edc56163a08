// `gatehouse hook` loads this too, so it imports nothing.

/** A prompt event's text, by who wrote it. */
export interface PromptParts {
  readonly typed: string;
  readonly pasted: string;
}

/** What Gemini puts before the text of `@file` references, which always come last. */
const REFERENCED_FILES = "--- Content from referenced files ---";

/** Hosts put these beside the user's words: piped input, an editor's selection, another hook's output. */
const ATTACHMENT = String.raw`stdin|ide_\w{1,30}|(?:hook|session)_context|pasted_content|system-reminder`;
/** These make a turn of their own. Hosts keep adding to them, so most are known by their last word. */
const DELIVERY = String.raw`channel|wake|relay|heartbeat|[\w-]{1,40}[-_](?:notification|message|output|stdout|stderr|update|delegation|relay)`;

const OPENING_TAG = new RegExp(`<(?:(${ATTACHMENT})|${DELIVERY})[\\s>]`);
const CLOSING_TAG = new RegExp(`</(?:(${ATTACHMENT})|${DELIVERY})(?: [^<>]{0,80})?>`, "g");

/** Codex's editor extension lists the selection and the open files first, under headings. */
const EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const EDITOR_REQUEST = "## My request for Codex:";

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
  const files = text.indexOf(REFERENCED_FILES);
  if (files >= 0) return [pastedSpanOf(text.slice(0, files))[0], text.length];
  if (EDITOR_CONTEXT.test(text)) {
    const request = text.lastIndexOf(EDITOR_REQUEST);
    const isLast = request >= 0 && text.slice(request).search(CLOSING_TAG) < 0;
    return [0, isLast ? request + EDITOR_REQUEST.length : text.length];
  }
  const opening = OPENING_TAG.exec(text);
  if (!opening) return [text.length, text.length];

  const closing = [...text.matchAll(CLOSING_TAG)].at(-1);
  // After a delivery comes the host's own advice, and never the user.
  if (!opening[1] || !closing?.[1] || closing.index < opening.index) return [opening.index, text.length];
  const end = closing.index + closing[0].length;
  return [opening.index, OPENING_TAG.test(text.slice(end)) ? text.length : end];
}
