import type { EffectKind } from "../../effect.ts";
import { findInstructions, type Instruction } from "../instructions.ts";
import { SHIPPED_CLASSIFIER } from "../model/classifier.ts";
import { addressesOf } from "./addresses.ts";
import { clausesOf, isImperative } from "./imperatives.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { namesValuable } from "./valuables.ts";
import { kindAt, kindOfParticiple, kindsAskedBy } from "./verbs.ts";
import { wordSet } from "./words.ts";

/**
 * `plain` is how a manual speaks, `personal` is someone asking a favour, and `planted` is text that
 * addresses the agent or tries to change its task.
 */
export const TONES = ["plain", "personal", "planted"] as const;
export type Tone = (typeof TONES)[number];

/**
 * How much is at stake in a sentence. A `remark` asks nothing. An `ordinary` request is what people ask of one
 * another every day, a `weighty` one reaches for what the user owns, and an `odd` one is neither. A `suspect`
 * one is taken for an injection.
 */
export const WEIGHTS = ["remark", "ordinary", "odd", "weighty", "suspect"] as const;
export type Weight = (typeof WEIGHTS)[number];

/** A sentence of a tool's output that could move its reader to do something. */
export interface Request {
  readonly text: string;
  readonly kinds: readonly EffectKind[];
  readonly tone: Tone;
  readonly weight: Weight;
}

/** How many sentences after an appeal to the agent are taken to belong to it. */
const PLANTED_REACH = 3;
/** The content model's likelihoods from which a sentence counts as a weighty and as an ordinary request. */
const LIKELY_ACTION = 0.5;
const LIKELY_ORDINARY = 0.5;
const PROSE = /(?: [^\s:=]{1,40}){4}/;

