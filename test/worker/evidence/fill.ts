import { env } from "cloudflare:workers";
import { callAccount } from "../../../src/db/account/api.ts";
import { activityEntry } from "../../../src/db/entries.ts";

/** Appends entries with this content in one commit, which is far quicker than as many requests. */
export async function fillLedger({ accountId }, count, content = {}) {
  const entries = Array.from({ length: count }, () =>
    activityEntry(
      {
        kind: "session",
        id: crypto.randomUUID(),
        accountId,
        actor: "test",
        name: "session.started",
        subjectId: "s",
      },
      content,
    ),
  );
  const envelope = { accountId, version: 0, isCurrent: true, windows: [] };
  await callAccount(env, accountId, async (account) => {
    await account.commit(envelope, { entries }, false);
    await account.drain();
  });
}
