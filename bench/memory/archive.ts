import { setTimeout as sleep } from "node:timers/promises";
import type { Service } from "../../scripts/scratch-service.ts";
import { activityEntry } from "../../src/db/entries.ts";
import { EVERY_MINUTE } from "../../src/local/cron.ts";
import { newId } from "../../src/platform/ids.ts";
import { openLedger } from "../support/ledger.ts";

/** As many as a page opens. */
const SEGMENTS = 16;
/** Two just fit in a segment. */
const LENGTH = 990_000;
const ENTRIES_A_SEGMENT = 2;

export const ARCHIVE_SETTINGS = { SERVICE_RECENT_ENTRIES: "1" };

/** Fills the account's archive with segments of large entries, whose text takes two bytes a character. */
export async function fillArchive(service: Service): Promise<void> {
  const { accountId, append } = await openLedger(service, service.accounts[0].ownerKey);
  const record = {
    kind: "change",
    accountId,
    actor: "admin",
    name: "account.updated",
    subjectId: accountId,
  } as const;
  for (let count = 0; count <= SEGMENTS * ENTRIES_A_SEGMENT; count++) {
    const details = { note: `→${"x".repeat(LENGTH)}` };
    await append(1, () => activityEntry({ ...record, id: newId("chg"), settingsVersion: 0 }, { details }));
  }
  const [worker, database] = await Promise.all([
    service.miniflare.getWorker(),
    service.miniflare.getD1Database("DB"),
  ]);
  const unmoved = database.prepare("SELECT size - archived AS count FROM cursors");
  while (((await unmoved.first<number>("count")) ?? 0) > 1) {
    await worker.scheduled({ cron: EVERY_MINUTE });
    await sleep(3000);
  }
}
