import type { StoredEvent } from "../../events/event.ts";
import type { Allowance } from "../../plans/allowance.ts";
import type { NewEntry } from "../entries.ts";
import type { Window, WindowState } from "../windows.ts";
import type { Approval, ApprovalRequest, EarlierApprovals } from "./approval.ts";
import type { NewReplay, Replay, ReplayKey } from "./replay.ts";
import type { Session } from "./session.ts";

// What the Worker and the account object say to each other about one request.

/** Comes with each call made for a request. */
export interface Envelope {
  readonly accountId: string;
  /** The version of the settings that the Worker relied on. */
  readonly version: number;
  /** Set when those were read after the request came, so that only a concurrent change can be newer. */
  readonly isCurrent?: boolean;
  /** Empty when an earlier call has counted this request. */
  readonly windows: readonly Window[];
  /** The session whose lock the request holds, and gives back with this call. */
  readonly unlocks?: string | undefined;
}

/** What a request reads before it commits. */
export interface Read {
  /** There must be a decision left in it, unless the request has been answered before. */
  readonly allowance?: Allowance | undefined;
  readonly replayKey?: ReplayKey | undefined;
  readonly approvalId?: string;
  /** Asks for the approvals that bear on this request. A result finds its call by `callId` where it can. */
  readonly approvalsOf?: (ApprovalRequest & { readonly isResult?: true }) | undefined;
  readonly session?: SessionRead | undefined;
  readonly marks?: readonly MarkRead[] | undefined;
}

export interface MarkRead {
  readonly key: string;
  /** Only one reader gets it. */
  readonly takes?: boolean;
}

export interface SessionRead {
  readonly id: string;
  /** Parallel writers take turns, until the commit. `open` takes none for a session that is over. */
  readonly lock: "always" | "open" | "never";
}

export interface Snapshot {
  /** The first answer, if the request has had one. */
  readonly replay?: Replay | undefined;
  readonly approval?: Approval | undefined;
  readonly approvals?: EarlierApprovals | undefined;
  readonly session?: Session | undefined;
  /** The values of those that were found, by key. */
  readonly marks?: Readonly<Record<string, string>> | undefined;
  /** Whether the request now holds the session's lock. */
  readonly isLocked?: boolean;
}

/** Written whole or not at all. */
export interface Commit extends Pick<Read, "allowance" | "replayKey"> {
  /** The first one's id identifies the commit when it is retried. */
  readonly entries: readonly NewEntry[];
  /** The account must have stored fewer bytes of text than this today. */
  readonly storageLimit?: number | undefined;
  /** Fewer sessions than this must be open. */
  readonly maxOpenSessions?: number | undefined;
  /** It only records what has happened, so a change of settings, such as a revoked key, does not refuse it. */
  readonly isAfterTheFact?: boolean;
  readonly drawsDecision?: boolean;
  readonly events?: readonly StoredEvent[];
  readonly replay?: NewReplay | undefined;
  /** The next revision of an approval, or a new one. */
  readonly approval?: Approval | undefined;
  /** The next revision of a session, or a new one. */
  readonly session?: Session | undefined;
  /** Each must fit its budget. They are only checked unless `appliesCharges` is set. */
  readonly charges?: readonly Charge[];
  readonly appliesCharges?: boolean;
  readonly marks?: readonly Mark[] | undefined;
}

/** Why nothing was read or written. */
export type Refusal =
  /** The settings have changed. The request was not counted. */
  | { readonly reason: "stale"; readonly version: number }
  | { readonly reason: "rate_limited"; readonly window: WindowState; readonly roomAt: number }
  | { readonly reason: "quota_spent" }
  | { readonly reason: "too_many_sessions" }
  /** The approval or the session has changed since it was read, or the request has been answered meanwhile. */
  | { readonly reason: "conflict" }
  /** The commit must be made again without its text. */
  | { readonly reason: "storage_spent" }
  | { readonly reason: "over_budget"; readonly budgets: readonly string[] };

/** What the gateway remembers of a conversation from one request to the next. It holds none of its text. */
export interface Mark {
  /** A keyed hash. */
  readonly key: string;
  readonly value: string;
  readonly customerId?: string | undefined;
}

/** A charge against a limit on what may be used in a sliding window. Amounts are whole numbers. */
export interface Charge {
  readonly budget: string;
  readonly amount: number;
  readonly window: number;
  /** Absent where the charge goes through whatever the total. */
  readonly limit?: number | undefined;
}

/** One commit of several parts, with their entries in order. */
export function together(...parts: readonly (Commit | undefined)[]): Commit {
  return Object.assign({}, ...parts, { entries: parts.flatMap((part) => part?.entries ?? []) });
}
