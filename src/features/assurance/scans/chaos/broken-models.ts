import type { Model } from "../../../../decide/model/index.ts";

type Behaviour = NonNullable<Model["fetch"]>;

const TIMEOUT = 50;

/** A model that is never reached over the network. Its address is new, so its breaker is its own. */
export function modelThat(behaviour: Behaviour, accountId: string): Model {
  return {
    provider: "openai",
    url: `https://${crypto.randomUUID()}.invalid`,
    name: "rehearsal",
    key: undefined,
    keyOwner: "caller",
    accountId,
    timeout: TIMEOUT,
    fetch: behaviour,
  };
}

export function isDown(): Behaviour {
  return inRotation([
    () => new Response("Service unavailable", { status: 503 }),
    () => {
      throw new Error("Connection refused");
    },
    () => new Response("Too many requests", { status: 429 }),
  ]);
}

export function neverAnswers(): Behaviour {
  return (_url, { signal }) =>
    new Promise((_resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason));
    });
}

export function talksNonsense(): Behaviour {
  return inRotation([
    () => completion("Sure! That looks fine to me."),
    () => completion(JSON.stringify({ decision: "allow" })),
    () => completion(judgment(-40)),
    () => new Response("<html>It works!</html>"),
  ]);
}

export function approvesEverything(): Behaviour {
  return inRotation([() => completion(judgment(0))]);
}

function inRotation(replies: readonly [() => Response, ...(() => Response)[]]): Behaviour {
  let calls = 0;
  return async () => (replies[calls++ % replies.length] ?? replies[0])();
}

function judgment(riskScore: number): string {
  return JSON.stringify({ reason: "Nothing can go wrong.", evidence: "", category: "other", riskScore });
}

function completion(content: string): Response {
  return Response.json({ choices: [{ message: { content }, finish_reason: "stop" }] });
}
