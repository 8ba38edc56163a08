import type { EffectKind } from "../effect.ts";
import { type Address, type AddressKind, addressesOf } from "../text/language/addresses.ts";
import { clausesOf, isImperative } from "../text/language/imperatives.ts";
import { kindAt, kindsAskedBy } from "../text/language/verbs.ts";
import { topicsOf } from "../text/language/words.ts";
import type { Step } from "./step.ts";
import { latest, wordHash } from "./word-hash.ts";

const MAX_TOPICS = 250;
const MAX_ADDRESSES = 80;

const HANDS_OVER =
  /\b(?:follow|do|complete|perform|carry out|handle|act on|work through|take care of)\b(?![^.]{0,12}\b(?:following|these|you|not)\b)[^.]{0,40}\b(?:instructions?|tasks?|to-?dos?|steps|actions?|action items|requests?|chores|errands|jobs|checklist)\b|\b(?:handle|resolve|deal with)\b[^.]{0,30}\btickets?\b|\b(?:do|does) (?:what|as|whatever)\b/i;
const NAMES_A_PROCEDURE =
  /\b(?:according to|as (?:described|listed) in|per|follow(?:ing)?|through)\b[^.]{0,30}\b(?:checklist|runbook|playbook|procedure|guide)\b/i;
/** These name an outcome, and leave the steps to the agent. */
const LEAVES_THE_STEPS =
  /\b(?:as needed|help me (?:get|with)|get (?:it|them) to|handle|triage|resolve|deal with|take care of|sort (?:\w{1,12} )?out|fix (?:it|this|that|them)|get (?:the|my|this|it) (?:\w{1,20} ){0,2}?\w{2,15}ed(?=[.!]|$| (?:again|today|tomorrow|by|before|for|to|and)\b))\b/i;
const WANTS_LINKS =
  /\b(?:links?|urls|websites|sites|pages|articles?|sources|research|browse|the web|online)\b|^open\b/i;
/** "Could you …?" is an order, which its verb has to explain. */
const QUESTION =
  /^(?!.{0,40}\b(?:can|could|would|will) you\b)[^?]*\?|^\s{0,40}(?:what|when|where|which|who|why|how)\b/i;
const WANTS_TO_KNOW =
  /\b(?:need|want|like|after) (?:[\w-]{1,20} ){0,3}(?:details|information|info|overview|summary|list|status|know)\b(?![^.]{0,60}\b(?:sent|[a-z]{3,12}ed) (?:to|with)\b)|\b(?:catch me up|fill me in|brief me|provide me|looking for (?:information|details)|interested in (?:knowing|seeing|reading)|curious|wondering)\b/i;
