import type { Credential } from "../db/schema/accounts.ts";
import { READERS } from "../platform/roles.ts";
import type { Limits, OwnWindow } from "./route.ts";

// Hook events and people's oversight count in windows of their own key, not in their address's.

export const HOOK_LIMITS: Limits = { own: () => ({ name: "hooks", limit: 1200 }) };

const OVERSIGHT_PER_MINUTE = 600;

/** Each route has its own, so that no amount of reading uses up the kill switch. */
function oversightWindow({ role }: Credential): OwnWindow | undefined {
  return READERS.includes(role) ? { limit: OVERSIGHT_PER_MINUTE } : undefined;
}

/** For the kill switch, the approvals inbox, and what the console reads on its way to them. */
export const OVERSIGHT_LIMITS: Limits = { own: oversightWindow };

/** The same, and a held call's wait for its answer is part of its hook event. */
export const APPROVAL_WAIT_LIMITS: Limits = {
  own(credential, { searchParams }): OwnWindow | undefined {
    const isWaiting = Number(searchParams.get("wait")) > 0;
    return isWaiting ? { name: "waits", limit: OVERSIGHT_PER_MINUTE } : oversightWindow(credential);
  },
};
