import { domainToASCII } from "node:url";
import * as z from "zod";
import { CONTRACT_MODES, TERMS } from "../../../engine/index.ts";
import { choice, count, editOf, label, timestamp } from "../../../platform/schemas.ts";
import { grantsField } from "../../decisions/index.ts";

/** Contracts are held in memory with the account's other settings, so their size is bounded. */
const MAX_LIST_CHARACTERS = 5000;
const TOO_LONG = `must have at most ${MAX_LIST_CHARACTERS} characters in all`;
const MAX_NAME_LENGTH = 255;

/** In millionths, a budget of this size is still counted exactly. */
const MAX_SPEND = 1_000_000_000;

const HOST_PATTERN = /^(?:(?:\*\.)?[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*|\[[0-9a-f:.]+\])$/u;

export const nameEntry = z.string().trim().min(1).max(MAX_NAME_LENGTH);

export const hostEntry = nameEntry
  .toLowerCase()
  .regex(
    HOST_PATTERN,
    "must be a host such as api.example.com or *.example.com, without a scheme, port or path",
  );

export function fitsContract(entries: readonly string[]): boolean {
  return entries.join().length <= MAX_LIST_CHARACTERS;
}

/** A URL names a host such as münchen.de by its ASCII form, and a command may use either. */
function spellingsOfHost(entry: string): string[] {
  const isInternational = /\P{ASCII}/u.test(entry);
  return isInternational ? [entry, domainToASCII(entry) || entry] : [entry];
}

const listOf = (
  entry: z.ZodString,
  spell = (name: string): string[] => [name],
): z.ZodType<string[], string[]> =>
  z
    .array(entry)
    .overwrite((entries) => [...new Set(entries.flatMap((name) => spell(name)))])
    .refine(fitsContract, TOO_LONG);

/** In requests, `null` means that the contract has no such term. */
const termFields = {
  allowedTypes: listOf(nameEntry)
    .nullish()
    .describe("Action types, such as `shell`. An empty list allows none."),
  allowedTools: listOf(nameEntry).nullish().describe("Tools, and the programs that commands run."),
  allowedHosts: listOf(hostEntry, spellingsOfHost)
    .nullish()
    .describe("`*.example.com` stands for every host below that one."),
  maxPerHour: count.nullish().describe("Allowed actions in any hour."),
  maxSpendPerDay: z
    .number()
    .min(0)
    .max(MAX_SPEND)
    .nullish()
    .describe("In any 24 hours, whatever the currency."),
  grants: grantsField
    .refine((grants) => fitsContract(grants.flatMap(Object.values)), TOO_LONG)
    .nullish()
    .describe("Given to each session of the agent, in either mode."),
};

const modeField = choice(CONTRACT_MODES).describe("`monitor` reports a breach. `enforce` also denies it.");

const partyFields = { agentId: label.min(1), mode: modeField };

// Strict, because a misspelt term that was ignored would allow everything.
export const contractBody = z.strictObject({ ...partyFields, ...termFields });

export const contractEdit = editOf(partyFields).extend(termFields);

export const contractSchema = z.object({
  id: z.string(),
  agentId: z.string(),
  mode: z.enum(CONTRACT_MODES),
  allowedTypes: z.array(z.string()).nullable(),
  allowedTools: z.array(z.string()).nullable(),
  allowedHosts: z.array(z.string()).nullable(),
  maxPerHour: count.nullable(),
  maxSpendPerDay: z.number().nullable(),
  grants: grantsField.nullable(),
  breaches: z
    .array(z.object({ term: z.enum(TERMS), count, lastAt: timestamp, lastDecisionId: z.string() }))
    .describe("The terms that have been broken."),
  createdAt: timestamp,
  updatedAt: timestamp,
});
