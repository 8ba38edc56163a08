import { and, eq, gt, lt, ne } from "drizzle-orm";
import { type Pin, pins } from "../../db/schema/mcp-proxy.ts";
import type { Erasure, Services } from "../../db/services.ts";

/** The hash stays, so that a definition which comes back is still held or rejected. */
const WITHOUT_TEXT = { definition: "{}", size: 0, findings: [], agentId: null };

export function hasText({ size }: Pick<Pin, "size">): boolean {
  return size > 0;
}

/** A pinned definition is a setting, and is masked. The others are kept as they came, so they expire. */
export async function forgetPinText({ db }: Services, accountId: string, erasure: Erasure): Promise<void> {
  if (erasure.scope !== "older") return;
  const isExpired = and(ne(pins.status, "pinned"), lt(pins.updatedAt, erasure.before), gt(pins.size, 0));
  await db
    .update(pins)
    .set(WITHOUT_TEXT)
    .where(and(eq(pins.accountId, accountId), isExpired));
}
