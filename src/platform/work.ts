export const WORK_QUEUE_NAME = "gatehouse-work";

/**
 * A hint that an account has work waiting in storage. The queue may drop or repeat it, so handlers are
 * idempotent, and a cron job finds whatever a lost message leaves behind.
 */
export interface WorkMessage {
  readonly topic: string;
  readonly accountId: string;
  /** The stored thing to work on, where the topic is about one. */
  readonly subjectId?: string;
  /** With `HISTORY_GREW`, where the sender knows. It spares most accounts a query. */
  readonly hasCollector?: boolean;
}

/** Asks for a cron job that the cron had no budget left for. */
export interface CronJobMessage {
  readonly cronJob: string;
}

export type QueuedWork = (WorkMessage | CronJobMessage) & {
  /** How many invocations in a row have had no budget left for it. */
  readonly passedOver?: number;
};

/** Sent by the account object when it has moved ledger entries to the account's history. */
export const HISTORY_GREW = "history.grew";

/** Sent when some of an account's history may be due to move from D1 to the archive. */
export const ARCHIVE_DUE = "archive.due";

/** Sent when an account has events that its subscribers have not seen. */
export const EVENTS_STORED = "events.stored";

/** Asks for a delivery's next step. It is void if the delivery's row has moved on from this turn. */
export interface DeliveryMessage {
  readonly deliveryId: string;
  readonly turn: number;
}

/** Asks for a scan's next part. It is void while another consumer holds the scan. */
export interface ScanMessage {
  readonly accountId: string;
  readonly scanId: string;
}

/** Asks for the next batch of entries to go to an account's collector. It is void while one is on its way. */
export interface TelemetryMessage {
  readonly accountId: string;
}

const MAX_MESSAGES_IN_BATCH = 100;

/** Sends any number of messages, none too, in batches that a queue takes. */
export async function sendAll<Body>(
  queue: Queue<Body>,
  bodies: readonly Body[],
  options: { readonly delaySeconds?: number } = {},
): Promise<void> {
  for (let start = 0; start < bodies.length; start += MAX_MESSAGES_IN_BATCH) {
    const part = bodies.slice(start, start + MAX_MESSAGES_IN_BATCH);
    await queue.sendBatch(part.map((body) => ({ body, ...options })));
  }
}
