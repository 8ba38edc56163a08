import type { NewReplay, Replay, ReplayKey } from "../../durable-objects/account/replays.ts";
import type { CallerContext } from "../http/context.ts";
import { ApiError, invalid } from "../http/errors.ts";
import { decrypt, encrypt, keyedHash } from "../platform/encryption.ts";
import { canonicalJson } from "../proof/canonical.ts";
import type { Matter } from "./matter.ts";

const HEADER = "Idempotency-Key";
const MAX_KEY_LENGTH = 255;

/** A request that came with an idempotency key. */
export class Repeatable {
  readonly key: ReplayKey;
  readonly #context: CallerContext;
  /** Only the same request yields it, so a stored answer cannot be read without that request. */
  readonly #purpose: readonly string[];

  private constructor(context: CallerContext, given: string) {
    const { services, caller, route, sentBody } = context;
    const scope = [caller.credential.id, route.name, given];
    const request = canonicalJson(sentBody);
    this.#context = context;
    this.#purpose = ["replay", ...scope, request];
    this.key = {
      id: keyedHash(services.settings, ["replay", ...scope]),
      requestHash: keyedHash(services.settings, ["request", ...scope, request]),
    };
  }

  static of(context: CallerContext): Repeatable | undefined {
    const given = context.route.idempotent && context.request.headers.get(HEADER)?.replace(/^"(.*)"$/, "$1");
    if (!given) return undefined;
    if (given.length > MAX_KEY_LENGTH)
      throw invalid(HEADER, `must have at most ${MAX_KEY_LENGTH} characters`);
    return new Repeatable(context, given);
  }

  keep(answer: object, matter: Matter, isAllow: boolean): NewReplay {
    const sealed = encrypt(this.#context.services.settings, this.#purpose, JSON.stringify(answer));
    const allowedUnder = isAllow ? footingOf(matter) : null;
    return { ...this.key, answer: sealed, allowedUnder, customerId: matter.customerId };
  }

  /** The first answer, as `keep` was given it. */
  replay<Answer>({ requestHash, allowedUnder, answer }: Replay, matter: Matter): Answer {
    if (requestHash !== this.key.requestHash) {
      throw new ApiError("IDEMPOTENCY_MISMATCH", `This ${HEADER} was first used with another body.`);
    }
    if (answer === null) {
      throw new ApiError(
        "CONFLICT",
        `This was answered, but an erasure has removed the answer since. Ask again with a new ${HEADER}.`,
      );
    }
    if (allowedUnder !== null && allowedUnder !== footingOf(matter)) {
      const change = matter.haltedBy
        ? "the kill switch has been engaged"
        : "the account's policy has changed";
      throw new ApiError(
        "CONFLICT",
        `This was allowed, but ${change} since. Ask again with a new ${HEADER}.`,
      );
    }
    this.#context.responseHeaders.set("Idempotent-Replayed", "true");
    return JSON.parse(decrypt(this.#context.services.settings, this.#purpose, answer));
  }
}

/** What an allow rests on. Another agent's kill switch or another input's remembered answer is no part of it. */
function footingOf({ controls, haltedBy, precedent }: Matter): string {
  return [controls.rulesHash, haltedBy, precedent?.decision].join(":");
}
