import type { Excerpt, Session, SessionNotes } from "../db/account/session.ts";
import type { StoredCause } from "../db/records.ts";
import { type Cause, maskText, shorten } from "../engine/index.ts";
import { retentionDaysOf } from "../plans/allowance.ts";
import { UNLIMITED } from "../plans/catalog.ts";
import { DAY } from "../platform/clock.ts";
import type { Caller } from "./caller.ts";

// What a session keeps beside the engine's memory, to explain a stop to a person or a model.

/** Enough for the calls that a host has in flight. */
const MAX_CALLS = 24;
const MAX_FLAGGED = 12;
/** Beside the first, which usually says what the work is. */
const MAX_LATER_PROMPTS = 3;
const MAX_PROMPT_LENGTH = 1500;
/** Leaves room for a secret that starts in the part that is kept. */
const MAX_MASKED_LENGTH = 20_000;
const CALL_HASH_LENGTH = 16;
const UNJUDGED = "unjudged:";

export const NO_NOTES: SessionNotes = { calls: [], prompts: [], flagged: [] };

/** Without the text that the account's storage setting or its retention no longer allows. */
export function retained({ account }: Caller, notes: SessionNotes = NO_NOTES): SessionNotes {
  const days = retentionDaysOf(account);
  const isKept = ({ at }: Excerpt): boolean =>
    account.storeContent && (days === UNLIMITED || Date.now() - at < days * DAY);
  return { ...notes, prompts: notes.prompts.filter(isKept), flagged: notes.flagged.filter(isKept) };
}

export function withPrompt({ account }: Caller, notes: SessionNotes, prompt: string): SessionNotes {
  if (!account.storeContent || prompt === "") return notes;
  const text = shorten(maskText(prompt.slice(0, MAX_MASKED_LENGTH)), MAX_PROMPT_LENGTH);
  const all = [...notes.prompts, { text, at: Date.now() }];
  return { ...notes, prompts: [...all.slice(0, 1), ...all.slice(1).slice(-MAX_LATER_PROMPTS)] };
}

export function withFlagged(
  { account }: Caller,
  notes: SessionNotes,
  step: string,
  text: string,
): SessionNotes {
  if (!account.storeContent) return notes;
  return { ...notes, flagged: [...notes.flagged, { step, text, at: Date.now() }].slice(-MAX_FLAGGED) };
}

export function withCall(notes: SessionNotes, fingerprint: string, decisionId: string): SessionNotes {
  const call = { hash: fingerprint.slice(0, CALL_HASH_LENGTH), decisionId };
  return { ...notes, calls: [...notes.calls, call].slice(-MAX_CALLS) };
}

/** The latest decision about the call with this fingerprint, or without one about any call. */
export function decisionAbout({ calls }: SessionNotes, fingerprint: string | undefined): string | undefined {
  return calls.findLast(({ hash }) => fingerprint?.startsWith(hash) ?? true)?.decisionId;
}

/** Stands for a text that no judged call returned, such as a file that a host put into the prompt. */
export function unjudgedStep({ revision }: Session): string {
  return `${UNJUDGED}${revision}`;
}

export function explainCause({ flagged }: SessionNotes, { step, ...cause }: Cause): StoredCause {
  const span = cause.origin === "flagged" ? flagged.findLast((each) => each.step === step) : undefined;
  return { ...cause, decisionId: step?.startsWith(UNJUDGED) ? undefined : step, excerpt: span?.text };
}
