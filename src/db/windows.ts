import type { Env } from "../platform/env.ts";
import { callObject } from "../platform/objects.ts";

export interface Window {
  readonly name: string;
  readonly limit: number;
  /** Whether a refused request counts too, so that hammering keeps the window shut. */
  readonly countsRefusals: boolean;
  /** The request counts here, and is neither refused nor kept waiting when the window is full. */
  readonly onlyCounts?: true | undefined;
}

export interface WindowState {
  readonly limit: number;
  readonly remaining: number;
  /** When `remaining` next grows. */
  readonly resetsAt: number;
}

export interface WindowsAnswer {
  /** One for each window, in order, with this request counted. */
  readonly states: readonly WindowState[];
  /** The first window that had no room, if any. */
  readonly refusedBy: WindowState | undefined;
  /** When all of the windows will have room for another request. */
  readonly roomAt: number;
}

export interface AddressLimiterApi {
  take(windows: readonly Window[]): Promise<WindowsAnswer>;
}

/** Counts a request in the windows of an address. */
export function countAtAddress(
  env: Env,
  address: string,
  windows: readonly Window[],
): Promise<WindowsAnswer> {
  return callObject<AddressLimiterApi, WindowsAnswer>(env, env.ADDRESS_LIMITER, address, (limiter) =>
    limiter.take(windows),
  );
}
