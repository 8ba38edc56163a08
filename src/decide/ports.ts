import type { Commit, Envelope, Read, Refusal, Snapshot } from "../db/account/commit.ts";
import type { Services } from "../db/services.ts";
import type { Window, WindowState } from "../db/windows.ts";
import type { Caller } from "./caller.ts";
import type { Model } from "./model/index.ts";

/** All that the decision path needs from whoever calls it: an HTTP request, or a chaos experiment. */
export interface Ports {
  readonly services: Services;
  readonly store: AccountStore;
  /** What was asked for, as the ledger names it. */
  readonly operation: string;
  readonly startedAt: number;
  /** Where people reach this deployment, for the links to approvals. */
  readonly origin: string;
  /** Reads the caller afresh. Throws if its key no longer works. `version` is the account object's. */
  reloadCaller(version: number): Promise<Caller>;
  /** The windows that the request counts in. */
  windowsOf(caller: Caller, purpose: "deciding" | "other"): readonly Window[];
  /** The error for a window that is full. */
  rateLimited(window: WindowState, roomAt: number): Error;
  modelOf(caller: Caller): Model | undefined;
  idempotencyKey?(): Promise<IdempotencyKey | undefined>;
}

/** The two calls of the account object by which a request goes through. */
export interface AccountStore {
  read(envelope: Envelope, wanted: Read): Promise<Snapshot | Refusal>;
  commit(envelope: Envelope, commit: Commit): Promise<Refusal | undefined>;
}

export interface IdempotencyKey {
  readonly key: string;
  /** The request as it was sent. */
  readonly body: unknown;
  /** Called when the first answer is given again. */
  onReplay(): void;
}
