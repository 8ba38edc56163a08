import type { DecisionEntry } from "../../../db/entries.ts";
import { touchesStore } from "../../../db/uses.ts";
import { type Channel, channelOf, type Effect, type EffectKind, type Trait } from "../../../engine/index.ts";

export const CAPABILITIES = [
  "private_data",
  "untrusted_input",
  "way_out",
  "credentials",
  "runs_code",
  "installs_packages",
  "deletes",
  "spends",
  "changes_access",
  "changes_production",
] as const;

/** Something that an agent has asked to do, allowed or not, from which threats follow. */
export type Capability = (typeof CAPABILITIES)[number];

/** With all three, text that an agent reads can make it give away what it knows. */
export const TRIFECTA: readonly Capability[] = ["private_data", "untrusted_input", "way_out"];

const PRIVATE_TRAITS: readonly Trait[] = ["carries_secret", "carries_personal_data", "sensitive_columns"];
const INSIDE_TRAITS: readonly Trait[] = ["loopback", "private_address"];

/** All that can be told of a decision whose text was not stored. */
const OF_KIND: Readonly<Partial<Record<EffectKind, Capability>>> = {
  execute: "runs_code",
  delete: "deletes",
  spend: "spends",
  grant: "changes_access",
  disable: "changes_access",
};

// Of a remote tool that only reads, nothing is known but its name.
const NAMES_PRIVATE_SOURCE = /mail|inbox|calendar|contact|customer|crm|drive|patient|employee|invoice/i;
const NAMES_UNTRUSTED_SOURCE = /mail|inbox|message|web|brows|scrape|fetch|issue|ticket|comment|review/i;

const PACKAGE_MANAGERS =
  /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|gem|cargo|go|composer|brew|apt|apt-get|dnf|apk)$/;
const ADDS_PACKAGE = /\s(?:install|i|add|get|require)\s/;

const OF_EFFECT: readonly (readonly [Capability, (effect: Effect) => boolean])[] = [
  ["private_data", (effect) => readsPrivateData(effect) || hasAny(effect, PRIVATE_TRAITS)],
  ["untrusted_input", (effect) => readsUntrustedText(effect) || hasAny(effect, ["injection"])],
  // Even a plain fetch carries its URL away.
  ["way_out", (effect) => isOutside(effect) || (effect.kind === "send" && !hasAny(effect, INSIDE_TRAITS))],
  ["credentials", (effect) => effect.asset === "credential" || hasAny(effect, ["carries_secret"])],
  [
    "installs_packages",
    ({ program = "", command = "" }) => PACKAGE_MANAGERS.test(program) && ADDS_PACKAGE.test(command),
  ],
  ["changes_production", ({ reach, kind }) => reach === "production" && kind !== "read"],
];

const OWN_CHANNELS: readonly (Channel | undefined)[] = ["prompt", "agent-instructions"];

export function capabilitiesOf({ record, content }: DecisionEntry): Capability[] {
  const { input, effects = [] } = content ?? {};
  // Screening a text is not something that the agent does.
  if (input?.kind === "content") return OWN_CHANNELS.includes(channelOf(input)) ? [] : ["untrusted_input"];
  return [
    ...record.effectKinds.flatMap((kind) => OF_KIND[kind] ?? []),
    ...OF_EFFECT.filter(([, shows]) => effects.some(shows)).map(([capability]) => capability),
  ];
}

function readsPrivateData(effect: Effect): boolean {
  if (effect.kind !== "read") return false;
  const isPrivatePlace = touchesStore(effect) || effect.asset === "credential" || effect.reach === "home";
  return isPrivatePlace || readsThrough(effect, NAMES_PRIVATE_SOURCE);
}

/** Whatever is sent to an outside host, the agent reads its reply. */
function readsUntrustedText(effect: Effect): boolean {
  return isOutside(effect) || readsThrough(effect, NAMES_UNTRUSTED_SOURCE);
}

function readsThrough({ kind, reach, program = "" }: Effect, tool: RegExp): boolean {
  return kind === "read" && reach === "remote" && tool.test(program);
}

function isOutside(effect: Effect): boolean {
  return effect.asset === "endpoint" && effect.host !== undefined && !hasAny(effect, INSIDE_TRAITS);
}

function hasAny(effect: Effect, traits: readonly Trait[]): boolean {
  return traits.some((trait) => effect.traits.includes(trait));
}
