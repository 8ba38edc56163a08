import * as z from "zod";
import type { Caller } from "../../../decide/caller.ts";
import { okWith, route } from "../../../http/route.ts";
import { ApiError } from "../../../platform/errors.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { optional } from "../../../platform/schemas.ts";
import {
  intervalHoursField,
  scanSchedulesOf,
  scheduleSchema,
  setScanSchedule,
  targetField,
} from "../../assurance/index.ts";

const PATH = "/api/redteam/subscription";

const REPLACEMENT =
  "Schedule scans at POST /api/v2/monitor/drift, with the Business plan or the continuous_monitoring add-on. " +
  "The red team assessment and the evidence pack are listed at GET /api/billing/plans.";

export const getLegacySubscription = route({
  name: "getLegacySubscription",
  method: "GET",
  path: PATH,
  summary: "Read the legacy red-team subscription and its scan schedules",
  description: `Not offered to new customers. ${REPLACEMENT}`,
  access: READERS,
  response: okWith({ entitled: z.boolean(), schedules: z.array(scheduleSchema), replacement: z.string() }),
  handle: async ({ services, caller }) => ({
    ok: true,
    entitled: holdsLegacy(caller),
    schedules: holdsLegacy(caller) ? await scanSchedulesOf(services, caller) : [],
    replacement: REPLACEMENT,
  }),
});

export const setLegacySchedule = route({
  name: "setLegacySchedule",
  method: "POST",
  path: PATH,
  summary: "Set a scan schedule under the legacy red-team subscription",
  description: `Not offered to new customers. ${REPLACEMENT}`,
  access: OWNERS,
  errors: ["FORBIDDEN", "CONFLICT"],
  body: z.object({ target: targetField, intervalHours: optional(intervalHoursField) }),
  response: okWith({ schedule: scheduleSchema }),
  guard(caller): void {
    if (holdsLegacy(caller)) return;
    const message = `The red-team subscription is not offered to new customers. ${REPLACEMENT}`;
    throw new ApiError("FORBIDDEN", message, { replacement: REPLACEMENT });
  },
  handle: async ({ services, caller, body }) => ({
    ok: true,
    schedule: await setScanSchedule(services, caller, body),
  }),
});

function holdsLegacy({ account }: Caller): boolean {
  return account.addOns.includes("legacy_redteam");
}
