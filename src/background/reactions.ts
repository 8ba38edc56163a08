import type { Erasure, Reaction, Services } from "../db/services.ts";

export async function forgetEverywhere(
  services: Services,
  accountId: string,
  erasure: Erasure,
): Promise<void> {
  for (const { forget } of services.subscribers) await forget?.(services, accountId, erasure);
}

export function combine(reactions: readonly Reaction[]): Reaction {
  return {
    statements: reactions.flatMap(({ statements }) => statements),
    events: reactions.flatMap(({ events }) => events),
  };
}
