import type { NewEntry } from "../../src/db/entries.ts";
import type { StoredEvent } from "../../src/events/event.ts";
import type { Allowance } from "../../src/plans/allowance.ts";
import type { Window, WindowState } from "../windows.ts";
import type { Approval } from "./approvals.ts";
import type { Charge } from "./budgets.ts";
import type { NewReplay, Replay, ReplayKey } from "./replays.ts";
import type { Session } from "./sessions.ts";
import type { MessagePlace } from "./stored-messages.ts";

// What the Worker and the account object say to each other. During a deployment a new Worker can meet an
// old object, so these only ever gain members.

/** Comes with each call made for a request. */
export interface Ticket {
  readonly accountId: string;
  /** The version of the settings that the Worker relied on. */
  readonly version: number;
  /** Set when those were read after the request came, so that only a concurrent change can be newer. */
  readonly isCurrent?: boolean;
  /** Empty when an earlier call has counted this request. */
  readonly windows: readonly Window[];
}

/** What must hold for a request to go ahead. */
export interface Conditions {
  /** There must be a decision left in it. */
  readonly allowance?: Allowance | undefined;
  /** The request must not have been answered before. */
  readonly replayKey?: ReplayKey | undefined;
  /** Fewer sessions than this must be open. */
  readonly maxOpenSessions?: number | undefined;
}

/** Written whole or not at all. */
export interface Commit extends Conditions {
  /** The first one's id identifies the commit when it is retried. */
  readonly entries: readonly NewEntry[];
  /** The account must have stored fewer bytes of text than this today. */
  readonly storageLimit?: number | undefined;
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
  /** Of the chat messages whose text the entries hold. */
  readonly messagePlaces?: readonly MessagePlace[] | undefined;
}

/** Why a request that passed its windows cannot go ahead as it is. */
export type Objection =
  | { readonly reason: "quota_spent" }
  | { readonly reason: "answered_before"; readonly replay: Replay }
  | { readonly reason: "too_many_sessions" }
  /** The approval or the session has changed since it was read. */
  | { readonly reason: "overtaken" }
  | { readonly reason: "over_budget"; readonly budgets: readonly string[] };

export type Refusal =
  /** The settings have changed. Nothing was counted. */
  | { readonly reason: "stale" }
  /** The commit must be made again without its text. */
  | { readonly reason: "storage_spent" }
  | { readonly reason: "rate_limited"; readonly window: WindowState; readonly roomAt: number }
  | Objection;