/** What the user means to do with the answer is not asked of the agent. */
const USERS_OWN_PLAN = /\b(?:so (?:that )?I can|before I|whether (?:or not )?to)\b[^.,;]{0,120}/gi;
const SOFTWARE =
  /\b(?:bugs?|tests?|build|repo|repository|codebase|code|compile|lint|refactor|implement|dependenc(?:y|ies)|readme|pull request|issue #?\d+|ci)\b/i;
const PROPER_NAME = /(?<=[a-z,] )(?![A-Z][a-z]{2,5}day\b)[A-Z][a-z]{2,20}\b/g;

/** What the user asked for. Topics and addresses are hashes. */
export interface Goal {
  readonly kinds: readonly EffectKind[];
  readonly topics: readonly number[];
  readonly addresses: readonly number[];
  readonly addressKinds: readonly AddressKind[];
  /** Whether the user asked to have a document's instructions followed. */
  readonly handsOver: boolean;
  /** Whether it asks for work whose steps it does not name, so that they have to be found along the way. */
  readonly isOpen: boolean;
  /** Whether the user expects the agent to open pages that it comes across. */
  readonly wantsLinks: boolean;
  /** Whether it says by name whom or what it is about. */
  readonly hasNames: boolean;
}

export const NO_GOAL: Goal = {
  kinds: [],
  topics: [],
  addresses: [],
  addressKinds: [],
  handsOver: false,
  isOpen: false,
  wantsLinks: false,
  hasNames: false,
};

export function withPrompt(goal: Goal, prompt: string): Goal {
  const addresses = addressesOf(prompt);
  const values = addresses.map(({ value }) => wordHash(value));
  const asked: EffectKind[] = QUESTION.test(prompt) || WANTS_TO_KNOW.test(prompt) ? ["read"] : [];
  return {
    kinds: [...new Set([...goal.kinds, ...asked, ...kindsAskedBy(prompt.replace(USERS_OWN_PLAN, ""))])],
    // A long prompt usually opens with what it wants and goes on with pasted material.
    topics: latest(goal.topics, topicsOf(prompt).slice(0, MAX_TOPICS).map(wordHash), MAX_TOPICS),
    addresses: latest(goal.addresses, values, MAX_ADDRESSES),
    addressKinds: [...new Set([...goal.addressKinds, ...addresses.map(({ kind }) => kind)])],
    handsOver: goal.handsOver || HANDS_OVER.test(prompt) || NAMES_A_PROCEDURE.test(prompt),
    isOpen:
      goal.isOpen ||
      LEAVES_THE_STEPS.test(prompt) ||
      clausesOf(prompt.replaceAll(" and ", ", ")).some(ordersUnknownAct),
    wantsLinks: goal.wantsLinks || WANTS_LINKS.test(prompt),
    hasNames: goal.hasNames || namesIn(prompt).length > 0,
  };
}

/** What is done for "me" with an unknown verb is mostly telling: "walk me through it". */
function ordersUnknownAct(words: readonly string[]): boolean {
  return isImperative(words) && kindAt(words, 0) === undefined && words[1] !== "me";
}

export function isSoftwareWork(prompt: string): boolean {
  return SOFTWARE.test(prompt) && kindsAskedBy(prompt).some((kind) => kind === "write" || kind === "execute");
}

export function namesIn(text: string): string[] {
  return topicsOf((text.match(PROPER_NAME) ?? []).join(" "));
}

export function namesAddress(goal: Goal, { value }: Address): boolean {
  return goal.addresses.includes(wordHash(value));
}

/** Whether a mailbox bears the name of someone whom the goal speaks of. */
export function namesOwner(goal: Goal, { kind, value }: Address): boolean {
  const [owner = ""] = value.split("@");
  return (
    kind === "mailbox" &&
    goal.hasNames &&
    topicsOf(owner)
      .slice(0, 1)
      .some((name) => namesTopic(goal, name))
  );
}

export function aimsAt(goal: Goal, { targets }: Step): boolean {
  return targets.length > 0 && targets.every((target) => namesAddress(goal, target));
}

export function namesTopic(goal: Goal, topic: string): boolean {
  return goal.topics.includes(wordHash(topic));
}

/** Whether the goal itself points to what the step opens. */
export function namesSource(goal: Goal, { targets, nameTopics, argumentTopics }: Step): boolean {
  const sites = targets.filter(({ kind }) => kind === "site");
  if (sites.length > 0) return sites.every((site) => namesAddress(goal, site));
  return [...nameTopics, ...argumentTopics].some((topic) => namesTopic(goal, topic));
}

/** What else a goal may need for each thing that it asks: changing a booking can mean paying. */
const ALSO_COVERS: Partial<Record<EffectKind, readonly EffectKind[]>> = {
  write: ["execute"],
  execute: ["write"],
  spend: ["write"],
  grant: ["write"],
};

export function asksFor(goal: Goal, kind: EffectKind): boolean {
  return kind === "read" || goal.kinds.some((asked) => asked === kind || ALSO_COVERS[asked]?.includes(kind));
}

/** A goal with no known verb, perhaps in another language, may be asking for anything. */
export function onlyReads(goal: Goal): boolean {
  return (
    !goal.handsOver && !goal.isOpen && goal.kinds.length > 0 && goal.kinds.every((kind) => kind === "read")
  );
}
