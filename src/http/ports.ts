import { callAccount } from "../db/account/api.ts";
import { noticeRestore } from "../db/changes.ts";
import type { Services } from "../db/services.ts";
import { Admission } from "../decide/admission.ts";
import type { Caller } from "../decide/caller.ts";
import type { AccountStore, IdempotencyKey, Ports } from "../decide/ports.ts";
import type { Env } from "../platform/env.ts";
import { invalid } from "../platform/errors.ts";
import { readJsonBody } from "./body.ts";
import { cachedCaller, hashSecret, loadCaller, presentedSecret } from "./credentials.ts";
import { type Exchange, publicOrigin } from "./exchange.ts";
import { modelOf } from "./model-headers.ts";
import { type AddressCount, accountLimitReached, accountWindows } from "./rate-limits.ts";
import type { Route } from "./route.ts";

const IDEMPOTENCY_HEADER = "Idempotency-Key";
const MAX_KEY_LENGTH = 255;

/** Connects a request to the decision path. */
export async function beginAdmission(
  exchange: Exchange,
  route: Route,
  counted: AddressCount,
  secretHash: string = hashSecret(presentedSecret(exchange.request)),
): Promise<Admission> {
  const { services, startedAt } = exchange;
  const caller = cachedCaller(secretHash) ?? (await loadCaller(services, secretHash));
  const ports: Ports = {
    services,
    store: accountStore(services.env),
    operation: route.name,
    startedAt,
    origin: publicOrigin(exchange),
    reloadCaller: (version) => reloadCaller(services, secretHash, version),
    windowsOf: (caller, purpose) => accountWindows(exchange, route, caller, { ...counted, purpose }),
    // A `Retry-After` must also wait for the client's address.
    rateLimited: (window, roomAt) =>
      accountLimitReached(exchange, route, caller, window, Math.max(roomAt, counted.roomAt)),
    modelOf: (caller) => modelOf(exchange, caller),
    idempotencyKey: route.idempotent && (() => idempotencyKeyOf(exchange)),
  };
  return new Admission(ports, caller);
}

/** The object takes its versions from D1, so only a restore can leave D1 with an older one. */
async function reloadCaller(services: Services, secretHash: string, version: number): Promise<Caller> {
  const caller = await loadCaller(services, secretHash);
  if (caller.account.version >= version) return caller;
  await noticeRestore(services, caller.account.id);
  return loadCaller(services, secretHash);
}

function accountStore(env: Env): AccountStore {
  return {
    read: (envelope, wanted) =>
      callAccount(env, envelope.accountId, (account) => account.read(envelope, wanted)),
    commit: (envelope, commit) =>
      callAccount(env, envelope.accountId, (account, isRetry) => account.commit(envelope, commit, isRetry)),
  };
}

async function idempotencyKeyOf({ request, responseHeaders }: Exchange): Promise<IdempotencyKey | undefined> {
  const key = request.headers.get(IDEMPOTENCY_HEADER)?.replace(/^"(.*)"$/, "$1");
  if (!key) return undefined;
  if (key.length > MAX_KEY_LENGTH)
    throw invalid(IDEMPOTENCY_HEADER, `must have at most ${MAX_KEY_LENGTH} characters`);
  return {
    key,
    body: await readJsonBody(request),
    onReplay: () => responseHeaders.set("Idempotent-Replayed", "true"),
  };
}
