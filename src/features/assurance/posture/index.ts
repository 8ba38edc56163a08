import type { Feature } from "../../../http/feature.ts";
import { HISTORY_GREW } from "../../../platform/work.ts";
import { getThreatModel } from "../threat-model/route.ts";
import { assess } from "./assess.ts";
import { badgeRoutes } from "./badge.ts";
import { postureRoutes } from "./routes.ts";
import { assessAfter, assessIfDue, markDue, POSTURE_DUE, queueDueAssessments } from "./triggers.ts";

export { currentAssessment, scoreHistory } from "./assess.ts";
export { frameworkSchema, NOT_A_CERTIFICATION } from "./frameworks.ts";
export { maturityOf, maturitySchema } from "./maturity.ts";
export { type Audience, narrativeOf } from "./narrative.ts";
export { audienceFields, historySchema } from "./routes.ts";
export { bandOf, scoreSchema } from "./score.ts";

export const posture: Feature = {
  name: "Posture",
  routes: [...postureRoutes, ...badgeRoutes, getThreatModel],
  work: {
    [HISTORY_GREW]: assessIfDue,
    [POSTURE_DUE]: async (services, { accountId }) => void (await assess(services, accountId)),
  },
  cronJobs: { queueDueAssessments },
  onHistory: markDue,
  onEvents: assessAfter,
};
