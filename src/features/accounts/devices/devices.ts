import { and, desc, eq, inArray, notInArray } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { type Credential, credentials } from "../../../db/schema/accounts.ts";
import { type DeviceRequest, members } from "../../../db/schema/members.ts";
import type { Services } from "../../../db/services.ts";
import { madeBy } from "../../../decide/caller.ts";
import { newestRows, pageFields, pageQuery } from "../../../http/paging.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { ApiError, notFound } from "../../../platform/errors.ts";
import { READERS, READERS_AND_AGENTS } from "../../../platform/roles.ts";
import { timestamp } from "../../../platform/schemas.ts";
import { isUnrevoked, newCredential } from "../credentials.ts";
import { isMemberOf } from "../members/member.ts";

/** They do not count as the plan's keys. One more ends the member's oldest. */
const MAX_PER_MEMBER = 10;

export const deviceSchema = z.object({
  id: z.string(),
  machine: z.string(),
  memberId: z.string(),
  agentId: z.string().describe("The member's address. All of a member's machines share it."),
  createdAt: timestamp,
});

type Device = z.output<typeof deviceSchema>;

function describeDevice({ id, name, memberId, agentId, createdAt }: Credential): Device {
  return {
    id,
    machine: name,
    memberId: memberId ?? "",
    agentId: agentId ?? "",
    createdAt: isoTime(createdAt),
  };
}

/** An agent's key of the member who approved the request. Undefined if they have been removed since. */
export async function issueDevice(
  services: Services,
  { accountId, memberId, answeredBy, machine }: DeviceRequest,
): Promise<{ apiKey: string; device: Device } | undefined> {
  if (!accountId || !memberId || !answeredBy) return undefined;
  const { db, settings } = services;
  const member = await db
    .select()
    .from(members)
    .where(isMemberOf(accountId, eq(members.id, memberId)))
    .get();
  if (!member) return undefined;

  const terms = { name: machine, role: "agent", agentId: member.email, expiresAt: null } as const;
  const { secret, credential } = newCredential(settings, { ...terms, accountId, memberId, kind: "device" });
  const areTheirs = and(isUnrevoked(accountId, "device"), eq(credentials.memberId, memberId));
  const newest = db
    .select({ id: credentials.id })
    .from(credentials)
    .where(areTheirs)
    .orderBy(desc(credentials.id))
    .limit(MAX_PER_MEMBER - 1);
  const displaced = await db
    .select()
    .from(credentials)
    .where(and(areTheirs, notInArray(credentials.id, newest)));
  const revoked = displaced.map(({ id }) => id);
  await changeSettings(services, {
    accountId,
    actor: answeredBy,
    personId: memberId,
    name: "device.logged_in",
    subjectId: credential.id,
    details: { machine, agentId: member.email, revoked },
    statements: [
      db.update(credentials).set({ revokedAt: Date.now() }).where(inArray(credentials.id, revoked)),
      db.insert(credentials).values(credential),
    ],
  });
  return { apiKey: secret, device: describeDevice(credential) };
}

export const listDevices = route({
  name: "listDevices",
  method: "GET",
  path: "/api/devices",
  summary: "List the machines on which members have run `gatehouse login`",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ devices: z.array(deviceSchema), ...pageFields }),
  async handle({ services, accountId, query }) {
    const { items, nextCursor } = await newestRows(
      services.db,
      credentials,
      isUnrevoked(accountId, "device"),
      query,
    );
    return { ok: true, devices: items.map(describeDevice), nextCursor };
  },
});

export const logOutDevice = route({
  name: "logOutDevice",
  method: "POST",
  path: "/api/devices/{id}/logout",
  summary: "Revoke a machine's key",
  description: "The key itself may, and so may its member and any owner.",
  access: READERS_AND_AGENTS,
  params: idParams,
  response: okWith({}),
  async handle({ services, caller, accountId, params: { id } }) {
    const { db } = services;
    const isWanted = and(eq(credentials.id, id), isUnrevoked(accountId, "device"));
    const device = await db.select().from(credentials).where(isWanted).get();
    if (!device) throw notFound("machine");
    const { credential, person } = caller;
    const isTheirs = credential.role === "agent" ? credential.id === id : person?.id === device.memberId;
    if (!isTheirs && credential.role !== "owner") {
      throw new ApiError("FORBIDDEN", "Only an owner can log out someone else's machine.");
    }
    await changeSettings(services, {
      ...madeBy(caller),
      name: "device.logged_out",
      subjectId: id,
      details: { machine: device.name, agentId: device.agentId },
      statements: [db.update(credentials).set({ revokedAt: Date.now() }).where(isWanted)],
    });
    return { ok: true };
  },
});
