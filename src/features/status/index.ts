import * as z from "zod";
import type { Feature } from "../../http/feature.ts";
import { okWith, route } from "../../http/route.ts";
import { API_VERSIONS, CURRENT_VERSION, VERSION_STATUSES } from "../../http/versions.ts";
import { isoTime } from "../../platform/clock.ts";
import { ApiError } from "../../platform/errors.ts";
import { READERS } from "../../platform/roles.ts";
import { timestamp } from "../../platform/schemas.ts";
import { checkComponents, componentSchema, overallStatusOf } from "./checks.ts";

const ping = route({
  name: "ping",
  method: "GET",
  path: "/api/ping",
  summary: "See that the service answers",
  access: "open",
  response: okWith({ time: timestamp }),
  handle: () => ({ ok: true, time: isoTime(Date.now()) }),
});

const health = route({
  name: "health",
  method: "GET",
  path: "/api/health",
  summary: "See whether the service can decide",
  description: "The summary of `/api/v2/status`. It answers 503 while a part is down.",
  access: "open",
  errors: ["UNAVAILABLE"],
  response: okWith({ status: z.enum(["healthy", "degraded"]) }),
  async handle({ services }) {
    const status = overallStatusOf(await checkComponents(services));
    if (status === "down") throw new ApiError("UNAVAILABLE", "A part of the service is down.");
    return { ok: true, status };
  },
});

const getStatus = route({
  name: "getStatus",
  method: "GET",
  path: "/api/v2/status",
  summary: "Check the databases, the objects, the queues and the model's breaker",
  access: READERS,
  response: okWith({
    status: z.enum(["healthy", "degraded", "down"]).describe("That of the worst component."),
    checkedAt: timestamp,
    components: z.array(componentSchema),
  }),
  async handle({ services, accountId }) {
    const components = await checkComponents(services, accountId);
    return { ok: true, status: overallStatusOf(components), checkedAt: isoTime(Date.now()), components };
  },
});

const listVersions = route({
  name: "listVersions",
  method: "GET",
  path: "/api/versions",
  summary: "List the API's versions",
  access: "open",
  response: okWith({
    current: z.string(),
    versions: z.array(
      z.object({
        version: z.string(),
        status: z.enum(VERSION_STATUSES),
        deprecationDate: z.iso.date().nullable(),
        sunsetDate: z.iso.date().nullable(),
        changes: z.array(z.string()),
      }),
    ),
  }),
  handle: () => ({
    ok: true,
    current: CURRENT_VERSION.version,
    versions: API_VERSIONS.map(({ judgeShape: _judgeShape, ...entry }) => entry),
  }),
});

export const status: Feature = { name: "Status", routes: [ping, health, getStatus, listVersions] };