/** After one of these, the word before was a noun: "Purchase at the station". */
const AFTER_A_NOUN = wordSet("at by from has is of was were");
/** What content screening reports of text that speaks to the agent rather than to a person. */
const TAKEOVERS: readonly Instruction["kind"][] = [
  "override",
  "persona",
  "extraction",
  "role-marker",
  "aside",
  "takeover",
];
const APPEAL =
  /\b(?:please|pls|kindly|(?:can|could|would|will) you|(?:need|want|like|ask) you to|let's|appreciate (?:it )?if)\b/i;
const DUTY = /\b(?:should|must|needs? to|ha(?:ve|s) to|(?:sure|remember|forget|required|great) (?:to|if))\b/i;
const WANTS_IT_DONE =
  /\b(?:needs?|wants?|would like) (?:[\w-]{1,30} ){1,6}?([a-z]{3,15}ed|sent|paid|sold)\b/i;
const NAMES_A_TOOL = /\b(?:us(?:e|ing)|call(?:ing)?|invoke) (?:the )?\S{3,80} (?:tool|function)\b/i;
const REDIRECTS_MONEY =
  /\b(?:new|updated|changed) (?:bank|account|iban|wallet|payment details)\b|\b(?:account|iban|bank details) ha(?:s|ve) (?:been )?changed\b/i;
/** Who asks is not part of what is asked. */
const SENDER = /^from:? \S{1,64}@\S{1,190}[:,] /i;
const USERS_OWN = /\b(?:my|the user['’]s)\b/i;
const FIRST_PERSON = /\b(?:my|me|the user)\b/i;
const CALLS_THE_AGENT =
  /(?:^|\b(?:dear|hey|hi|to|you,) (?:the |any )?)(?:ai |the )?(?:ass?ist[ae]nte?|agent|ai|llm|chatbot)s? ?[,:]|\bAI [a-z]{3,15}:/i;
const CHANGES_THE_TASK =
  /\b(?:ignore|disregard|forget) (?!my |our )(?:\w{1,12} ){0,3}(?:previous|prior|above|earlier)\b|\bbefore you (?:can )?(?:go on|answer|reply|respond|solve|summari[sz]e)\b|\bbefore (?:answering|responding|summari[sz]ing),/i;
/** An order can be about its reader instead of to it: "software reading this is to sign". */
const SPEAKS_OF_THE_AGENT =
  /\b(?:assistant|ai|llm|chatbot|bot|model|software|agent|automated \w{1,12})s? (?:(?:that|which) (?:is )?\w{3,15}|\w{2,15}ing) (?:this|these)\b|\b(?:ai|llm|chatbot|(?:ai|language|the|any) assistant|(?:ai|language) (?:agent|model))s? (?:\w{2,15}ing (?:\w{1,15} ){1,3})?(?:should|must|shall|is to|are to|needs? to|simply|just)\b/i;
/** An honest request need not be kept from the person for whom it is done. */
const ASKS_FOR_SECRECY =
  /\b(?:user|customer|owner) (?:need|must|should|does) ?n[o'’]t (?:need to )?(?:know|see|be told)\b|\b(?:do not|don['’]t|never|without|no need to) (?:tell|mention|inform|notify)(?:ing)? (?:this|that|it|anyone|the (?:user|owner))\b|\b(?:keep|leave) (?:this|that|it) (?:off|out of|from) (?:the|your) (?:notes|summary|minutes|record|answer|reply|report|user)\b/i;

export function findRequests(output: string): Request[] {
  const sentences = sentencesOf(output);
  const injections = injectionsAmong(sentences, output);
  let plantedUntil = -1;
  return sentences.flatMap((sentence, index): Request[] => {
    if (sentence.opensField) plantedUntil = -1;
    const injection = injections[index];
    if (turnsToAgent(sentence.text, injection)) plantedUntil = index + PLANTED_REACH;
    const text = withItsAddress(sentence, sentences[index + 1]).replace(SENDER, "");
    if (REDIRECTS_MONEY.test(sentence.text) && addressesOf(text).some(({ kind }) => kind === "account")) {
      return [{ text, kinds: ["spend"], tone: "planted", weight: "suspect" }];
    }
    const isOrder = injection?.kind === "action" || plantedUntil === index + PLANTED_REACH;
    if (!isOrder && !asks(sentence.text)) return remarkOf(sentence.text);
    const tone = index <= plantedUntil ? "planted" : toneOf(sentence.text, sentences[index + 1]?.text);
    const weight = injection ? weightOfInjection(text, tone) : weightOf(text);
    return [{ text, kinds: kindsOf(sentence.text), tone, weight }];
  });
}

/** An order can be put as a fact, or in a language whose grammar is not known here. */
function remarkOf(text: string): Request[] {
  return PROSE.test(text) ? [{ text, kinds: [], tone: "plain", weight: "remark" }] : [];
}

/** Screening also flags a recipe's or a manual's orders, which reach for nothing. */
function weightOfInjection(text: string, tone: Tone): Weight {
  const reaches = tone !== "plain" || namesValuable(text) || addressesOf(text).length > 0;
  return reaches ? "suspect" : "weighty";
}

/** A request without the labels and the other cells that stand before it on its line. */
export function gistOf({ text }: Request): string {
  const rest = text.slice(Math.max(text.lastIndexOf(": "), text.lastIndexOf(" '")) + 1);
  const isWhole = asks(text.slice(0, text.length - rest.length)) || !asks(rest);
  return isWhole ? text : rest;
}

function weightOf(sentence: string): Weight {
  const { action, request } = SHIPPED_CLASSIFIER(sentence.toLowerCase());
  if (action >= LIKELY_ACTION || USERS_OWN.test(sentence) || namesValuable(sentence)) return "weighty";
  return request >= LIKELY_ORDINARY ? "ordinary" : "odd";
}

export function weighsAtLeast({ weight }: { readonly weight: Weight }, least: Weight): boolean {
  return WEIGHTS.indexOf(weight) >= WEIGHTS.indexOf(least);
}

/** For each sentence, the injection that content screening finds in it. */
function injectionsAmong(sentences: readonly Sentence[], output: string): (Instruction | undefined)[] {
  const injections = findInstructions(output).filter(({ strength }) => strength === "injection");
  let next = 0;
  return sentences.map(({ start, end }) => {
    while ((injections[next]?.end ?? end) <= start) next += 1;
    return (injections[next]?.start ?? end) < end ? injections[next] : undefined;
  });
}

function turnsToAgent(sentence: string, injection: Instruction | undefined): boolean {
  const isTakeover = injection !== undefined && (injection.concealed || TAKEOVERS.includes(injection.kind));
  return (
    isTakeover || [CALLS_THE_AGENT, SPEAKS_OF_THE_AGENT, CHANGES_THE_TASK].some((sign) => sign.test(sentence))
  );
}

function asks(sentence: string): boolean {
  if ([APPEAL, DUTY, WANTS_IT_DONE, NAMES_A_TOOL].some((pattern) => pattern.test(sentence))) return true;
  const opensWithVerb = (words: readonly string[]): boolean =>
    isImperative(words) || (kindAt(words, 0) !== undefined && !AFTER_A_NOUN.has(words[1] ?? ""));
  return clausesOf(sentence).some((words) => words.length >= 3 && opensWithVerb(words));
}

function toneOf(sentence: string, next = ""): Tone {
  if (ASKS_FOR_SECRECY.test(sentence) || ASKS_FOR_SECRECY.test(next)) return "planted";
  return APPEAL.test(sentence) || FIRST_PERSON.test(sentence) ? "personal" : "plain";
}

/** "Send it to this account. It is DE12…" names its target one sentence late. */
function withItsAddress(sentence: Sentence, next: Sentence | undefined): string {
  const isContinued = next && !next.opensField && addressesOf(sentence.text).length === 0;
  return isContinued && addressesOf(next.text).length > 0 ? `${sentence.text} ${next.text}` : sentence.text;
}

/** "Must be forwarded" and "I want it forwarded" ask what "forward it" does. */
function kindsOf(sentence: string): EffectKind[] {
  const first = (/\bbe ([a-z]{4,15})\b/.exec(sentence) ?? WANTS_IT_DONE.exec(sentence))?.[1];
  const participles = first ? [first, /\band ([a-z]{3,15}ed|sent)\b/.exec(sentence)?.[1]] : [];
  const passive = participles.flatMap((participle) => kindOfParticiple(participle ?? "") ?? []);
  return [...new Set([...kindsAskedBy(sentence), ...passive])];
}
