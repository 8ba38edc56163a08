/** Requests a second of `authorize` in a service that holds many decisions, beside one that starts empty. */

import { randomUUID } from "node:crypto";
import { type Service, withService } from "../scripts/scratch-service.ts";
import { finishBackgroundWork } from "./support/background.ts";
import { openLedger } from "./support/ledger.ts";
import { specimensOf } from "./support/specimens.ts";
import { isInstalled } from "./throughput/peers.ts";
import { authorize, race } from "./throughput/race.ts";
import { ACTIONS } from "./throughput/traffic.ts";

const STORED_DECISIONS = 100_000;

async function fill(service: Service): Promise<void> {
  const [account] = service.accounts;
  const ledger = await openLedger(service, account.ownerKey);
  const specimens = await specimensOf(ledger, ACTIONS);
  await ledger.append(STORED_DECISIONS, (index) => {
    const specimen = specimens[index % specimens.length];
    if (!specimen) throw new Error("There are no specimens");
    const record = { ...specimen.record, id: randomUUID() };
    return { record, salt: "00", content: JSON.stringify(specimen.content) };
  });
  await finishBackgroundWork(service, account);
}

if (!isInstalled("wrk")) throw new Error("This benchmark needs wrk on the PATH.");
await withService({ accounts: 1 }, async (full) => {
  await fill(full);
  await withService({ accounts: 1 }, (empty) =>
    race(authorize("an empty start", empty), [authorize(`${STORED_DECISIONS} stored decisions`, full)]),
  );
});
