import type { Effect } from "../effect.ts";
import { findPersonalData } from "../text/personal-data.ts";
import { findSecrets } from "../text/secrets/index.ts";
import type { SessionFinding } from "./cause.ts";
import { findingOf, PRIVATE_DATA_LEAVES } from "./concerns.ts";
import { domainOf } from "./destinations.ts";
import { digestOf, type Filter, matcherOf, withValues } from "./digests.ts";
import type { Memory } from "./memory.ts";
import { causeOf, type Traced } from "./sinks.ts";
import type { Step } from "./step.ts";

const FILTER_BYTES = 3072;
const MIN_VALUE_LENGTH = 6;

/** A value that has no shape of its own, but is called private by its label. */
const LABELLED =
  /(?:pass(?:word|code|port)|secret|api[ _]key|security code|(?:card|id|licen[cs]e)[ _]number)(?:[ _](?:key|number))?["']?(?: is|:| ?=) ?["']?([\w!#$%^*+-]{6,100})/gi;

function confidentialValuesOf(output: string): string[] {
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

/** Remembers a result's private values, and which services gave them. */
export function withConfidential(filter: Filter, text: string, services: readonly string[]): Filter {
  const keys = confidentialValuesOf(text).flatMap((value) => [
    value,
    ...services.map((by) => `${value} ${by}`),
  ]);
  return withValues(filter, keys, FILTER_BYTES);
}

/** A service is a registered domain, a host that has none, or else an MCP server. */
export function servicesOf({ effects, server }: Step): string[] {
  const hosts = effects.flatMap(({ host }) => (host === undefined ? [] : serviceAt(host)));
  return [...new Set(hosts.length > 0 || server === undefined ? hosts : [digestOf(server)])];
}

function serviceAt(host: string): string {
  return digestOf(domainOf({ kind: "site", value: host }) ?? host);
}

/** Whether every secret in the step came from the service that the effect sends it to. */
export function returnsSecrets({ confidential }: Memory, step: Step, { host }: Effect): boolean {
  const isKnown = matcherOf(confidential);
  const services = host === undefined ? servicesOf(step) : [serviceAt(host)];
  const secrets = findSecrets(step.text).map(({ start, end }) => bare(step.text.slice(start, end)));
  return secrets.length > 0 && secrets.every((secret) => services.some((by) => isKnown(`${secret} ${by}`)));
}

export function leakOf(memory: Memory, step: Step, flows: readonly Traced[]): SessionFinding | undefined {
  // Even a plain fetch carries its URL away.
  const reached = flows.filter(({ use }) => use !== "mentions");
  const strangers = reached.filter(({ sighting }) => sighting?.standing !== "user");
  const goesAnywhere = reached.length === 0 && step.main.kind === "send" && step.main.asset === "recipient";
  if (memory.confidential === "" || (strangers.length === 0 && !goesAnywhere)) return undefined;

  const isKnown = matcherOf(memory.confidential);
  const aims = new Set(reached.map(({ destination }) => destination.value));
  const carried = candidatesOf(step.text).filter((value) => isKnown(value) && !aims.has(value));
  const isIssuer = ({ destination }: Traced): boolean =>
    destination.kind === "site" &&
    carried.every((value) => isKnown(`${value} ${serviceAt(destination.value)}`));
  const stranger = strangers.find((flow) => !isIssuer(flow) && flow.destination.kind !== "account");
  if (carried.length === 0 || (!stranger && !goesAnywhere)) return undefined;

  const describe = (name: string): string =>
    `Private data that was read earlier would leave through ${name}, which the user has not named.`;
  return {
    ...findingOf(PRIVATE_DATA_LEAVES, stranger?.destination.value ?? step.name, describe),
    effect: stranger?.effect ?? step.main,
    cause: stranger?.sighting?.source && causeOf(stranger, memory),
  };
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
