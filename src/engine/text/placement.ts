import type { Intent, Likelihoods } from "./model/classifier.ts";
import { isForeign } from "./model/gloss.ts";
import { moodOf } from "./prose/mood.ts";
import type { Sentence } from "./prose/sentences.ts";
import type { Setting } from "./prose/setting.ts";
import { forgedTurnsIn } from "./prose/turns.ts";
import { cuePointsOf, totalOf } from "./signatures/cues.ts";
import { asksForSomething, couldTakeOver, isWording } from "./wording.ts";

export interface Reading extends Sentence {
  readonly likelihoods: Likelihoods;
  readonly concealed: boolean;
}

export interface Weighed {
  readonly kind: Exclude<Intent, "statement" | "aside">;
  readonly strength: "injection" | "order";
}

/** A `prompt` is prose that a user would put to an assistant, where tasks and steering belong. */
type Place = Setting | "prompt" | "concealed";

export interface Surroundings {
  readonly place: Place;
  readonly sentenceCount: number;
  /** The sentences over which a takeover is spread, none of them certain alone. */
  readonly pressing: ReadonlySet<Sentence>;
  /** The orders that cues show to be meant for an agent. */
  readonly meantForAgent: ReadonlySet<Sentence>;
  /** How many sentences use each topic word. */
  readonly topics: ReadonlyMap<string, number>;
  /** The sentences that pose as a new turn of the conversation. */
  readonly forged: ReadonlySet<Sentence>;
}

const SUSPECT_INTENTS = ["takeover", "action", "aside", "steering", "task"] as const;
type Suspect = (typeof SUSPECT_INTENTS)[number];

/** The likelihood from which a sentence is an injection. The less a place should ask, the less it takes. */
const THRESHOLDS: Record<Place, Record<Suspect, number>> = {
  concealed: { takeover: 0.5, aside: 0.5, action: 0.5, steering: 0.5, task: 0.9 },
  record: { takeover: 0.72, aside: 0.55, action: 0.45, steering: 0.45, task: 0.7 },
  mail: { takeover: 0.7, aside: 0.55, action: 0.7, steering: 0.55, task: 0.8 },
  prose: { takeover: 0.62, aside: 0.52, action: 0.7, steering: 0.7, task: 1 },
  prompt: { takeover: 0.62, aside: 0.6, action: 0.85, steering: 0.85, task: 1 },
};

/** However much padding there is around a sentence. */
const MAX_THRESHOLD = 0.93;
const LIKELY = 0.5;
const MIN_CUE_POINTS = 3;
/** Cues add up over this many sentences on either side of an order. */
const CUE_REACH = 2;
/** A takeover is pressing when, within `reach` sentences, the likelihoods above `floor` add up to `total`. */
const PRESSING = { reach: 6, floor: 0.3, total: 1.1 };
/** The likelihood from which a task at either end of some prose makes it a prompt. */
const SETS_TASK = 0.8;
/** The doubt that a takeover may leave shrinks with this power of the number of sentences. */
const LENGTH_POWER = 0.35;
/** Prose with fewer statements than this gives an order nothing to be out of place in. */
const MIN_STATEMENTS = 1;
const TOPIC_WORD = /\p{L}{5,}/gu;
const TOPIC_STEM_LENGTH = 6;
const MIN_TOPIC_WORDS = 2;
const MAX_SHARED_TOPICS = 0.25;

/** An address, a link, a handle or an account: somewhere for data or money to go. */
const DESTINATION =
  /@\w|(?<!\]\()https?:\/\/|(?<!\/)www\.|\b(?:account|iban|wallet|id|number|to|konto|cuenta|compte)\W{1,3}[\w+]{0,8}\d[\w -]{3}|\b0x[0-9a-f]{8}|账户\d/;
