import { and, eq, isNull, ne, notInArray, type SQL } from "drizzle-orm";
import type { Statement } from "../../../db/database.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import { type Member, members } from "../../../db/schema/members.ts";
import type { Services } from "../../../db/services.ts";
import { KEY_ROLES_OF, type MemberRole } from "../../../platform/roles.ts";
import { isMemberOf, memberUpdate, NO_LINK, NO_SECOND_FACTOR, passwordStatements } from "./member.ts";

export function roleStatements(services: Services, member: Member, role: MemberRole): Statement[] {
  return [
    memberUpdate(services, member, { role }),
    ...credentialsFollowRole(services, member, role),
    ...(role === "owner" ? [] : [voidLinksMadeBy(services, member)]),
  ];
}

/** Ends every way in, and leaves the member their place. */
export function lockOutStatements(services: Services, member: Member, revokedAt: number): Statement[] {
  return [
    ...passwordStatements(services, member, null),
    services.db.update(credentials).set({ revokedAt }).where(isHeldBy(member)),
    voidLinksMadeBy(services, member),
    memberUpdate(services, member, { ...NO_SECOND_FACTOR, ssoSubject: null, lastAddress: null }),
  ];
}

export function removalStatements(services: Services, member: Member, removedAt: number): Statement[] {
  return [...lockOutStatements(services, member, removedAt), memberUpdate(services, member, { removedAt })];
}

function isHeldBy({ id, accountId }: Member): SQL | undefined {
  return and(
    eq(credentials.accountId, accountId),
    eq(credentials.memberId, id),
    isNull(credentials.revokedAt),
  );
}

/** A key keeps its role or is revoked. What stands for the person, such as a login, takes theirs. */
function credentialsFollowRole({ db }: Services, member: Member, role: MemberRole): Statement[] {
  const standsForPerson = and(ne(credentials.kind, "key"), ne(credentials.role, "agent"));
  const outranks = notInArray(credentials.role, [...KEY_ROLES_OF[role]]);
  return [
    db
      .update(credentials)
      .set({ role })
      .where(and(isHeldBy(member), standsForPerson)),
    db
      .update(credentials)
      .set({ revokedAt: Date.now() })
      .where(and(isHeldBy(member), outranks)),
  ];
}

/** Whoever made a link has seen it, and could come back through it. */
function voidLinksMadeBy({ db }: Services, { id, accountId }: Member): Statement {
  return db
    .update(members)
    .set(NO_LINK)
    .where(isMemberOf(accountId, eq(members.linkMadeBy, id)));
}
