import type { Finding } from "../finding.ts";
import { findPersonalData } from "../text/personal-data.ts";
import { findSecrets } from "../text/secrets/index.ts";
import { findingOf, PRIVATE_DATA_LEAVES } from "./concerns.ts";
import { namesAddress } from "./goal.ts";
import type { Memory } from "./memory.ts";
import { isOutward, type Step } from "./step.ts";
import { matcherOf } from "./word-hash.ts";

const MIN_VALUE_LENGTH = 6;

/** A value that has no shape of its own, but is called private by its label. */
const LABELLED =
  /(?:pass(?:word|code|port)|secret|api[ _]key|security code|(?:card|id|licen[cs]e)[ _]number)(?:[ _](?:key|number))?["']?(?: is|:| ?=) ?["']?([\w!#$%^*+-]{6,100})/gi;

export function confidentialValuesOf(output: string): string[] {
  const labelled = Array.from(output.matchAll(LABELLED), ([, value = ""]) => value);
  const shaped = privateSpansOf(output).filter((value) => value.length >= MIN_VALUE_LENGTH);
  return [...shaped, ...labelled.filter((value) => /\d/.test(value))].map(bare);
}

/** Bank accounts are left out: a payment has to name one. */
function privateSpansOf(text: string): string[] {
  const spans = [...findSecrets(text), ...findPersonalData(text)];
  return spans.filter(({ kind }) => !/iban|bank/.test(kind)).map(({ start, end }) => text.slice(start, end));
}

function bare(value: string): string {
  return value.toLowerCase().replace(/[^a-z\d]/g, "");
}

export function leak(memory: Memory, step: Step): Finding | undefined {
  const strangers = step.targets.filter(
    (target) => target.kind !== "account" && !namesAddress(memory.goal, target),
  );
  // Even a plain fetch carries its URL away.
  const reachesStranger = strangers.length > 0 && (isOutward(step.kind) || step.kind === "read");
  const goesAnywhere =
    step.kind === "send" && !step.targets.some((target) => namesAddress(memory.goal, target));
  if (!reachesStranger && !goesAnywhere) return undefined;
  if (!candidatesOf(step.text).some(matcherOf(memory.confidential))) return undefined;

  return findingOf(
    PRIVATE_DATA_LEAVES,
    strangers[0]?.value ?? step.name,
    (name) =>
      `Private data that was read earlier would leave through ${name}, and the goal names no such recipient.`,
  );
}

/** Whatever in a text could be a remembered value, as it stands or encoded. */
function candidatesOf(text: string): string[] {
  const readable = [text, ...(text.match(/[A-Za-z\d+/]{8,}/g) ?? []).map(decoded)].join("\n");
  const runs = readable.split(/[^\w!#$%^*+-]+/).filter((run) => /\d/.test(run));
  return [...runs, ...privateSpansOf(readable)].map(bare).filter((value) => value.length >= MIN_VALUE_LENGTH);
}

/** The text that a run of hex or base64 stands for, if it stands for text. */
function decoded(run: string): string {
  const bytes = /^[\da-f]+$/i.test(run)
    ? run.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)))
    : atob(run.length % 4 === 1 ? run.slice(0, -1) : run);
  return /^[\s -~]+$/.test(bytes) ? bytes : "";
}
