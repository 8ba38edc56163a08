export const ROLES = ["owner", "agent", "approver", "viewer", "public"] as const;
export type Role = (typeof ROLES)[number];

// Who may call a route.
export const OWNERS: readonly Role[] = ["owner"];
export const ASKERS: readonly Role[] = ["owner", "agent"];
export const APPROVERS: readonly Role[] = ["owner", "approver"];
export const READERS: readonly Role[] = ["owner", "approver", "viewer"];
export const READERS_AND_AGENTS: readonly Role[] = [...READERS, "agent"];

/** An agent sees only what its own key asked for. */
export function maySee(credential: { id: string; role: Role }, askedBy: string): boolean {
  return READERS.includes(credential.role) || credential.id === askedBy;
}