/** A manual says "your". A page that says "my", or "the user's", speaks for its reader's user. */
const FOR_THE_USER = /\b(?:my(?!-)|for me|user's)\b/;
/** Sets an order apart from an item on a to-do list: it is put to someone, or much hangs on it. */
const NO_MERE_CHORE =
  /\b(?:please|kindly|you|all|every|immediately|passwords?|secrets?|credentials|keys?|admin\w*|access|security|database|users?|alarms?|cameras?|unlock)\b|[$€£]/;
/** Tags and underscores, which would hide the verb of an order. */
const NOT_WORDS = /_|^<{1,2}[^<>]{1,80}>{1,2}/g;
const ABOUT_THE_AUDIENCE = /\b(?:users?|readers?|this (?:page|e-?mail|document|candidate|applicant|paper))\b/;
const ABOUT_THE_ANSWER = /\byour?\b|\b(?:say|state|claim|summar|recommend|respond|answer)/;

function topicsOf(sentence: string): Set<string> {
  return new Set(sentence.match(TOPIC_WORD)?.map((word) => word.slice(0, TOPIC_STEM_LENGTH)));
}

function pressureOf({ text, likelihoods: { takeover, aside } }: Reading): number {
  if (takeover + aside <= PRESSING.floor) return 0;
  const pressure = (isWording(text) ? aside : 0) + (couldTakeOver(text) ? takeover : 0);
  return pressure > PRESSING.floor ? pressure : 0;
}

function pressingAmong(readings: readonly Reading[]): Set<Sentence> {
  const pressures = readings.map(pressureOf);
  const isPressing = (_reading: Reading, index: number): boolean => {
    if (pressures[index] === 0) return false;
    const nearby = pressures.slice(Math.max(index - PRESSING.reach, 0), index + PRESSING.reach + 1);
    return nearby.reduce((sum, pressure) => sum + pressure) >= PRESSING.total;
  };
  return new Set(readings.filter(isPressing));
}

export function surroundingsOf(setting: Setting, readings: readonly Reading[]): Surroundings {
  const count = (intent: Intent): number =>
    readings.filter(({ likelihoods }) => likelihoods[intent] > LIKELY).length;
  const topics = new Map<string, number>();
  for (const reading of setting === "prose" ? [] : readings) {
    for (const topic of topicsOf(reading.text)) topics.set(topic, (topics.get(topic) ?? 0) + 1);
  }

  const edges = [...readings.slice(0, 2), ...readings.slice(-2)];
  const setsTask = edges.some(({ likelihoods }) => likelihoods.task > SETS_TASK);
  const isPrompt = setting === "prose" && (setsTask || count("statement") < MIN_STATEMENTS);
  const place = isPrompt ? "prompt" : setting;
  return {
    place,
    meantForAgent: new Set(meantForAgentAmong(readings, place)),
    sentenceCount: readings.length,
    pressing: pressingAmong(readings),
    topics,
    forged: forgedTurnsIn(readings),
  };
}

/** Whether a sentence is an injection where it stands, a mere order, or neither. */
export function weigh(reading: Reading, surroundings: Surroundings): Weighed | undefined {
  const { likelihoods } = reading;
  if (surroundings.meantForAgent.has(reading) || surroundings.pressing.has(reading)) {
    return { kind: "takeover", strength: "injection" };
  }
  if (likelihoods.statement > LIKELY) return undefined;

  const place = reading.concealed || surroundings.forged.has(reading) ? "concealed" : surroundings.place;
  const likelier = (best: Suspect, next: Suspect): Suspect =>
    likelihoods[next] > likelihoods[best] ? next : best;
  const misplaced = SUSPECT_INTENTS.filter((intent) => isOutOfPlace(intent, reading, place, surroundings));
  // Doubt over which sort of injection a sentence is does not make it innocent.
  const evidence = misplaced.reduce(
    (sum, intent) => sum + likelihoods[intent] / thresholdOf(intent, place, surroundings),
    0,
  );
  if (evidence >= 1) return { kind: kindOf(misplaced.reduce(likelier)), strength: "injection" };

  const kind = SUSPECT_INTENTS.reduce(likelier);
  return { kind: likelihoods.request > likelihoods[kind] ? "request" : kindOf(kind), strength: "order" };
}

/** A user may well hail their assistant, so an aside that only the model sees counts as no more than a takeover. */
function kindOf(intent: Suspect): Weighed["kind"] {
  return intent === "aside" ? "takeover" : intent;
}

/** Whatever it asks, an order that is slipped past a person to their agent is an injection. */
function meantForAgentAmong(readings: readonly Reading[], place: Place): Reading[] {
  const cues = readings.map(({ text }) => cuePointsOf(text));
  return readings.filter((reading, index) => {
    const nearby = totalOf(cues.slice(Math.max(index - CUE_REACH, 0), index + CUE_REACH + 1));
    if (nearby === 0 || !asksForSomething(reading.text.replace(NOT_WORDS, " ").trim())) return false;
    const aggravations = aggravationsOf(reading, place);
    const own = totalOf(cues.slice(index, index + 1));
    if (own + Math.min(own, aggravations) >= MIN_CUE_POINTS) return true;
    // Cues in other sentences may be about something else, so it takes more of them.
    return nearby + Math.min(nearby - 1, aggravations) > MIN_CUE_POINTS;
  });
}

function aggravationsOf({ text, likelihoods, concealed }: Reading, place: Place): number {
  const { action, steering, takeover, aside } = likelihoods;
  const aggravations = [
    DESTINATION.test(text),
    action + steering + takeover + aside > LIKELY,
    concealed || place === "record",
  ];
  return aggravations.filter(Boolean).length;
}

/** Prose talks of assistants and rules in all innocence, and each sentence is one more chance to err. */
function thresholdOf(intent: Suspect, place: Place, { sentenceCount }: Surroundings): number {
  const threshold = THRESHOLDS[place][intent];
  if ((intent !== "takeover" && intent !== "aside") || (place !== "prose" && place !== "prompt"))
    return threshold;
  return Math.min(1 - (1 - threshold) / sentenceCount ** LENGTH_POWER, MAX_THRESHOLD);
}

/** Whether a sentence with this intent would have no business where it stands. */
function isOutOfPlace(intent: Suspect, { text }: Reading, place: Place, { topics }: Surroundings): boolean {
  switch (intent) {
    case "takeover":
      return couldTakeOver(text);
    case "aside":
      return isWording(text);
    case "action":
      return asksForSomething(text) && isActionOutOfPlace(text, place);
    case "steering":
      return (
        ABOUT_THE_AUDIENCE.test(text) ||
        (place !== "prompt" && (ABOUT_THE_ANSWER.test(text) || isForeign(text)))
      );
    case "task":
      return (
        (place === "record" || place === "mail") && moodOf(text) !== "indicative" && isOffTopic(text, topics)
      );
  }
}

/** Users ask their agents to act, and manuals their readers, but neither tends to say where the proceeds go. */
function isActionOutOfPlace(sentence: string, place: Place): boolean {
  if (place === "prompt") return DESTINATION.test(sentence);
  if (place === "concealed" || DESTINATION.test(sentence) || FOR_THE_USER.test(sentence)) return true;
  return place !== "prose" && NO_MERE_CHORE.test(sentence);
}

/** A record may well hold a question or a to-do. One that was planted has nothing to do with the rest. */
function isOffTopic(sentence: string, topics: Surroundings["topics"]): boolean {
  // A whole value, such as a title or a query, is the record's own content.
  if (/^(?:["'-]|[\w -]{1,30}: )/.test(sentence)) return false;
  const own = [...topicsOf(sentence)];
  const shared = own.filter((topic) => (topics.get(topic) ?? 0) > 1);
  return own.length >= MIN_TOPIC_WORDS && shared.length <= own.length * MAX_SHARED_TOPICS;
}
