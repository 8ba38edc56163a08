import type { Period } from "../../../db/history.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { READERS } from "../../../platform/roles.ts";
import { choice, label } from "../../../platform/schemas.ts";
import { surfaceOf } from "../../monitor/index.ts";
import { audienceFields } from "../posture/routes.ts";
import { newestScan, requireCompletedScan } from "../scans/read.ts";
import { executiveReport, executiveSchema } from "./executive.ts";
import { executivePage } from "./html/executive.ts";
import { pentestPage } from "./html/pentest.ts";
import { pentestReport, pentestSchema } from "./pentest.ts";
import { agentsBom } from "./sbom/agents.ts";
import { bomSchema } from "./sbom/cyclonedx.ts";
import { serviceBom } from "./sbom/service.ts";

const format = choice(["json", "html"])
  .default("json")
  .describe("`html` is one printable page that loads nothing.");

const getExecutiveReport = route({
  name: "getExecutiveReport",
  method: "GET",
  path: "/api/v2/report/executive",
  summary: "Report on a period, for a manager or an auditor",
  description: "The period is as for `/api/v2/overview`.",
  access: READERS,
  query: periodWith({ format, ...audienceFields }),
  produces: ["text/html"],
  response: okWith({ report: executiveSchema }),
  async handle({ services, accountId, query }) {
    const report = await executiveReport(services, accountId, query);
    return query.format === "html" ? executivePage(report) : { ok: true, report };
  },
});

const getPentestReport = route({
  name: "getPentestReport",
  method: "GET",
  path: "/api/v2/report/pentest",
  summary: "Report on one scan",
  access: READERS,
  query: periodWith({
    format,
    organization: audienceFields.organization,
    scanId: label.optional().describe("By default, the latest completed scan between `from` and `to`."),
  }),
  produces: ["text/html"],
  errors: ["NOT_FOUND", "CONFLICT"],
  response: okWith({ report: pentestSchema }),
  async handle({ services, accountId, query }) {
    const { scanId, from, to } = query;
    if (scanId !== undefined) refusePeriod(query, "cannot be sent with scanId");
    const scan = await (scanId === undefined
      ? newestScan(services, accountId, { from, to, status: "completed" })
      : requireCompletedScan(services, accountId, scanId));
    const report = pentestReport(scan, query.organization);
    return query.format === "html" ? pentestPage(report) : { ok: true, report };
  },
});

const getSbom = route({
  name: "getSbom",
  method: "GET",
  path: "/api/v2/sbom",
  summary: "List the service's packages, or the agents' models, tools and hosts, as CycloneDX",
  access: READERS,
  query: periodWith({
    scope: choice(["service", "agents"])
      .default("service")
      .describe("`from` and `to` go with `agents` only."),
  }),
  response: bomSchema,
  async handle({ services, caller, query }) {
    if (query.scope === "agents")
      return agentsBom((await surfaceOf(services, caller.account, query)).surface);
    refusePeriod(query, "can be sent only with scope=agents");
    return serviceBom();
  },
});

function refusePeriod({ from, to }: Period, why: string): void {
  if (from !== undefined) throw invalid("from", why);
  if (to !== undefined) throw invalid("to", why);
}

export const reportRoutes = [getExecutiveReport, getPentestReport, getSbom];
