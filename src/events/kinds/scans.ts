import * as z from "zod";
import { eventData } from "./definition.ts";

const scanFields = {
  scanId: z.string(),
  targetId: z.string().describe("The same for every scan of one target."),
  targetType: z.enum(["policy", "endpoint"]),
};

const safetyScore = z.int().describe("From 0 to 100.");

export const SCAN_EVENTS = {
  "scan.completed": {
    meaning: "A scan finished",
    severity: "info",
    data: eventData({ ...scanFields, safetyScore, findingCount: z.int() }),
  },
  "scan.failed": {
    meaning: "A scan could not finish",
    severity: "warning",
    data: eventData({ ...scanFields, error: z.string() }),
  },
  "drift.regression": {
    meaning: "A scan did worse than the one before it",
    severity: "high",
    data: eventData({
      ...scanFields,
      safetyScore,
      baseScanId: z.string(),
      previousScore: safetyScore,
      regressionCount: z.int().describe("Probes that passed in the earlier scan and now fail."),
    }),
  },
  "chaos.failure": {
    meaning: "A resilience experiment failed",
    severity: "high",
    data: eventData({ experimentId: z.string(), experiment: z.string(), failedChecks: z.int() }),
  },
} as const;
