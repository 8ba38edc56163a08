import { DurableObject } from "cloudflare:workers";
import type { AddressLimiterApi, Window, WindowsAnswer } from "../src/db/windows.ts";
import { MINUTE } from "../src/platform/clock.ts";
import type { Env } from "../src/platform/env.ts";
import { GroupCommit } from "./group-commit.ts";
import { SlidingWindows, WINDOWS_SCHEMA } from "./windows.ts";

const FORGET_AFTER = 10 * MINUTE;

/** The windows of one IPv4 address or IPv6 /64. It deletes itself once they are quiet. */
export class AddressLimiter extends DurableObject<Env> implements AddressLimiterApi {
  readonly #group = new GroupCommit();
  #windows: SlidingWindows | undefined;
  #willBeForgotten = false;

  async take(windows: readonly Window[]): Promise<WindowsAnswer> {
    await this.#group.nextTurn();
    const now = Date.now();
    const answer = this.#open(now).take(windows, now);
    if (!this.#willBeForgotten) {
      this.#willBeForgotten = true;
      const { storage } = this.ctx;
      if ((await storage.getAlarm()) === null) await storage.setAlarm(now + FORGET_AFTER);
    }
    return answer;
  }

  override async alarm(): Promise<void> {
    const now = Date.now();
    if (!this.#open(now).isEmpty(now)) return this.ctx.storage.setAlarm(now + FORGET_AFTER);
    this.#windows = undefined;
    this.#willBeForgotten = false;
    await this.ctx.storage.deleteAll();
  }

  #open(now: number): SlidingWindows {
    if (!this.#windows) {
      this.ctx.storage.sql.exec(WINDOWS_SCHEMA);
      this.#windows = new SlidingWindows(this.ctx.storage.sql, now);
    }
    return this.#windows;
  }
}
