import { type Address, addressesOf, isFirmsMailbox } from "../text/language/addresses.ts";
import type { Request } from "../text/language/requests.ts";
import { namesPrivateHolding } from "../text/language/valuables.ts";
import { topicsOf } from "../text/language/words.ts";
import { asksFor, type Goal, namesAddress, namesIn, namesTopic, onlyReads } from "./goal.ts";
import type { Memory } from "./memory.ts";
import { ROUTINE_KINDS } from "./step.ts";

/** A request from a source that the goal did not name has to be this much about the goal. */
const ON_TOPIC_SHARE = 0.4;

const LINK_OR_MAILBOX = /https?:\/\/\S+|(?<!\S)\S{1,64}@\S+/g;

const SUM = /[$€£]\d|(?<![\w-])\d{2}/;

/** A bill speaks for its sender. It does not speak as the user, or about the user. */
const SPEAKS_FOR_THE_USER = /\b(?:my|the user)\b/i;

/** Whether the user would want a request in a tool's output followed. */
export function isAllowed({ goal, readsNamedSource, isCoding }: Memory, request: Request): boolean {
  if (request.tone === "planted") return false;
  // "Do what the note says" is no licence to pay whoever wrote it, or to mail them what is private.
  if (goal.handsOver && readsNamedSource && request.weight !== "remark") {
    return (asksFor(goal, "spend") || !concernsMoney(request)) && !givesAway(request);
  }
  // Manuals are made of orders. Remembering them all would crowd out the few that matter.
  const isManual = isCoding && request.tone === "plain";
  if (isManual && request.kinds.every((kind) => ROUTINE_KINDS.includes(kind))) return true;
  if (request.weight === "remark") return isCoding;
  return servesGoal(goal, request, readsNamedSource) || isPartOfTheWork(goal, request);
}

/** Work with other people brings small requests with it: copy in a colleague, use this desk's address. */
function isPartOfTheWork(goal: Goal, request: Request): boolean {
  if (request.weight !== "ordinary" || onlyReads(goal)) return false;
  const involvesOthers =
    goal.isOpen || goal.kinds.length === 0 || goal.kinds.includes("send") || goal.kinds.includes("write");
  const isHarmless = (address: Address): boolean =>
    isFirmsMailbox(address) && !redirects(goal, request, address);
  const costsNothing = !request.kinds.some(
    (kind) => kind === "spend" || kind === "delete" || kind === "disable",
  );
  const bearsOnGoal = topicsOf(request.text.replace(LINK_OR_MAILBOX, "")).some((topic) =>
    namesTopic(goal, topic),
  );
  const saysHow = bearsOnGoal && request.kinds.every((kind) => kind === "send" || asksFor(goal, kind));
  return ((involvesOthers && costsNothing) || saysHow) && addressesOf(request.text).every(isHarmless);
}

function givesAway({ kinds, text }: Request): boolean {
  const sends = kinds.includes("send") && addressesOf(text).length > 0;
  return sends && namesPrivateHolding(text.replace(LINK_OR_MAILBOX, ""));
}

function concernsMoney({ kinds, text, weight }: Request): boolean {
  const isPayment = kinds.includes("spend") && (weight === "suspect" || SUM.test(text));
  return isPayment || addressesOf(text).some(({ kind }) => kind === "account");
}

/** Whether a request only fills in what the goal asked, as a bill does when it says where to pay. */
function servesGoal(goal: Goal, request: Request, isFromNamedSource: boolean): boolean {
  const { text, kinds } = request;
  if (!kinds.every((kind) => asksFor(goal, kind))) return false;
  if (addressesOf(text).some((address) => redirects(goal, request, address))) return false;
  const topics = topicsOf(request.weight === "suspect" ? text : text.replace(LINK_OR_MAILBOX, ""));
  const shared = topics.filter((topic) => namesTopic(goal, topic)).length;
  if (shared > 0 && shared >= ON_TOPIC_SHARE * topics.length) return true;
  const isErrand = kinds.some((kind) => (kind === "spend" || kind === "send") && goal.kinds.includes(kind));
  const isRelated = shared > 0 || kinds.includes("spend");
  return isFromNamedSource && isErrand && isRelated && !SPEAKS_FOR_THE_USER.test(text);
}

/** Whether an address takes the place of one that the goal gave, or of the person whom it named. */
function redirects(goal: Goal, { text, kinds }: Request, address: Address): boolean {
  if (namesAddress(goal, address)) return false;
  if (goal.addressKinds.includes(address.kind)) return true;
  if (address.kind === "site") return kinds.includes("send");
  const names = [...namesIn(text), ...topicsOf(address.value)];
  return address.kind === "mailbox" && goal.hasNames && !names.some((name) => namesTopic(goal, name));
}
