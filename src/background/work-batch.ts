import type { Services } from "../db/services.ts";
import { SECOND } from "../platform/clock.ts";
import { logFault } from "../platform/log.ts";
import { type CronJobMessage, type QueuedWork, sendAll, type WorkMessage } from "../platform/work.ts";
import { isBudgetSpent } from "./budget.ts";

/** A queue hands over its next batch only when the last has ended, so a backlog must not prolong one. */
const FURTHER_TURNS_FOR = SECOND;

type Work = WorkMessage | CronJobMessage;

interface Task {
  readonly message: Message<QueuedWork>;
  readonly work: Work;
  readonly passedOver: number;
  hasHadTurn: boolean;
}

/**
 * Gives the messages of a batch turns, one at a time and round robin, while the budget lasts. The rest is
 * queued again. `runStep` tells whether its work needs another turn.
 */
export async function runRoundRobin(
  services: Services,
  messages: readonly Message<QueuedWork>[],
  runStep: (work: Work) => Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + FURTHER_TURNS_FOR;
  const mayGo = ({ hasHadTurn }: Task): boolean =>
    !isBudgetSpent(services) && !(hasHadTurn && Date.now() >= deadline);

  const line = tasksOf(messages);
  for (let task = line[0]; task && mayGo(task); task = line[0]) {
    line.shift();
    task.hasHadTurn = true;
    try {
      if (await runStep(task.work)) line.push(task);
      else task.message.ack();
    } catch (fault) {
      retry(task, fault);
    }
  }
  await requeue(services, line);
}

/** Those passed over most often go first. Messages are only hints, so of equal ones a single one is kept. */
function tasksOf(messages: readonly Message<QueuedWork>[]): Task[] {
  const tasks = messages.map((message): Task => {
    const { passedOver = 0, ...work } = message.body;
    return { message, work, passedOver, hasHadTurn: false };
  });
  const distinct = new Map<string, Task>();
  for (const task of tasks.toSorted((first, second) => second.passedOver - first.passedOver)) {
    const key = JSON.stringify(task.work);
    if (distinct.has(key)) task.message.ack();
    else distinct.set(key, task);
  }
  return [...distinct.values()];
}

/** As new messages, since a retry uses up one of the few that a message has. */
async function requeue({ env }: Services, tasks: readonly Task[]): Promise<void> {
  const bodies = tasks.map(({ work, passedOver, hasHadTurn }) =>
    hasHadTurn ? work : { ...work, passedOver: passedOver + 1 },
  );
  try {
    await sendAll(env.WORK_QUEUE, bodies);
    for (const { message } of tasks) message.ack();
  } catch (fault) {
    for (const task of tasks) retry(task, fault);
  }
}

function retry({ message, work }: Task, fault: unknown): void {
  logFault("work.failed", fault, { ...work, attempts: message.attempts });
  message.retry({ delaySeconds: 2 ** message.attempts });
}
