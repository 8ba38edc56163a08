import { parseJson, stringifyJson } from "../json/exact.ts";
import { ActionStopped, type Permit, type PermitOptions } from "./permit.ts";
import type { Action } from "./types.generated.ts";

export interface GuardOptions<Args extends unknown[]> extends Omit<PermitOptions, "signal"> {
  /** Ends the wait. A function takes it from a call's arguments. */
  readonly signal?: AbortSignal | ((...args: Args) => AbortSignal | undefined);
  /** What a call is about to do. By default, a `tool` action with the tool's name and all its arguments. */
  readonly action?: (...args: Args) => Action;
  /** The tool's name in that default. Otherwise the function's own, which a minifier may change. */
  readonly name?: string;
}

/** Wraps a function so that each call asks, waits for approval where needed, claims it, and only then runs. */
export type Guard = <Args extends unknown[], Result>(
  tool: (...args: Args) => Result,
  options?: GuardOptions<Args>,
) => (...args: Args) => Promise<Awaited<Result>>;

/** `observe` is told what each call returned or threw. */
export function guarding(permit: Permit, observe?: (outcome: unknown) => void): Guard {
  return <Args extends unknown[], Result>(
    tool: (...args: Args) => Result,
    options: GuardOptions<Args> = {},
  ) => {
    const { name = tool.name, action: describe = callOf(name), signal, ...permitOptions } = options;
    return async function (this: unknown, ...args: Args): Promise<Awaited<Result>> {
      const described = jsonOf(describe(...args));
      const asked = await permit(parseJson(described) as Action, {
        ...permitOptions,
        signal: typeof signal === "function" ? signal(...args) : signal,
      });
      // Other code ran meanwhile, and may hold the same objects.
      if (jsonOf(describe(...args)) !== described) {
        throw new ActionStopped("action_mismatch", "Its arguments changed after it was judged.", asked);
      }
      try {
        const result = await tool.apply(this, args);
        observe?.(result);
        return result;
      } catch (error) {
        observe?.(String(error));
        throw error;
      }
    };
  };
}

function callOf(name: string): (...args: unknown[]) => Action {
  if (!name) throw new TypeError("The function has no name. Give guard() a `name` or an `action`.");
  return (...args) => ({ type: "tool", tool: name, arguments: args.length === 1 ? args[0] : args });
}

/** JSON would write these as `{}`, and the tool would run on contents that nobody judged. */
function jsonOf(action: Action): string {
  return stringifyJson(action, (_key, value: unknown) => {
    if (value instanceof Map || value instanceof Headers) return Object.fromEntries(value);
    if (value instanceof URLSearchParams || value instanceof FormData) return fieldsOf(value);
    return value instanceof Set ? [...value] : value;
  });
}

/** A form may give a name several values, and a tool may act on any of them. */
function fieldsOf(form: URLSearchParams | FormData): Record<string, unknown> {
  const fields = [...form.keys()].map((name) => {
    const values = form.getAll(name);
    return [name, values.length === 1 ? values[0] : values];
  });
  return Object.fromEntries(fields);
}
