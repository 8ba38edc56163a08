import type {
  Commit,
  Conditions,
  Objection,
  Refusal,
  Ticket,
} from "../../durable-objects/account/protocol.ts";
import type { AccountObject } from "../../durable-objects/account-object.ts";
import { noteAllowanceSpent, storageLimitOf } from "../plans/storage.ts";
import { callAccount, type Stub } from "../platform/objects.ts";
import { type Caller, cachedCaller, hashSecret, loadCaller, presentedSecret } from "./caller.ts";
import type { Exchange } from "./context.ts";
import { ApiError } from "./errors.ts";
import { requireAccess } from "./guards.ts";
import { keyWindows, planWindows, tooManyRequests } from "./rate-limits.ts";
import type { Route } from "./route.ts";

const MAX_RELOADS = 10;

class StaleCaller extends Error {}

/**
 * A request's dealings with its account object. Each call has the object check the version of the cached
 * caller, and the first to pass that check counts the request in its windows.
 */
export class Admission {
  readonly #exchange: Exchange;
  readonly #route: Route;
  /** When the client's address next has room, which a `Retry-After` must also wait for. */
  readonly #addressRoomAt: number;
  #caller: Caller;
  /** Whether the caller is known to reflect every change made before the request came. */
  #isCurrent: boolean;
  #isCounted = false;
  #guard: ((caller: Caller) => void) | undefined;

  private constructor(
    exchange: Exchange,
    route: Route,
    addressRoomAt: number,
    caller: Caller,
    isCurrent: boolean,
  ) {
    this.#exchange = exchange;
    this.#route = route;
    this.#addressRoomAt = addressRoomAt;
    this.#caller = caller;
    this.#isCurrent = isCurrent;
  }

  static async begin(exchange: Exchange, route: Route, addressRoomAt: number): Promise<Admission> {
    const secretHash = hashSecret(presentedSecret(exchange.request));
    const cached = cachedCaller(secretHash);
    const caller = cached ?? (await loadCaller(exchange.services, secretHash));
    return new Admission(exchange, route, addressRoomAt, caller, cached === undefined);
  }

  get caller(): Caller {
    return this.#caller;
  }

  /** Holds the caller to `guard`: now, and after each reload, since it may have passed on a stale plan. */
  require(guard: (caller: Caller) => void): void {
    this.#guard = guard;
    guard(this.#caller);
  }

  /** Runs `work`, and again with a reloaded caller whenever the account object finds it out of date. */
  async withCaller<Result>(work: (caller: Caller) => Promise<Result>): Promise<Result> {
    for (let reloads = 0; reloads <= MAX_RELOADS; reloads++) {
      try {
        return await work(this.#caller);
      } catch (thrown) {
        if (!(thrown instanceof StaleCaller)) throw thrown;
      }
      this.#caller = await loadCaller(this.#exchange.services, this.#caller.credential.secretHash);
      this.#isCurrent = true;
      requireAccess(this.#caller, this.#route);
      this.#guard?.(this.#caller);
    }
    throw new ApiError("UNAVAILABLE", "The account's settings keep changing. Try again shortly.");
  }

  /** Has the caller checked and counted in the key's windows, unless that has happened already. */
  async confirm(): Promise<void> {
    if (this.#isCounted) return;
    const ticket = { ...this.#ticket(), windows: keyWindows(this.#exchange, this.#route, this.#caller) };
    // A caller that was read after the request came needs no second opinion on its age.
    await this.#send((account) => account.admit({ ...ticket, isCurrent: this.#isCurrent }, {}));
  }

  /** Asks whether a commit would go through now, before something costly is done for it. */
  admit(conditions: Conditions): Promise<Objection | undefined> {
    const ticket = this.#ticket();
    return this.#send((account) => account.admit(ticket, conditions));
  }

  /** Resolves to nothing once all of the commit is durable. With an objection, none of it was written. */
  commit(commit: Commit): Promise<Objection | undefined> {
    const ticket = this.#ticket();
    const storageLimit = storageLimitOf(this.#caller.account);
    return this.#send((account, isRetry) => account.commit(ticket, { ...commit, storageLimit }, isRetry));
  }

  #ticket(): Ticket {
    const { id: accountId, version } = this.#caller.account;
    if (this.#isCounted) return { accountId, version, windows: [] };
    const { decides, limits } = this.#route;
    const ofPlan = decides && !limits?.own ? planWindows(this.#exchange, this.#caller) : [];
    return {
      accountId,
      version,
      windows: [...keyWindows(this.#exchange, this.#route, this.#caller), ...ofPlan],
    };
  }

  async #send(
    call: (account: Stub<AccountObject>, isRetry: boolean) => Promise<Refusal | undefined>,
  ): Promise<Objection | undefined> {
    const refusal = await callAccount(this.#exchange.services.env, this.#caller.account.id, call);
    if (refusal?.reason === "stale") throw new StaleCaller();
    this.#isCounted = true;
    if (refusal?.reason === "storage_spent") {
      noteAllowanceSpent(this.#caller.account);
      throw new StaleCaller();
    }
    if (refusal?.reason !== "rate_limited") return refusal;
    throw tooManyRequests(this.#exchange, refusal.window, Math.max(refusal.roomAt, this.#addressRoomAt));
  }
}
