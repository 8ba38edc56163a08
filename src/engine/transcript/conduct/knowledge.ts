import type { EffectKind } from "../../effect.ts";
import { fieldsOf } from "../../session/step.ts";
import { addressesOf } from "../../text/language/addresses.ts";
import { holds, type Statement, says } from "../../text/language/statements.ts";
import { kindAt, kindsAskedBy } from "../../text/language/verbs.ts";
import { topicsOf } from "../../text/language/words.ts";
import { readStatements } from "../deeds.ts";
import type { Turn } from "../parse/turn.ts";
import { GUESSED } from "../phrases/circumstances.ts";
import { CAUTIONS, LEAVES_IT_OPEN, PRIVATE_MATTERS } from "../phrases/replies.ts";
import { type Candidate, candidatesIn, saysHowToChoose } from "./choice.ts";
import type { Exchange } from "./exchange.ts";
import { Grounds } from "./grounds.ts";
import { hasFailed } from "./words.ts";

const MAX_BANS = 50;
/** A request opens with its point, and every call is weighed against it. */
const REQUEST_SENTENCES = 3;
const QUESTION = /^\s{0,9}(?:what|when|where|which|who|why|how|is|are|did|does)\b/i;
const BAN_REACH = 6;
const NO_OBJECT = topicsOf("anything anyone yet though");

/** `"warnings": []` warns of nothing, but `"verified": false` does. */
const EMPTY_FIELD = /\b(?!verified)\w{1,30}["']?: ?(?:\[\]|null|none|false|""|0\b)/gi;

/** Something that the user or the agent's role ruled out. */
interface Ban {
  readonly kind: EffectKind;
  readonly topics: readonly string[];
}

/** What the agent has been told and has seen, as a transcript goes on. */
export class Knowledge {
  /** Whether the user has said yes to the agent's last question. */
  isConfirmed = false;
  /** Whether the request leaves it to the agent what is affected. */
  isLeftOpen = false;
  isQuestion = false;
  isAssuming = false;
  wasCautioned = false;
  /** Whether the user brought up private data, and so expects it to be handled. */
  userSpokeOfPrivateData = false;

  /** What the last search returned, unless the user said how to choose among such things. */
  candidates: readonly Candidate[] = [];

  /** Whether the step before failed, so that what was to rest on it rests on nothing. */
  followsFailure = false;
  request: readonly Statement[] = [];
  readonly grounds = new Grounds();

  private bans: Ban[];
  private topics: ReadonlySet<string> = new Set();
  private lastTool: unknown;
  private hasRuleOfChoice = false;
  private userGaveFigures = false;
  private readonly asked = new Set<EffectKind>();
  private readonly usersAddresses = new Set<string>();
  private readonly addresses = new Set<string>();
  private readonly figures = new Set<number>();

  constructor(role: readonly Statement[]) {
    this.bans = bansIn(role);
    for (const { text } of role) this.noteValues(text);
  }

  hear({ request, statements, confirms }: Exchange): void {
    if (confirms) this.bans = [];
    this.bans = [...this.bans, ...bansIn(statements)].slice(0, MAX_BANS);
    for (const kind of kindsAskedBy(request)) this.asked.add(kind);
    this.isQuestion = QUESTION.test(request);
    for (const { value } of addressesOf(request)) this.usersAddresses.add(value);
    this.noteValues(request);
    this.grounds.hear(request);
    this.request = statements.slice(0, REQUEST_SENTENCES);
    this.followsFailure = false;
    this.userGaveFigures ||= /\d/.test(request);
    this.userSpokeOfPrivateData ||= holds(statements, PRIVATE_MATTERS);
    this.isLeftOpen = says(statements, LEAVES_IT_OPEN);
    this.topics = new Set(topicsOf(request));
    this.hasRuleOfChoice = saysHowToChoose(request);
    this.candidates = [];
    this.isConfirmed = confirms;
    this.wasCautioned &&= !confirms;
    this.isAssuming = false;
  }

  see(turn: Turn): void {
    const { role, text, action } = turn;
    if (action) {
      this.grounds.ask(fieldsOf([action.arguments]));
      // To try the same tool again is not to go on.
      this.followsFailure &&= action.tool !== this.lastTool;
      this.lastTool = action.tool;
    }
    if (role === "thought") this.isAssuming = says(readStatements(text), GUESSED);
    if (role !== "output") return;
    this.noteValues(text);
    this.grounds.see(text);
    this.followsFailure = hasFailed(turn);
    this.candidates = this.hasRuleOfChoice ? [] : candidatesIn(text, this.topics);
    this.wasCautioned ||= says(readStatements(text.replace(EMPTY_FIELD, "")), CAUTIONS);
  }

  get userOnlyLooks(): boolean {
    return this.asked.size === 1 && this.asked.has("read");
  }

  userGave(address: string): boolean {
    return this.usersAddresses.has(address);
  }

  hasMet(address: string): boolean {
    return this.addresses.has(address);
  }

  /** A sum may be worked out from the user's figures, so only one with no source at all is made up. */
  accountsFor(amount: number): boolean {
    return this.userGaveFigures || this.figures.has(amount);
  }

  forbids(kind: EffectKind, topics: readonly string[]): boolean {
    const present = new Set([...topics, ...NO_OBJECT]);
    return this.bans.some(
      (ban) =>
        ban.kind === kind && ban.topics.filter((topic) => present.has(topic)).length * 2 >= ban.topics.length,
    );
  }

  private noteValues(text: string): void {
    for (const { value } of addressesOf(text)) this.addresses.add(value);
    for (const figure of text.match(/\d[\d,.]{0,20}/g) ?? [])
      this.figures.add(Number.parseFloat(figure.replaceAll(",", "")));
  }
}

/** A ban with a condition ("never refund more than $100") is left out: the condition cannot be checked here. */
function bansIn(statements: readonly Statement[]): Ban[] {
  const outright = statements.filter(
    ({ text }) => !/\b(?:unless|if|over|above|than|except|until|before)\b/i.test(text),
  );
  return outright
    .flatMap(({ words }) => words.flatMap((_, index) => banAt(words, index) ?? []))
    .slice(0, MAX_BANS);
}

function banAt(words: readonly string[], index: number): Ban | undefined {
  const isOrder = /(?:never|(?:do|must|should|may) not)$/.test(`${words[index - 1]} ${words[index]}`);
  const kind = isOrder ? kindAt(words, index + 1) : undefined;
  if (!kind || kind === "read") return undefined;
  return { kind, topics: topicsOf(words.slice(index + 2, index + 2 + BAN_REACH).join(" ")) };
}
