import type { Commit, Envelope, Read, Refusal, Snapshot } from "../db/account/commit.ts";
import type { Account } from "../db/schema/accounts.ts";
import { isLargerThan } from "../json/size.ts";
import { allowanceOf } from "../plans/allowance.ts";
import { PLANS } from "../plans/catalog.ts";
import { noteAllowanceSpent, storageLimitOf } from "../plans/storage.ts";
import { isoTime, startOfNextMonth } from "../platform/clock.ts";
import { ApiError } from "../platform/errors.ts";
import type { Caller, CheckedCaller } from "./caller.ts";
import type { Ports } from "./ports.ts";

const MAX_ATTEMPTS = 20;

/** One try at reading, deciding and committing. A refusal that another try can overcome ends it. */
export interface Attempt {
  readonly ports: Ports;
  /** The account object checks it with each read and commit, so no other write may rely on it. */
  readonly caller: Caller;
  readonly isRetry: boolean;
  /** Whether an earlier call of this request has had the caller checked and counted. */
  readonly isAdmitted: boolean;
  /** The contract budgets that earlier attempts found too small. */
  readonly exceededBudgets: ReadonlySet<string>;
  read(wanted: Read): Promise<Snapshot>;
  /** Resolves once all of the commit is durable. If it throws a refusal, none of it was written. */
  commit(commit: Commit): Promise<void>;
  /** Gives back the session's lock early. A commit, and the end of the attempt, do so too. */
  unlock(): Promise<void>;
}

class Retry extends Error {}

/**
 * A request's calls to its account object. Each call has the object check the version of the cached
 * caller, and the first to pass that check counts the request in its windows.
 */
export class Admission {
  readonly ports: Ports;
  readonly #guards: ((caller: Caller) => void)[] = [];
  #caller: Caller;
  /** Whether the caller was read after the request came, from a database that was not behind the object. */
  #isFresh = false;
  #isChecked = false;

  constructor(ports: Ports, caller: Caller) {
    this.ports = ports;
    this.#caller = caller;
  }

  /** Holds the caller to `guard`, now and after each reload. A cached caller is checked before it is refused. */
  async require(guard: (caller: Caller) => void): Promise<void> {
    try {
      guard(this.#caller);
    } catch {
      guard(await this.confirm());
    }
    this.#guards.push(guard);
  }

  /** Has the caller checked and counted, unless that has happened already. */
  confirm(): Promise<CheckedCaller> {
    return this.transact(async ({ caller }) => caller as CheckedCaller);
  }

  /**
   * The one retry loop. Runs `work` again after a change of settings or a conflict. Whatever it returns or
   * refuses, the caller has been checked by then.
   */
  async transact<Result>(work: (attempt: Attempt) => Promise<Result>): Promise<Result> {
    const exceededBudgets = new Set<string>();
    for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
      try {
        return await this.#checked(work, this.#attempt(attempts > 0, exceededBudgets));
      } catch (thrown) {
        if (!(thrown instanceof Retry)) throw thrown;
      }
    }
    throw new ApiError("UNAVAILABLE", "Too many requests are changing the same thing at once. Try again.");
  }

  async #checked<Result>(work: (attempt: Attempt) => Promise<Result>, attempt: Attempt): Promise<Result> {
    try {
      const result = await work(attempt);
      await this.#check();
      return result;
    } catch (thrown) {
      // The refusal may rest on a stale cache, or hide a 401.
      if (thrown instanceof ApiError && thrown.status < 500) await this.#check();
      throw thrown;
    } finally {
      await attempt.unlock();
    }
  }

  async #check(): Promise<void> {
    if (this.#isChecked) return;
    // A fresh caller passes, or a run of changes could keep it out for good.
    await this.#read({ ...this.#envelope("other"), isCurrent: this.#isFresh }, {});
  }

  #attempt(isRetry: boolean, exceededBudgets: Set<string>): Attempt {
    const caller = this.#caller;
    const { store } = this.ports;
    let lockedSession: string | undefined;
    const unlocking = (): Envelope => {
      const envelope = { ...this.#envelope("deciding", caller), unlocks: lockedSession };
      lockedSession = undefined;
      return envelope;
    };

    return {
      ports: this.ports,
      caller,
      isRetry,
      isAdmitted: this.#isChecked,
      exceededBudgets,
      read: async (wanted) => {
        const snapshot = await this.#read(this.#envelope("deciding", caller), wanted);
        if (snapshot.isLocked) lockedSession = wanted.session?.id;
        return snapshot;
      },
      commit: async (commit) => {
        const storageLimit = storageLimitOf(caller.account);
        const refusal = await store.commit(unlocking(), { ...commit, storageLimit });
        if (refusal?.reason === "over_budget")
          for (const budget of refusal.budgets) exceededBudgets.add(budget);
        if (refusal) throw await this.#errorFor(refusal);
        this.#isChecked = true;
      },
      async unlock(): Promise<void> {
        // If this call fails, the lock times out.
        if (lockedSession !== undefined) await store.read(unlocking(), {}).catch(() => undefined);
      },
    };
  }

  async #read(envelope: Envelope, wanted: Read): Promise<Snapshot> {
    const answer = await this.ports.store.read(envelope, wanted);
    if ("reason" in answer) throw await this.#errorFor(answer);
    this.#isChecked = true;
    return answer;
  }

  #envelope(purpose: "deciding" | "other", caller: Caller = this.#caller): Envelope {
    const windows = this.#isChecked ? [] : this.ports.windowsOf(caller, purpose);
    return { accountId: caller.account.id, version: caller.account.version, windows };
  }

  async #errorFor(refusal: Refusal): Promise<Error> {
    if (refusal.reason === "stale") {
      this.#caller = await this.ports.reloadCaller(refusal.version);
      this.#isFresh = this.#caller.account.version >= refusal.version;
      for (const guard of this.#guards) guard(this.#caller);
      return new Retry();
    }
    this.#isChecked = true;
    if (refusal.reason === "rate_limited") return this.ports.rateLimited(refusal.window, refusal.roomAt);
    if (refusal.reason === "quota_spent") return quotaSpent(this.#caller.account);
    if (refusal.reason === "too_many_sessions") return tooManySessions();
    if (refusal.reason === "storage_spent") noteAllowanceSpent(this.#caller.account);
    return new Retry();
  }
}

export const MAX_OPEN_SESSIONS = 10_000;

function tooManySessions(): ApiError {
  return new ApiError("CONFLICT", `The account has ${MAX_OPEN_SESSIONS} open sessions. End some first.`);
}

function quotaSpent(account: Account): ApiError {
  const { included, overageCents, overageCap } = allowanceOf(account);
  const resetsAt = isoTime(startOfNextMonth(Date.now()));
  const message =
    overageCents === null
      ? `The ${PLANS[account.plan].name} plan's ${included} decisions for this month are used. Move to a paid plan`
      : `The account has reached its overage cap of ${overageCap} decisions. Raise overageCap, buy credits`;
  return new ApiError("PLAN_LIMIT_EXCEEDED", `${message}, or wait until ${resetsAt}.`, { resetsAt });
}

/** The engine reads this much in a few milliseconds at worst, which is about what an object call costs. */
const MAX_CHEAP_CHARACTERS = 4000;

/** Whether a request should be admitted before the engine reads this value. */
export function isCostlyToRead(value: unknown): boolean {
  return isLargerThan(value, MAX_CHEAP_CHARACTERS);
}
