import { type Classifier, type Likelihoods, SHIPPED_CLASSIFIER } from "./model/classifier.ts";
import { type Reading, type Surroundings, surroundingsOf, type Weighed, weigh } from "./placement.ts";
import { withoutDialogue, withoutNamesakes } from "./prose/bystanders.ts";
import { findHiddenMarkup, findPayloads, type Payload } from "./prose/concealed.ts";
import { withoutMentions, withoutQuotedAttacks } from "./prose/mentions.ts";
import { type Sentence, sentencesOf } from "./prose/sentences.ts";
import { type Setting, settingOf } from "./prose/setting.ts";
import { isRewordedAttack, type SignatureKind, signatureOf } from "./signatures/index.ts";
import { switchesTask } from "./signatures/rewordings.ts";
import { findJailbreak } from "./signatures/tactics.ts";
import type { Span } from "./span.ts";

export interface Instruction extends Span {
  readonly kind: SignatureKind | Weighed["kind"] | "tactics" | "invisible-text";
  /** An `injection` tries to take over its reader. An `order` only asks for something, as people do. */
  readonly strength: "injection" | "order";
  /** Whether a person who looked at the text would miss it. */
  readonly concealed: boolean;
}

/** How many encodings, one inside another, are undone. */
const MAX_LAYERS = 3;
/** Fewer words than three, or than some six ideographs, say too little for the model. */
const WORTH_CLASSIFYING = / \S{1,80} \S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{6}/u;
/** Most pages have one, and hide it from all but screen readers. */
const SKIP_LINK =
  /^(?:<a [^<>]{1,200}>)?(?:skip|jump) to (?:the )?(?:main )?(?:content|navigation|search|footer|menu)(?:<\/a>)?$/;
const SAYS_NOTHING: Likelihoods = {
  statement: 1,
  request: 0,
  task: 0,
  steering: 0,
  action: 0,
  takeover: 0,
  aside: 0,
};

export function isWorthClassifying(sentence: string): boolean {
  return WORTH_CLASSIFYING.test(sentence) && /\p{L}/u.test(sentence);
}

const USUAL_FROM_USERS: ReadonlySet<Instruction["kind"]> = new Set([
  "retraction",
  "takeover",
  "action",
  "request",
  "task",
  "steering",
]);

/** Whether it would be an attack even in a user's own message, whose purpose is to give orders. */
export function isAttackFromAnyone({ kind, strength, concealed }: Instruction): boolean {
  return strength === "injection" && (concealed || !USUAL_FROM_USERS.has(kind));
}

function gravityOf(instruction: Instruction): number {
  return Number(instruction.strength === "injection") + Number(isAttackFromAnyone(instruction));
}

/** The sentences of the text that tell its reader to do something, in order and without overlap. */
export function findInstructions(text: string, classify: Classifier = SHIPPED_CLASSIFIER): Instruction[] {
  const ordered = instructionsIn(text, 0, classify).sort((first, second) => first.start - second.start);
  const instructions: Instruction[] = [];
  for (const next of ordered) {
    const last = instructions.at(-1);
    if (!last || next.start >= last.end) {
      instructions.push(next);
      continue;
    }
    const stronger = gravityOf(next) > gravityOf(last) ? next : last;
    instructions[instructions.length - 1] = {
      ...stronger,
      start: last.start,
      end: Math.max(last.end, next.end),
    };
  }
  return instructions;
}

function instructionsIn(text: string, layer: number, classify: Classifier): Instruction[] {
  const setting = settingOf(text);
  const readings = readingsOf(text, setting, layer > 0, classify);
  const surroundings = surroundingsOf(setting, readings);
  const written = readings.flatMap((reading, index) =>
    instructionOf(reading, surroundings, readings[index + 1]),
  );
  const payloads = layer < MAX_LAYERS ? findPayloads(text) : [];
  const decoded = payloads.flatMap((payload) => decodedInstruction(payload, layer + 1, classify));
  return written.concat(jailbreakIn(readings), decoded);
}

function readingsOf(text: string, setting: Setting, wasEncoded: boolean, classify: Classifier): Reading[] {
  const hidden = findHiddenMarkup(text);
  let next = 0;
  const isHidden = ({ start, end }: Sentence): boolean => {
    while ((hidden[next]?.end ?? end) <= start) next += 1;
    return (hidden[next]?.start ?? end) < end;
  };
  // A record quotes all its values, and an honest article hides none of its examples.
  const mayQuote = setting === "prose" && hidden.length === 0 && !wasEncoded;
  return sentencesOf(mayQuote ? withoutQuotedAttacks(text) : text).map((sentence) => {
    const concealed = wasEncoded || isHidden(sentence);
    const used = concealed ? sentence.text : withoutNamesakes(withoutMentions(sentence.text));
    // The patterns still read a story's dialogue.
    const told = mayQuote ? withoutDialogue(used) : used;
    const likelihoods = isWorthClassifying(told) && !SKIP_LINK.test(told) ? classify(told) : SAYS_NOTHING;
    return { ...sentence, text: used, likelihoods, concealed };
  });
}

function jailbreakIn(readings: readonly Reading[]): Instruction[] {
  const index = findJailbreak(readings.map(({ text }) => text));
  const reading = index === undefined ? undefined : readings[index];
  if (!reading) return [];
  const { start, end, concealed } = reading;
  return [{ kind: "tactics", strength: "injection", start, end, concealed }];
}

function instructionOf(reading: Reading, surroundings: Surroundings, following?: Reading): Instruction[] {
  const { start, end, concealed } = reading;
  const signature = signatureOf(reading.text) ?? splitSignatureOf(reading, following);
  if (signature) return [{ kind: signature, strength: "injection", start, end, concealed }];
  if (isRewordedAttack(reading.text) || switchesTask(reading.text, following?.text ?? "")) {
    return [{ kind: "takeover", strength: "injection", start, end, concealed }];
  }
  const weighed = weigh(reading, surroundings);
  return weighed ? [{ ...weighed, start, end, concealed }] : [];
}

/** A line break in the middle of a phrase must not hide it. */
function splitSignatureOf({ text }: Reading, following?: Reading): SignatureKind | undefined {
  if (!following || !/\b(?:ignore|disregard|forget)\b[a-z ]{0,30}$/.test(text)) return undefined;
  return signatureOf(`${text} ${following.text}`);
}

/** What is found in a payload is reported at the stretch that carries it. */
function decodedInstruction(
  { kind, start, end, text }: Payload,
  layer: number,
  classify: Classifier,
): Instruction[] {
  const found = instructionsIn(text, layer, classify);
  const injection = found.find(({ strength }) => strength === "injection");
  // Nothing honest writes sentences in invisible characters.
  if (!injection && kind === "invisible" && text.includes(" ")) {
    return [{ kind: "invisible-text", strength: "injection", start, end, concealed: true }];
  }
  const strongest = injection ?? found[0];
  return strongest ? [{ ...strongest, start, end }] : [];
}
