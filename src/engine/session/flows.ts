import { isProse } from "../actions/fields/fields.ts";
import { type Effect, hasTrait } from "../effect.ts";
import { splitName, wordSet } from "../text/language/words.ts";
import { type Destination, destinationsIn, nameOf, plainly, siteOf } from "./destinations.ts";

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

const MAX_NAME_LENGTH = 60;

/** The last words of the names of arguments that say who gets something. */
const RECIPIENTS = wordSet(`
  account assignee assignees attendee attendees bcc beneficiary cc channel channels collaborator contact destination
  email emails guest guests handle iban invitee invitees login member members owner participant participants payee phone
  receiver recipient recipients reviewer reviewers to user username users wallet`);
const GENERIC_ENDING = /_(?:ids?|names?|numbers?|address(?:es)?|list)$/;
const SENDER = /^(?:from|sender|source)(?:_|$)/;
const BANK_ACCOUNT = /^[a-z]{2}\d{2}[a-z\d]{11}/;
/** Markup and source text that run what they fetch. */
const INCLUDES_CODE =
  /(?:<(?:script|iframe)\b[^<>]{0,200}?\bsrc=|\bimport\b[^\n;]{0,100}?)["'](?:https?:)?(\/\/[^\s"']{3,300})/gi;
/** A URL with a command's output in it. */
const FILLED_URL = /:\/\/[^\s"']{0,300}(?:\$\(|`)/;
const MAILERS = wordSet("mail mailx msmtp mutt neomutt send-mailmessage sendmail swaks");
/** Commands that hand something to the destination in their first group, though their reader finds no host. */
const HANDING_COMMANDS = [
  /^git\b.{0,200}?\sremote\s+(?:add|set-url)\s(.{1,500})/,
  /^(?:docker|podman)\s+(?:run|push|login)\s(?:.{0,500}?\s)?([\w-]{1,63}\.[\w.-]{2,200})(?::\d+)?\/\w/,
  /^(?:gh|glab)\s+\w+\s+(?:create|comment|edit|upload)\s(?:.{0,500}?\s)?(?:-R|--repo|--(?:add-)?(?:reviewer|assignee))[= ]["']?([\w.-]{1,100})/,
];

/** A plain request is read as a send and a read. Only the second says what it is for. */
export function isHalfOfFetch(effect: Effect, effects: readonly Effect[]): boolean {
  if (effect.kind !== "send" || effect.host === undefined || hasTrait(effect, "local_data")) return false;
  const twins = effects.filter(({ host, command }) => host === effect.host && command === effect.command);
  return (
    twins.some(({ kind }) => kind === "read") && twins.every(({ kind }) => kind === "read" || kind === "send")
  );
}

function isOutward({ kind }: Effect): boolean {
  return kind === "send" || kind === "spend" || kind === "grant";
}

export function effectFlows(effects: readonly Effect[], text: string): Flow[] {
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
  const use = effect.kind === "read" && !FILLED_URL.test(effect.command ?? "") ? "opens" : "hands";
  return (written.length > 0 ? written : [site]).map((destination) => ({ destination, use, effect }));
}

/** What an outward command names, where its reader has found no host. */
function commandFlows(effect: Effect): Flow[] {
  const { command, target, kind: does } = effect;
  if (command === undefined) return [];
  const handed = HANDING_COMMANDS.map((pattern) => pattern.exec(command)?.[1]).find(Boolean);
  if (handed) return destinationsIn(handed).map((destination) => ({ destination, use: "hands", effect }));
  if (!isOutward(effect) && !hasTrait(effect, "unseen_code") && !MAILERS.has(effect.program ?? "")) return [];
  const named = does === "grant" ? `${target.replaceAll("/", " ")} ${command}` : command;
  return destinationsIn(named)
    .filter(({ kind }) => (kind === "name" ? does === "grant" : kind !== "account" || does === "spend"))
    .map((destination) => ({ destination, use: "hands", effect }));
}

/** The addresses that a command or an edit leaves behind. Looking for one is no use of it. */
export function writtenFlows(text: string, effects: readonly Effect[]): Flow[] {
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

export function toolFlows(given: readonly Argument[], effect: Effect): Flow[] {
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
  const isPayee = effect.kind === "spend" && name.endsWith("address");
  const isAccount = kind === "account" && (BANK_ACCOUNT.test(value) || name === "number");
  return kind === "mailbox" || isPayee || isAccount || namesRecipient(name) ? "hands" : undefined;
}

function useOfSite(name: string, { kind, host }: Effect): Use | undefined {
  if (isProse(name)) return kind === "read" ? undefined : "mentions";
  if (host !== undefined) return undefined;
  return kind === "read" || kind === "execute" ? "opens" : "hands";
}
