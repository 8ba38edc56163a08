import { eq, isNotNull } from "drizzle-orm";
import * as z from "zod";
import { members } from "../../db/schema/members.ts";
import type { Services } from "../../db/services.ts";
import type { Feature } from "../../http/feature.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { okWith, route } from "../../http/route.ts";
import { READERS } from "../../platform/roles.ts";
import { isMemberOf, personSchema } from "../accounts/index.ts";
import { deliveryNotices } from "./deliveries.ts";
import { killSwitchNotices } from "./kill-switch.ts";
import { noticeSchema } from "./notice.ts";
import { paymentNotices } from "./payments.ts";
import { quotaNotices, storageNotices } from "./plan.ts";
import { rateLimitNotices } from "./rate-limits.ts";

/** The gravest first. */
const SOURCES = [
  killSwitchNotices,
  quotaNotices,
  rateLimitNotices,
  paymentNotices,
  storageNotices,
  deliveryNotices,
];

const getNotices = route({
  name: "getNotices",
  method: "GET",
  path: "/api/notices",
  summary: "See what is wrong with the account now, until when, and the way out",
  description:
    "A notice goes when its cause does. One of a rate limit goes about a minute after the last refusal.",
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  response: okWith({
    notices: z.array(noticeSchema).describe("The gravest first."),
    owners: z.array(personSchema).describe("Whom to ask. Empty while there is no notice."),
  }),
  async handle({ services, caller: { account } }) {
    const found = (await Promise.all(SOURCES.map((source) => source(services, account)))).flat();
    return { ok: true, notices: found, owners: found.length > 0 ? await ownersOf(services, account.id) : [] };
  },
});

function ownersOf({ db }: Services, accountId: string): Promise<z.output<typeof personSchema>[]> {
  return db
    .select({ id: members.id, name: members.name, email: members.email })
    .from(members)
    .where(isMemberOf(accountId, eq(members.role, "owner"), isNotNull(members.joinedAt)))
    .orderBy(members.joinedAt);
}

export const notices: Feature = { name: "Notices", routes: [getNotices] };
