import { isSameAgent } from "../engine/agent-id.ts";
import { describeTerms, ENTITLEMENTS, type Entitlement, isEntitled } from "../plans/entitlements.ts";
import { isSameSecret } from "../platform/encryption.ts";
import { type Caller, secretIn } from "./caller.ts";
import type { Exchange } from "./context.ts";
import { ApiError } from "./errors.ts";
import type { Route } from "./route.ts";

export function isAdmin({ request, services }: Exchange): boolean {
  const token = services.settings.SERVICE_ADMIN_TOKEN;
  return token !== undefined && isSameSecret(secretIn(request) ?? "", token);
}

export function requireAdmin(exchange: Exchange): void {
  if (isAdmin(exchange)) return;
  throw new ApiError("UNAUTHORIZED", "This route takes the operator's SERVICE_ADMIN_TOKEN as its key.");
}

export function requireAccess(caller: Caller, { access, requires }: Route): void {
  const { role } = caller.credential;
  if (typeof access !== "string" && !access.includes(role)) {
    const allowed = access.join(" or ");
    throw new ApiError("FORBIDDEN", `This key has the ${role} role, and the route needs ${allowed}.`);
  }
  if (requires) requireEntitlement(caller, requires);
}

export function requireEntitlement({ account }: Caller, entitlement: Entitlement): void {
  if (isEntitled(account, entitlement)) return;
  const { lowestPlan, addOn } = ENTITLEMENTS[entitlement];
  throw new ApiError("FORBIDDEN", describeTerms(entitlement), { requiredPlan: lowestPlan, addOn });
}

/** The agent that a request speaks for. A key that is bound to one may name no other. */
export function agentOf({ credential }: Caller, named: string | undefined): string | undefined {
  if (credential.agentId === null) return named;
  if (named === undefined || isSameAgent(named, credential.agentId)) return credential.agentId;
  throw new ApiError("FORBIDDEN", "This key is bound to one agent, and the request names another.");
}
