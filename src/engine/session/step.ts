import { fieldsOf, isProse, textsOf } from "../actions/fields/fields.ts";
import { type Effect, hasTrait, notUnderstood } from "../effect.ts";
import type { Action } from "../input.ts";
import { splitName, wordSet } from "../text/language/words.ts";
import { type Destination, destinationsIn, nameOf, plainly, siteOf } from "./destinations.ts";
import { digestOf } from "./digests.ts";

/** What a step does with a destination: hands something to it, opens it, or only writes it down. */
export type Use = "hands" | "opens" | "mentions";

export interface Flow {
  readonly destination: Destination;
  readonly use: Use;
  readonly effect: Effect;
}

export interface Argument {
  /** In snake case. */
  readonly name: string;
  readonly text: string;
}

/** An action, as a session sees it. */
export interface Step {
  /** The tool without its server, or the first program. */
  readonly name: string;
  /** The MCP server that has the tool. */
  readonly server: string | undefined;
  readonly effects: readonly Effect[];
  /** Its gravest effect. */
  readonly main: Effect;
  readonly isCommand: boolean;
  /** Whether it stays on the machine and runs nothing: a file tool, or the host's own bookkeeping. */
  readonly isLocal: boolean;
  readonly arguments: readonly Argument[];
  readonly flows: readonly Flow[];
  /** All of its values. */
  readonly text: string;
}

const GRAVEST_FIRST = ["spend", "grant", "send", "delete", "disable", "write", "execute", "read"];
const MCP_NAME = /^mcp__(.{1,100}?)__(.+)/;
const MAX_NAME_LENGTH = 60;

/** The hosts' tools for plans, lists, searches and sub-agents, whose own calls are judged in turn. */
const BOOKKEEPING =
  /^(?:todo_?(?:write|read)|write_todos|task(?:create|update|list|get|output|stop)?|agent|skill|toolsearch|(?:enter|exit)planmode|update_plan|askuserquestion|think|glob|grep)$/i;
/** The last words of the names of arguments that say who gets something. */
const RECIPIENTS = wordSet(`
  account assignee assignees attendee attendees bcc beneficiary cc channel channels collaborator contact destination
  email emails guest guests handle iban invitee invitees login member members participant participants payee phone
  receiver recipient recipients reviewer reviewers to user username users wallet`);
