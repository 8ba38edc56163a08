import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import type { Services } from "../../db/services.ts";
import { signerOf } from "../../db/signing.ts";
import { invalid } from "../../platform/errors.ts";
import { type Checkpoint, ledgerOrigin, signCheckpoint, type TreeState } from "../../proof/checkpoint.ts";
import type { Head } from "../../proof/schemas.ts";

export const sizeParameter = z.coerce.number().int().min(0);

export function requireEarlierSize(parameter: string, size: number, treeSize: number): void {
  if (size > treeSize) throw invalid(parameter, `must be at most the tree's size, which is ${treeSize}`);
}

export function ledgerStateOf({ settings }: Services, accountId: string, state: TreeState): Checkpoint {
  const origin = ledgerOrigin(settings.SERVICE_CHECKPOINT_ORIGIN, accountId);
  return { origin, treeSize: state.treeSize, rootHash: state.rootHash };
}

export async function signedCheckpoint(services: Services, checkpoint: Checkpoint): Promise<string> {
  return signCheckpoint(await signerOf(services), checkpoint);
}

export async function currentLedgerState(services: Services, accountId: string): Promise<Checkpoint> {
  const state = await callAccount(services.env, accountId, (account) => account.head());
  if (!state) throw new Error("The ledger has no head");
  return ledgerStateOf(services, accountId, state);
}

/** The ledger as it is now, signed. With `earlier`, also the proof that it grew from that size. */
export async function ledgerHead(
  services: Services,
  accountId: string,
  earlier: { readonly parameter: string; readonly size: number | undefined },
): Promise<Head> {
  const state = await currentLedgerState(services, accountId);
  const { treeSize, rootHash } = state;
  const head = { treeSize, rootHash, checkpoint: await signedCheckpoint(services, state) };
  const from = earlier.size;
  if (from === undefined) return head;

  requireEarlierSize(earlier.parameter, from, treeSize);
  const proof = await callAccount(services.env, accountId, (account) => account.consistency(from, treeSize));
  return { ...head, from, consistency: proof?.path };
}
