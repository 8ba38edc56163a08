import type { Account, Credential } from "../db/schema/accounts.ts";
import type { Member } from "../db/schema/members.ts";
import { isSameAgent } from "../engine/index.ts";
import { DAY } from "../platform/clock.ts";
import { ApiError } from "../platform/errors.ts";
import { READERS } from "../platform/roles.ts";

/** A member of the account. */
export interface Person {
  readonly id: string;
  readonly name: string;
  readonly email: string;
}

/** Who is asking, as of one version of the account's settings. It may come from a cache and be out of date. */
export interface Caller {
  readonly credential: Credential;
  readonly account: Account;
  /** Whose login or key this is. Null for a key of the account itself. */
  readonly person: (Person & Pick<Member, "resetAt">) | null;
}

declare const checked: unique symbol;

/** A caller that the account object has found current during this request. Only `Admission` makes one. */
export interface CheckedCaller extends Caller {
  readonly [checked]: true;
  /** The version of the settings against which its edit was checked. */
  readonly basedOn?: number;
}

/** The account and the actor of a change of settings. */
export function madeBy({ account, credential, basedOn }: CheckedCaller): {
  accountId: string;
  actor: string;
  basedOn?: number;
} {
  return { accountId: account.id, actor: credential.id, ...(basedOn !== undefined && { basedOn }) };
}

/** For what gives a member new powers: a key of theirs, which an agent may hold, is not enough. */
export function loggedInPerson({ credential, person }: Caller): Person {
  if (credential.kind === "login" && person) return person;
  throw new ApiError("FORBIDDEN", "A key cannot do this. Log in as yourself.");
}

/**
 * The owner who resets a member sees the link, and could be the one who has used it. The member, who has been
 * locked out, gets a day to notice. Gives the end of that day while it lasts.
 */
export function doubtedUntil({ person }: Caller): number | undefined {
  const until = person?.resetAt ? person.resetAt + DAY : 0;
  return until > Date.now() ? until : undefined;
}

/** The agent that a request speaks for. A key that is bound to one may name no other. */
export function agentOf({ credential }: Caller, named: string | undefined): string | undefined {
  if (credential.agentId === null) return named;
  if (named === undefined || isSameAgent(named, credential.agentId)) return credential.agentId;
  throw new ApiError("FORBIDDEN", "This key is bound to one agent, and the request names another.");
}

/** The one agent whose doings a reader's key sees, if it is bound to one. */
export function watchedAgent({ credential }: Caller): string | undefined {
  return READERS.includes(credential.role) ? (credential.agentId ?? undefined) : undefined;
}

export function watches(caller: Caller, agentId: string | null | undefined): boolean {
  const watched = watchedAgent(caller);
  return watched !== undefined && isSameAgent(watched, agentId);
}
