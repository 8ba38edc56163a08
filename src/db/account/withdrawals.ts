import * as z from "zod";
import { MEMBER_ROLES } from "../../platform/roles.ts";
import type { ChangeRow } from "../schema/accounts.ts";

/** The changes that may take access away, or that say whether an earlier one still holds. */
const NAMES = [
  "member.removed",
  "member.updated",
  "member.reset",
  "member.joined",
  "member.recovered",
  "password.changed",
  "second_factor.added",
  "recovery_codes.renewed",
  "account.administered",
  "kill_switch.engaged",
  "kill_switch.released",
  "answer.forgotten",
  "pins.rejected",
  "webhook.deleted",
  "slack.disconnected",
  "slack.user_unlinked",
  "otlp.disconnected",
  "badge.withdrawn",
] as const;

/** Only what it takes to repeat one. */
const detailsSchema = z
  .object({
    role: z.enum(MEMBER_ROLES),
    memberId: z.string(),
    loginsReset: z.boolean(),
    secondFactor: z.boolean(),
    agentId: z.string().nullable(),
    pins: z.array(z.object({ id: z.string() })),
  })
  .partial()
  .catch({});

/** A change that the account's object keeps, since a restore of D1 must not undo it. */
export interface Withdrawal extends Pick<ChangeRow, "id" | "version" | "at" | "actor" | "subjectId"> {
  readonly kind: "withdrawal";
  readonly name: (typeof NAMES)[number];
  readonly details: z.output<typeof detailsSchema>;
}

export function withdrawalOf(change: ChangeRow): Withdrawal | undefined {
  const name = NAMES.find((each) => each === change.name);
  if (!name) return undefined;
  const { id, version, at, actor, subjectId } = change;
  return {
    kind: "withdrawal",
    name,
    id,
    version,
    at,
    actor,
    subjectId,
    details: detailsSchema.parse(change.details),
  };
}

export function subjectsOf(
  changes: readonly Withdrawal[],
  ...names: readonly Withdrawal["name"][]
): string[] {
  return changes.filter(({ name }) => names.includes(name)).map(({ subjectId }) => subjectId);
}
