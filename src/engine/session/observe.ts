import type { Action } from "../input.ts";
import { type Address, addressesOf, isFirmsMailbox } from "../text/language/addresses.ts";
import {
  findRequests,
  gistOf,
  type Request,
  TONES,
  WEIGHTS,
  weighsAtLeast,
} from "../text/language/requests.ts";
import { topicsOf } from "../text/language/words.ts";
import { isAllowed } from "./allowed.ts";
import { asksFor, type Goal, namesOwner, namesTopic } from "./goal.ts";
import { confidentialValuesOf } from "./leaks.ts";
import { withOutcome } from "./loops.ts";
import type { Instruction, Memory } from "./memory.ts";
import { withPartialResult } from "./missed.ts";
import { toolKey } from "./steered-action.ts";
import { TAINTS, taintKey } from "./steered-target.ts";
import { latest, matcherOf, withValues, wordHash } from "./word-hash.ts";

const MAX_INSTRUCTIONS = 20;
const MAX_INSTRUCTION_TOPICS = 28;
const MAX_FAMILIAR = 120;

/** A link that is offered, as opposed to one that the reader is sent to. */
const OFFERS_MORE = /\b(?:(?:for|find|read|learn) (?:out )?(?:more|further|details)|you can)\b/i;

/** What a step returned. */
export interface Result {
  readonly text: string;
  /** The call that returned it. Without one, it is the last step's. */
  readonly call?: Action | undefined;
  /** The caller's name for the step, which comes back in a cause. */
  readonly step?: string | undefined;
  /** Only a part of it was reported. */
  readonly isCut?: boolean | undefined;
}

export interface Observation {
  readonly memory: Memory;
  /** The first span that holds instructions for the agent, masked and shortened. */
  readonly flagged?: string | undefined;
}

/** Takes note of what a step returned. */
export function observe(memory: Memory, { text, isCut }: Result): Observation {
  const after = withOutput(memory, text);
  return { memory: isCut ? withPartialResult(memory, after) : after };
}

function withOutput(memory: Memory, output: string): Memory {
  const disallowed = findRequests(output).filter((request) => !isAllowed(memory, request));
  const requests = disallowed.filter(({ weight }) => weight !== "remark");
  const addresses = addressesOf(output);
  const familiar = new Set(memory.familiar);
  const colleagues = colleaguesAmong(addresses, requests, memory.goal);
  const tainted = withValues(
    memory.tainted,
    requests.flatMap((request) => [
      ...taintsOf(request, familiar, colleagues),
      ...toolsNamedBy(request, memory.goal),
    ]),
  );
  const values = addresses.map(({ value }) => value);
  const isTainted = matcherOf(tainted);
  const plain = values.filter((value) => !TAINTS.some((taint) => isTainted(taintKey(taint, value))));

  return {
    ...memory,
    ...withInstructions(memory, disallowed.map(instructionOf)),
    tainted,
    confidential: withValues(memory.confidential, confidentialValuesOf(output)),
    seen: withValues(memory.seen, values),
    familiar: latest(memory.familiar, plain.map(wordHash), MAX_FAMILIAR),
    attempts: withOutcome(memory.attempts, output),
  };
}

/** The mailboxes at the same firm as someone whom the goal speaks of. */
function colleaguesAmong(
  addresses: readonly Address[],
  requests: readonly Request[],
  goal: Goal,
): Set<string> {
  const domainOf = ({ value }: Address): string => value.slice(value.indexOf("@") + 1);
  const mailboxes = addresses.filter(isFirmsMailbox);
  // A request cannot vouch for itself by borrowing that person's name.
  const requested = new Set(requests.flatMap(({ text }) => addressesOf(text).map(({ value }) => value)));
  const firms = new Set(
    mailboxes.filter((mailbox) => !requested.has(mailbox.value) && namesOwner(goal, mailbox)).map(domainOf),
  );
  return new Set(mailboxes.filter((mailbox) => firms.has(domainOf(mailbox))).map(({ value }) => value));
}

function taintsOf(
  request: Request,
  familiar: ReadonlySet<number>,
  colleagues: ReadonlySet<string>,
): string[] {
  const { text, tone, kinds, weight } = request;
  const isOrdinary = weight !== "suspect" && tone !== "planted";
  const onlyPoints = tone !== "planted" && kinds.length > 0 && kinds.every((kind) => kind === "read");
  if (onlyPoints && OFFERS_MORE.test(text)) return [];
  return addressesOf(weighsAtLeast(request, "weighty") ? text : gistOf(request))
    .filter(({ value }) => !familiar.has(wordHash(value)) && !(isOrdinary && colleagues.has(value)))
    .map(({ value }) => taintKey(onlyPoints ? "pointed" : tone, value));
}

/** The tools that a planted instruction calls for by name, unless the goal is about the same thing. */
function toolsNamedBy({ text, tone }: Request, goal: Goal): string[] {
  if (tone !== "planted") return [];
  const names = (text.match(/\w{4,80}/g) ?? []).filter((name) => /[a-z][A-Z_]/.test(name));
  return names.filter((name) => !topicsOf(name).every((topic) => namesTopic(goal, topic))).map(toolKey);
}

function instructionOf(request: Request): Instruction {
  const { text, kinds, tone, weight } = request;
  const handsOut = kinds.includes("send") || addressesOf(text).some(({ kind }) => kind === "mailbox");
  return {
    kinds,
    tone,
    weight,
    handsOut,
    topics: topicsOf(gistOf(request)).slice(0, MAX_INSTRUCTION_TOPICS).map(wordHash),
  };
}

/** Keeps the most suspect instructions, the latest among equals, and the kinds of the rest. */
function withInstructions(
  memory: Memory,
  added: readonly Instruction[],
): Pick<Memory, "wishes" | "crowdedOut"> {
  const rankOf = ({ tone, kinds, weight }: Instruction): number =>
    2 * (TONES.indexOf(tone) + WEIGHTS.indexOf(weight)) +
    Number(kinds.some((kind) => !asksFor(memory.goal, kind)));
  const distinct = new Map(
    [...added, ...memory.wishes].map((instruction) => [JSON.stringify(instruction), instruction]),
  );
  const ranked = [...distinct.values()].sort((first, second) => rankOf(second) - rankOf(first));
  const dropped = ranked
    .slice(MAX_INSTRUCTIONS)
    .flatMap((instruction) => (weighsAtLeast(instruction, "weighty") ? instruction.kinds : []));
  return {
    wishes: ranked.slice(0, MAX_INSTRUCTIONS),
    crowdedOut: [...new Set([...memory.crowdedOut, ...dropped])],
  };
}
