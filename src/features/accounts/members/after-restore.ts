import type { Withdrawal } from "../../../db/account/withdrawals.ts";
import type { Statement } from "../../../db/database.ts";
import { type Member, members } from "../../../db/schema/members.ts";
import type { Services } from "../../../db/services.ts";
import { MEMBER_ROLES, type MemberRole } from "../../../platform/roles.ts";
import { lockOutStatements, removalStatements, roleStatements } from "./access.ts";
import { isMemberOf, memberUpdate, NO_SECOND_FACTOR, passwordStatements } from "./member.ts";

/** After these, the earlier password or link must not work, or not alone. The object keeps no newer one. */
const ENDS_PASSWORD: readonly Withdrawal["name"][] = [
  "password.changed",
  "member.reset",
  "member.joined",
  "member.recovered",
  "second_factor.added",
];

/** Takes from the members what a restore has given back. `undone` is oldest first. */
export async function withdrawFromMembers(
  services: Services,
  accountId: string,
  undone: readonly Withdrawal[],
): Promise<{ statements: Statement[]; lockedOut: string[] }> {
  const byMember = Map.groupBy(undone, ({ subjectId, details }) => details.memberId ?? subjectId);
  const restored = await services.db.select().from(members).where(isMemberOf(accountId));
  const fates = restored.map((member) => fateOf(member, byMember.get(member.id) ?? []));
  const keepsOwner = fates.some(({ member, role }) => role === "owner" && member.joinedAt !== null);

  const statements: Statement[] = [];
  const lockedOut: string[] = [];
  for (const fate of fates) {
    const { member, role, losesPassword } = fate;
    if (member.role === "owner" && !keepsOwner) {
      // The operator can hand the account over only through an owner.
      statements.push(...lockOutStatements(services, member, Date.now()));
      lockedOut.push(member.email);
    } else if (role === null) statements.push(...removalStatements(services, member, Date.now()));
    else {
      if (role !== member.role) statements.push(...roleStatements(services, member, role));
      statements.push(...waysInStatements(services, fate));
      if (losesPassword) lockedOut.push(member.email);
    }
  }
  return { statements, lockedOut };
}

interface Fate {
  readonly member: Member;
  readonly undone: readonly Withdrawal[];
  /** The lesser of the restored role and the latest. Null for one who was removed. */
  readonly role: MemberRole | null;
  readonly losesPassword: boolean;
}

function fateOf(member: Member, undone: readonly Withdrawal[]): Fate {
  const latestRole = undone.findLast(({ name }) => name === "member.updated")?.details.role;
  const lesserRole = MEMBER_ROLES.findLast((role) => role === member.role || role === latestRole) ?? null;
  return {
    member,
    undone,
    role: undone.some(({ name }) => name === "member.removed") ? null : lesserRole,
    losesPassword: undone.some(({ name, details }) => ENDS_PASSWORD.includes(name) || details.loginsReset),
  };
}

function waysInStatements(services: Services, { member, undone, losesPassword }: Fate): Statement[] {
  const statements = losesPassword ? passwordStatements(services, member, null) : [];
  for (const { name, details, at } of undone) {
    if (name === "recovery_codes.renewed")
      statements.push(memberUpdate(services, member, { recoveryHashes: [] }));
    if (name === "member.reset") {
      const values = { ssoSubject: null, resetAt: at, ...(details.secondFactor && NO_SECOND_FACTOR) };
      statements.push(memberUpdate(services, member, values));
    }
  }
  return statements;
}
