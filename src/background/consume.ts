import type { Services } from "../db/services.ts";
import { logFault } from "../platform/log.ts";
import {
  type CronJobMessage,
  EVENTS_STORED,
  HISTORY_GREW,
  type QueuedWork,
  sendAll,
  WORK_QUEUE_NAME,
  type WorkMessage,
} from "../platform/work.ts";
import { isBudgetSpent, withBudget } from "./budget.ts";
import { dispatchEvents, requeueStrandedEvents } from "./dispatch.ts";
import { followPage, requeueLaggingHistories } from "./follow.ts";
import { runRoundRobin } from "./work-batch.ts";

type CronJob = (services: Services) => Promise<void>;

export async function consumeBatch(
  unbudgeted: Services,
  batch: MessageBatch,
  context: ExecutionContext,
): Promise<void> {
  const services = withBudget(unbudgeted);
  if (batch.queue === WORK_QUEUE_NAME) {
    const messages = batch.messages as readonly Message<QueuedWork>[];
    return runRoundRobin(services, messages, (work) => runStep(services, work));
  }
  const consume = services.subscribers
    .map(({ queues }) => queues?.[batch.queue])
    .find((found) => found !== undefined);
  if (!consume) throw new Error(`No feature consumes the queue ${batch.queue}`);
  await consume(services, batch, context);
}

/** One cron job's fault does not keep the others from running. Those that the budget leaves out are queued. */
export async function runCronJobs(unbudgeted: Services): Promise<void> {
  const services = withBudget(unbudgeted);
  const left: CronJobMessage[] = [];
  for (const [cronJob, run] of cronJobsOf(services)) {
    if (isBudgetSpent(services)) left.push({ cronJob });
    else await run(services).catch((fault: unknown) => logFault("cron_job.failed", fault, { cronJob }));
  }
  await sendAll(services.env.WORK_QUEUE, left);
}

function cronJobsOf({ subscribers }: Services): Map<string, CronJob> {
  const ofFeatures = subscribers.flatMap(({ cronJobs }) => Object.entries(cronJobs ?? {}));
  return new Map([...Object.entries({ requeueStrandedEvents, requeueLaggingHistories }), ...ofFeatures]);
}

/** Tells whether the work needs another turn. */
async function runStep(services: Services, work: WorkMessage | CronJobMessage): Promise<boolean> {
  if ("cronJob" in work) {
    await cronJobsOf(services).get(work.cronJob)?.(services);
    return false;
  }
  const { topic, accountId } = work;
  if (topic === EVENTS_STORED) await dispatchEvents(services, accountId);
  const hasMore = topic === HISTORY_GREW && (await followPage(services, accountId));
  for (const handle of services.subscribers.flatMap((feature) => feature.work?.[topic] ?? [])) {
    if (isBudgetSpent(services)) return true;
    await handle(services, work);
  }
  return hasMore;
}
