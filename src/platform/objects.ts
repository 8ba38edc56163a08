import type { Env } from "./env.ts";

/** An object's own methods, as seen through RPC. */
export type Stub<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export class ObjectUnavailable extends Error {}

/**
 * Calls an object, and once more if the platform lost the first call, so `call` must be safe to repeat.
 * A stub that threw may stay broken, hence a fresh one each time.
 */
export async function callObject<Api, Result>(
  { SERVICE_JURISDICTION: jurisdiction }: Env,
  namespace: DurableObjectNamespace,
  name: string,
  call: (stub: Stub<Api>, isRetry: boolean) => Promise<Result>,
): Promise<Result> {
  const placed = jurisdiction ? namespace.jurisdiction(jurisdiction) : namespace;
  // The platform's stub type rejects `unknown` members, which actions have, though they travel well.
  const newStub = (): Stub<Api> => placed.getByName(name) as unknown as Stub<Api>;
  try {
    return await call(newStub(), false).catch((fault: unknown) => {
      if (!isRetryable(fault)) throw fault;
      return call(newStub(), true);
    });
  } catch (cause) {
    throw new ObjectUnavailable("A Durable Object failed", { cause });
  }
}

function isRetryable(fault: unknown): boolean {
  if (!(fault instanceof Error)) return false;
  const { retryable, overloaded } = fault as Error & { retryable?: boolean; overloaded?: boolean };
  return retryable === true && overloaded !== true;
}
