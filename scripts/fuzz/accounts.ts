import { randomUUID } from "node:crypto";
import { createClient, type Gatehouse } from "../../src/client/index.ts";
import { ROUTES } from "../../src/client/routes.generated.ts";
import { Player } from "../demo/player.ts";
import { setUp } from "../demo/set-up.ts";
import { storyOf } from "../demo/story.ts";
import { Memory } from "./memory.ts";
import { type Samples, samplesFor } from "./samples.ts";

const LESSER_ROLES = ["agent", "approver", "viewer", "public"] as const;

export interface Target {
  readonly url: string;
  readonly adminToken: string;
  /** The origin of the one server that the service may call. */
  readonly standIn: string;
}

export interface Account {
  readonly id: string;
  /** A key and a login's token, since an approval needs a second credential. */
  readonly ownerKeys: readonly [string, string];
  readonly lesserKeys: readonly string[];
  readonly memory: Memory;
  readonly samples: Samples;
}

export async function openAccount(target: Target, plan: "free" | "enterprise"): Promise<Account> {
  const as = (apiKey?: string): Gatehouse => createClient({ baseUrl: target.url, apiKey });
  const login = { email: `${randomUUID()}@gatehouse.test`, password: randomUUID() };
  const { accountId, apiKey } = await as().signup({ ...login, tosAccepted: true });
  const { token } = await as().login(login);
  const account = {
    id: accountId,
    ownerKeys: [apiKey, token] as const,
    memory: new Memory(),
    samples: samplesFor(target.standIn, login),
  };
  if (plan === "free") return { ...account, lesserKeys: [apiKey] };

  await as(target.adminToken).adminUpdateAccount({ email: login.email, plan });
  const made = await Promise.all(LESSER_ROLES.map((role) => as(apiKey).createKey({ name: role, role })));
  for (const answer of made)
    account.memory.learn({ operationId: "createKey", path: ROUTES.createKey.path }, answer);
  return { ...account, lesserKeys: made.map((key) => key.apiKey) };
}

/** Plays the demo, which leaves what no single request can make: anomalies, campaigns and patterns. */
export async function furnish({ url }: Target, { ownerKeys: [key, token] }: Account): Promise<void> {
  const owner = createClient({ baseUrl: url, apiKey: key });
  const player = new Player(owner, createClient({ baseUrl: url, apiKey: token }));
  await setUp(owner);
  for (const { calls, pause } of storyOf()) {
    if (pause === 0) await Promise.all(calls.map((call) => player.play(call)));
    else for (const call of calls) await player.play(call);
  }
}
