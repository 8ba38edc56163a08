import type { Feature } from "../../http/feature.ts";
import { HISTORY_GREW } from "../../platform/work.ts";
import { disconnectAgain } from "./after-restore.ts";
import { consumeExports, queueExport, requeueLaggingCollectors, TELEMETRY_QUEUE_NAME } from "./export.ts";
import { collectorRoutes } from "./routes.ts";

export { collectorStanding } from "./standing.ts";

export const telemetry: Feature = {
  name: "OpenTelemetry",
  routes: collectorRoutes,
  work: {
    [HISTORY_GREW]: async (services, { accountId, hasCollector }) => {
      if (hasCollector !== false) await queueExport(services, accountId);
    },
  },
  queues: { [TELEMETRY_QUEUE_NAME]: consumeExports },
  cronJobs: { requeueLaggingCollectors },
  onUndone: disconnectAgain,
};
