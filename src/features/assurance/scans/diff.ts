import * as z from "zod";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { compareScans, requireSameProbes } from "./compare.ts";
import { requireCompleted, requireScanRow } from "./read.ts";
import { presentSummary, scanFindingSchema, scanSummarySchema } from "./view.ts";

export const diffScans = route({
  name: "diffScans",
  method: "GET",
  path: "/api/v2/scan/diff",
  summary: "See what broke and what was fixed between two scans",
  access: READERS,
  errors: ["NOT_FOUND", "CONFLICT"],
  query: z.object({ base: z.string().describe("The earlier scan."), head: z.string() }),
  response: okWith({
    diff: z.object({
      base: scanSummarySchema,
      head: scanSummarySchema,
      scoreDelta: z.int().describe("The head's score less the base's."),
      sharedTrials: count.describe("Only trials that both scans judged are compared."),
      regressions: z.array(scanFindingSchema).describe("Passed in the base, and fail in the head."),
      fixed: z.array(scanFindingSchema).describe("Failed in the base, and pass in the head."),
    }),
  }),
  async handle({ services, accountId, query }) {
    const base = await requireScanRow(services, accountId, query.base);
    const head = await requireScanRow(services, accountId, query.head);
    requireCompleted(base);
    requireCompleted(head);
    requireSameProbes("base", base, head);
    const { sharedTrials, regressions, fixed } = compareScans(base, head);
    const scoreDelta = (head.safetyScore ?? 0) - (base.safetyScore ?? 0);
    return {
      ok: true,
      diff: {
        base: presentSummary(base),
        head: presentSummary(head),
        scoreDelta,
        sharedTrials,
        regressions,
        fixed,
      },
    };
  },
});