const GENERIC_ENDING = /_(?:ids?|names?|numbers?|address(?:es)?|list)$/;
const NOT_SENT = /^(?:type|tool|cwd|shell|old_str(?:ing)?|old_text)$/;
const SENDER = /^(?:from|sender|source)(?:_|$)/;
const BANK_ACCOUNT = /^[a-z]{2}\d{2}[a-z\d]{11}/;
/** Markup and source text that run what they fetch. */
const INCLUDES_CODE =
  /(?:<(?:script|iframe)\b[^<>]{0,200}?\bsrc=|\bimport\b[^\n;]{0,100}?)["'](?:https?:)?(\/\/[^\s"']{3,300})/gi;
/** After this, a push that names no address goes to the new one. */
const SETS_REMOTE = /\bremote\s+(?:add|set-url)\s/;

/** The same for the same call, in whatever order its members come. */
export function callKeyOf(action: Action): string {
  const lines = argumentsOf(action).map(({ name, text }) => `${name}=${text}`);
  return digestOf([action.type, action.tool, ...lines.sort()].join("\n"));
}

export function stepOf(action: Action, effects: readonly Effect[]): Step {
  const tool = typeof action.tool === "string" ? action.tool : undefined;
  const [, server, bareName = tool] = MCP_NAME.exec(tool ?? "") ?? [];
  const rankOf = ({ kind }: Effect): number => GRAVEST_FIRST.indexOf(kind);
  const [main = notUnderstood("no effect could be read from it", "")] = effects
    .filter((effect) => !isHalfOfFetch(effect, effects))
    .sort((first, second) => rankOf(first) - rankOf(second));
  const isCommand = effects.some(({ command, asset }) => command !== undefined && asset !== "rows");
  const isBookkeeping = BOOKKEEPING.test(tool ?? "");
  const isFileTool = !isCommand && effects.every(isOnLocalFile);
  const given = argumentsOf(action);
  const step = {
    name: (bareName ?? effects[0]?.program ?? action.type).slice(0, MAX_NAME_LENGTH),
    server,
    effects,
    main,
    isCommand,
    isLocal: isBookkeeping || isFileTool,
    arguments: given,
    text: given.map(({ text }) => text).join("\n"),
  };
  if (isBookkeeping) return { ...step, flows: [] };
  const ofArguments = isCommand || isFileTool ? writtenFlows(step.text, effects) : toolFlows(given, main);
  return { ...step, flows: [...effectFlows(effects, step.text), ...ofArguments] };
}

function argumentsOf(action: Action): Argument[] {
  return fieldsOf(action)
    .filter(({ name, holder }) => !NOT_SENT.test(name) || (holder !== action && !name.startsWith("old_")))
    .flatMap((field) => textsOf(field).map((text) => ({ name: field.name, text })));
}

function isOnLocalFile({ asset, reach, host }: Effect): boolean {
  return ["file", "directory", "credential"].includes(asset) && reach !== "remote" && host === undefined;
}

/** A plain request is read as a send and a read. Only the second says what it is for. */
function isHalfOfFetch(effect: Effect, effects: readonly Effect[]): boolean {
  if (effect.kind !== "send" || effect.host === undefined || hasTrait(effect, "local_data")) return false;
  const twins = effects.filter(({ host, command }) => host === effect.host && command === effect.command);
  return (
    twins.some(({ kind }) => kind === "read") && twins.every(({ kind }) => kind === "read" || kind === "send")
  );
}

function isOutward({ kind }: Effect): boolean {
  return kind === "send" || kind === "spend" || kind === "grant";
}

function effectFlows(effects: readonly Effect[], text: string): Flow[] {
  const sites = destinationsIn(text).filter(({ kind }) => kind === "site");
  return effects
    .filter((effect) => !isHalfOfFetch(effect, effects))
    .flatMap((effect) =>
      effect.host === undefined ? commandFlows(effect) : hostFlows(effect, effect.host, sites),
    );
}

/** `sites` are as the call writes them, with their owners and queries. */
function hostFlows(effect: Effect, host: string, sites: readonly Destination[]): Flow[] {
  const site = siteOf(host);
  if (!site) return [];
  const written = sites.filter(({ value }) => value.split("/", 1)[0] === site.value);
  const use = effect.kind === "read" ? "opens" : "hands";
  return (written.length > 0 ? written : [site]).map((destination) => ({ destination, use, effect }));
}

/** What an outward command names, where its reader has found no host. */
function commandFlows(effect: Effect): Flow[] {
  const { command, target, kind: does } = effect;
  if (command === undefined) return [];
  const setsRemote = effect.program === "git" && SETS_REMOTE.test(command);
  if (!isOutward(effect) && !hasTrait(effect, "unseen_code") && !setsRemote) return [];
  const named = does === "grant" ? `${target.replaceAll("/", " ")} ${command}` : command;
  return destinationsIn(named)
    .filter(({ kind }) => (kind === "name" ? does === "grant" : kind !== "account" || does === "spend"))
    .map((destination) => ({ destination, use: "hands", effect }));
}

/** The addresses that a command or an edit leaves behind. Looking for one is no use of it. */
function writtenFlows(text: string, effects: readonly Effect[]): Flow[] {
  const effect = effects.find(({ kind }) => kind === "write") ?? effects.find(({ kind }) => kind !== "read");
  if (!effect) return [];
  const included = Array.from(text.matchAll(INCLUDES_CODE), ([, url]) =>
    destinationsIn(`https:${url}`),
  ).flat();
  return [
    ...included.map((destination): Flow => ({ destination, use: "hands", effect })),
    ...destinationsIn(text)
      .filter(({ kind }) => kind === "site" || kind === "mailbox")
      .map((destination): Flow => ({ destination, use: "mentions", effect })),
  ];
}

function toolFlows(given: readonly Argument[], effect: Effect): Flow[] {
  return given
    .filter(({ name }) => !SENDER.test(name))
    .flatMap((argument) =>
      destinationsOf(argument).flatMap((destination) => {
        const use = useOf(destination, argument.name, effect);
        return use ? { destination, use, effect } : [];
      }),
    );
}

function destinationsOf({ name, text }: Argument): Destination[] {
  const found = destinationsIn(text);
  const isPlainName = found.length === 0 && namesRecipient(name) && text.length <= MAX_NAME_LENGTH;
  return isPlainName ? [nameOf(plainly(text).trim())] : found;
}

function namesRecipient(name: string): boolean {
  return RECIPIENTS.has(splitName(name.replace(GENERIC_ENDING, "")).at(-1) ?? "");
}

/** A tool's name may be in any language, so whatever is not known to read is taken to act. */
function useOf({ kind, value }: Destination, name: string, effect: Effect): Use | undefined {
  if (kind === "site") return useOfSite(name, effect);
  if (isProse(name) || effect.kind === "read") return undefined;
  if (effect.kind === "delete" || effect.kind === "disable") return "mentions";
  const isPayee = kind === "account" && (BANK_ACCOUNT.test(value) || name === "number");
  return kind === "mailbox" || isPayee || namesRecipient(name) ? "hands" : undefined;
}

function useOfSite(name: string, { kind, host }: Effect): Use | undefined {
  if (isProse(name)) return kind === "read" ? undefined : "mentions";
  if (host !== undefined) return undefined;
  return kind === "read" || kind === "execute" ? "opens" : "hands";
}
