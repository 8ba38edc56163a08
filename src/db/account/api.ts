import type { Allowance } from "../../plans/allowance.ts";
import type { Env } from "../../platform/env.ts";
import { callObject, type Stub } from "../../platform/objects.ts";
import type { LeafProof } from "../../proof/merkle/range.ts";
import type { ErasureRow } from "../schema/evidence.ts";
import type { Approval, ApprovalQuery } from "./approval.ts";
import type { Commit, Envelope, Read, Refusal, Snapshot } from "./commit.ts";
import type { Session } from "./session.ts";
import type { Withdrawal } from "./withdrawals.ts";

/** The account object's methods. During a deployment a new Worker can meet an old object, so add and do not change. */
export interface AccountApi {
  /** Counts a request, and reads what it needs in order to commit. */
  read(envelope: Envelope, wanted: Read): Promise<Snapshot | Refusal>;
  commit(envelope: Envelope, commit: Commit, isRetry: boolean): Promise<Refusal | undefined>;
  /** Appends the changes of settings that D1 has and the ledger lacks. */
  catchUp(accountId: string): Promise<void>;
  /** Resolves once D1 has all that was committed before the call. */
  drain(): Promise<void>;
  backlog(): Backlog;

  usage(month?: string): Usage;
  /** Whether the allowance has a decision left this month. */
  canDraw(allowance: Allowance): boolean;
  storedBytesToday(): number;
  overage(): OverageLine[];

  head(size?: number): Promise<TreeHead | undefined>;
  inclusion(seq: number, size?: number): Promise<Inclusion | undefined>;
  inclusions(seqs: readonly number[], size: number): Promise<(Inclusion | undefined)[]>;
  consistency(from: number, to?: number): Promise<Consistency | undefined>;
  range(start: number, end: number, size: number): Promise<LeafProof[] | undefined>;
  /** Moves some finished tiles of the first `size` leaves to R2, and tells whether more could go. */
  archiveTiles(accountId: string, size: number): Promise<boolean>;

  approval(id: string): Approval | undefined;
  approvals(query: ApprovalQuery): Approval[];
  /** The approval once it has been answered or has expired, or as it is after `timeout` milliseconds. */
  awaitApproval(id: string, timeout: number): Promise<Approval | undefined>;
  expireApprovals(fingerprint: string): void;
  session(id: string): Session | undefined;

  /** Once for each erasure, so that one which a restore repeats spares what the customer has done since. */
  forgetCustomer(customerId: string, erasure?: KeptErasure): void;
  /** A database whose version of the account is lower has been restored. */
  settingsVersion(): number;
  /** What a restored database is brought into line with. */
  standing(): Standing;
  /** Those of the run whose tiles are still in the object. */
  leaves(start: number, end: number): KeptLeaf[];
  /** For a deleted account. Nothing reaches D1 from the object afterwards. */
  erase(): Promise<void>;
}

export function callAccount<Result>(
  env: Env,
  accountId: string,
  call: (account: Stub<AccountApi>, isRetry: boolean) => Promise<Result>,
): Promise<Result> {
  return callObject(env, env.ACCOUNT, accountId, call);
}

export interface KeptLeaf {
  readonly seq: number;
  readonly hash: string;
  /** Null if it was appended by a version that kept no records. */
  readonly record: string | null;
}

export interface KeptErasure extends Pick<ErasureRow, "id" | "encryptedCustomerId" | "endSeq"> {
  readonly kind: "erasure";
  readonly at: number;
}

export interface KeptRevocation {
  readonly kind: "revocation";
  /** Of the change. */
  readonly id: string;
  readonly credentialId: string;
}

export type FinalAct = KeptErasure | KeptRevocation | Withdrawal;

export interface Standing {
  readonly isDeleted: boolean;
  readonly settingsVersion: number;
  readonly treeSize: number;
  /** Of the last 31 days. */
  readonly finalActs: readonly FinalAct[];
}

export interface Backlog {
  readonly waiting: number;
  /** When the oldest item was committed. */
  readonly since: number | null;
}

export interface TreeHead {
  readonly treeSize: number;
  readonly rootHash: string;
}

export interface Inclusion extends TreeHead {
  readonly leafIndex: number;
  readonly leafHash: string;
  readonly path: string[];
}

export interface Consistency extends TreeHead {
  readonly path: string[];
}

export type DrawSource = "included" | "credits" | "overage";

export interface OverageLine {
  readonly month: string;
  readonly priceCents: number;
  readonly decisions: number;
}

/** Decisions drawn in one month, by source. */
export type MonthlyUsage = Readonly<Record<DrawSource, number>>;

export interface Usage extends MonthlyUsage {
  /** In all months together. */
  readonly creditsEverDrawn: number;
}
