import * as z from "zod";
import type { FactKind } from "./kind.ts";
import { LOSS_FACTS } from "./losses.ts";
import { PROGRAM_FACTS } from "./programs.ts";
import { TARGET_FACTS } from "./targets.ts";
import { MAX_FACTS, MAX_WANT_LENGTH, UNKNOWN_CAUSES, type UnknownCause, type Want } from "./want.ts";

const KINDS = { ...PROGRAM_FACTS, ...LOSS_FACTS, ...TARGET_FACTS };

export type Kind = keyof typeof KINDS;
export type ValueOf<Wanted extends Kind> = z.output<(typeof KINDS)[Wanted]["value"]>;

/** A want with its answer: a value, or the reason why there is none. */
export interface Fact extends Want<Kind> {
  readonly value?: unknown;
  readonly unknown?: UnknownCause | undefined;
}

const FACT_KINDS: Readonly<Record<Kind, FactKind<unknown>>> = KINDS;

const UNKNOWN_WORDING: Record<UnknownCause, string> = {
  not_allowed: "it may not leave the machine",
  too_large: "it is too large",
  too_slow: "looking took too long",
  unreadable: "it could not be read",
  unsupported: "this client cannot look for it",
};

function schemaOf([kind, { value }]: [string, FactKind<unknown>]): z.ZodObject {
  return z.object({
    kind: z.literal(kind),
    path: z.string().max(MAX_WANT_LENGTH),
    name: z.string().max(MAX_WANT_LENGTH).optional(),
    value: value.optional(),
    unknown: z.enum(UNKNOWN_CAUSES).optional().describe("Why there is no value."),
  });
}

const schemas = Object.entries(FACT_KINDS).map(schemaOf) as [z.ZodObject, ...z.ZodObject[]];
export const factSchema = z.discriminatedUnion("kind", schemas) as z.ZodType as z.ZodType<Fact, Fact>;

export const factsSchema: z.ZodType<Fact[], Fact[]> = z.array(factSchema).max(MAX_FACTS);

/** Whether an approval is bound to this fact. */
export function binds({ kind, value }: Fact): boolean {
  return FACT_KINDS[kind].binds && value !== undefined;
}

/** What was seen, or why nothing was. */
export function describeFact({ kind, value, unknown = "unreadable" }: Fact): string {
  return value === undefined ? `unknown: ${UNKNOWN_WORDING[unknown]}` : FACT_KINDS[kind].describe(value);
}
