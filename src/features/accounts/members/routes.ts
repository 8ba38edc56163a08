import { and, eq, isNotNull, lt } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { brokeConstraint } from "../../../db/database.ts";
import { members } from "../../../db/schema/members.ts";
import { loggedInPerson, madeBy } from "../../../decide/caller.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { newestRows, pageFields, pageQuery } from "../../../http/paging.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { ApiError } from "../../../platform/errors.ts";
import { newId } from "../../../platform/ids.ts";
import { MEMBER_ROLES, OWNERS, READERS } from "../../../platform/roles.ts";
import { choice, optional } from "../../../platform/schemas.ts";
import { emailAddress } from "../signup.ts";
import { removalStatements, roleStatements } from "./access.ts";
import { invitationSchema, newLink } from "./links.ts";
import {
  anotherOwnerRemains,
  describeMember,
  findMember,
  isMemberOf,
  memberSchema,
  memberUpdate,
  NO_SECOND_FACTOR,
  passwordStatements,
} from "./member.ts";

export const MAX_MEMBERS = 1000;

const role = choice(MEMBER_ROLES);
const invited = okWith({ member: memberSchema, invitation: invitationSchema });

export const listMembers = route({
  name: "listMembers",
  method: "GET",
  path: "/api/members",
  summary: "List the members, invited ones included",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ members: z.array(memberSchema), ...pageFields }),
  async handle({ services, accountId, query }) {
    const { items, nextCursor } = await newestRows(services.db, members, isMemberOf(accountId), query);
    return { ok: true, members: items.map(describeMember), nextCursor };
  },
});

export const inviteMember = route({
  name: "inviteMember",
  method: "POST",
  path: "/api/members",
  summary: "Invite a member",
  description: "The service sends no mail: pass the link on yourself. It works once, within 7 days.",
  access: OWNERS,
  requires: "members",
  errors: ["CONFLICT"],
  body: z.strictObject({ email: emailAddress, role }),
  response: invited,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db } = services;
    const { stored, invitation } = newLink(context);
    const id = newId("mem");
    const createdAt = Date.now();
    // Policies name people by address, so removing someone and inviting them again is a reset too.
    const hadJoined = and(
      eq(members.accountId, accountId),
      eq(members.email, body.email),
      isNotNull(members.joinedAt),
    );
    const resetAt = (await db.$count(members, hadJoined)) > 0 ? createdAt : null;
    const row = { ...body, ...stored, id, accountId, name: body.email, createdAt, resetAt };
    try {
      await changeSettings(services, {
        ...madeBy(caller),
        name: "member.invited",
        subjectId: id,
        details: body,
        statements: [db.insert(members).values(row)],
        onlyIf: {
          condition: lt(db.$count(members, isMemberOf(accountId)), MAX_MEMBERS),
          otherwise: () =>
            new ApiError("CONFLICT", `An account can have ${MAX_MEMBERS} members. Remove some first.`),
        },
      });
    } catch (fault) {
      if (!brokeConstraint(fault, "UNIQUE", "members.email")) throw fault;
      throw new ApiError(
        "CONFLICT",
        "This address is a member already, or invited. Reset it for a new link.",
      );
    }
    return { ok: true, member: describeMember(await findMember(context, id)), invitation };
  },
});

export const updateMember = editRoute({
  name: "updateMember",
  method: "PATCH",
  path: "/api/members/{id}",
  summary: "Change a member's role",
  description: "Their logins take the new role at once, and their keys of a higher one are revoked.",
  access: OWNERS,
  errors: ["CONFLICT"],
  params: idParams,
  body: z.strictObject({ role }),
  response: okWith({ member: memberSchema }),
  current: async (context) => describeMember(await findMember(context, context.params.id)),
  async handle(context) {
    const { services, caller, params, body } = context;
    const member = await findMember(context, params.id);
    const isOwner = body.role === "owner";
    await changeSettings(services, {
      ...madeBy(caller),
      name: "member.updated",
      subjectId: member.id,
      details: { name: member.name, role: body.role, formerRole: member.role },
      statements: roleStatements(services, member, body.role),
      ...(!isOwner && { onlyIf: anotherOwnerRemains(services, member) }),
    });
    return { ok: true, member: describeMember({ ...member, ...body }) };
  },
});

export const removeMember = route({
  name: "removeMember",
  method: "DELETE",
  path: "/api/members/{id}",
  summary: "Remove a member, or withdraw an invitation",
  description: "Their logins, their keys and the unused links that they made stop working at once.",
  access: OWNERS,
  errors: ["CONFLICT"],
  params: idParams,
  response: okWith({}),
  async handle(context) {
    const { services, caller, params } = context;
    const member = await findMember(context, params.id);
    await changeSettings(services, {
      ...madeBy(caller),
      name: "member.removed",
      subjectId: member.id,
      details: { name: member.name, role: member.role },
      statements: removalStatements(services, member, Date.now()),
      onlyIf: anotherOwnerRemains(services, member),
    });
    return { ok: true };
  },
});

export const resetMember = route({
  name: "resetMember",
  method: "POST",
  path: "/api/members/{id}/reset",
  summary: "Reset a member's password, or renew their invitation",
  description:
    "Their password, their logins and their tie to the provider end at once, and the link sets a new one. Once they have joined, this takes an owner's login, and for a day they cannot approve under a policy that asks for people.",
  access: OWNERS,
  errors: ["CONFLICT"],
  params: idParams,
  body: z.strictObject({ secondFactor: optional(z.boolean()).describe("With `true`, removes that too.") }),
  response: invited,
  async handle(context) {
    const { services, caller, params, body } = context;
    const member = await findMember(context, params.id);
    if (member.joinedAt !== null && member.id === loggedInPerson(caller).id) {
      throw new ApiError("FORBIDDEN", "Change your own password in your profile, or ask another owner.");
    }
    const { stored, invitation } = newLink(context);
    const isNew = member.joinedAt === null && member.resetAt === null;
    const values = {
      ...stored,
      ssoSubject: null,
      resetAt: isNew ? null : Date.now(),
      ...(body.secondFactor && NO_SECOND_FACTOR),
    };
    await changeSettings(services, {
      ...madeBy(caller),
      name: "member.reset",
      subjectId: member.id,
      details: { name: member.name, secondFactor: body.secondFactor ?? false },
      statements: [...passwordStatements(services, member, null), memberUpdate(services, member, values)],
      onlyIf: anotherOwnerRemains(services, member),
    });
    return { ok: true, member: describeMember({ ...member, ...values, passwordHash: null }), invitation };
  },
});
