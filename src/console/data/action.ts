import { useRef, useState } from "preact/hooks";
import { changesOf } from "../text/errors.ts";
import { refreshAll } from "./query.ts";

export interface Action<Args extends unknown[]> {
  /** Resolves to whether it succeeded. It never rejects. */
  readonly run: (...args: Args) => Promise<boolean>;
  readonly isBusy: boolean;
  readonly error: unknown;
}

interface Options {
  readonly readsOnly?: boolean | undefined;
  readonly onFailure?: (error: unknown) => void;
}

/** Runs a change, one at a time, and then refreshes the screen unless it only read something. */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => unknown,
  { readsOnly, onFailure }: Options = {},
): Action<Args> {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });
  // State changes with the next render, which a double click does not wait for.
  const isRunning = useRef(false);

  const run = async (...args: Args): Promise<boolean> => {
    if (isRunning.current) return false;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await work(...args);
      if (!readsOnly) await refreshAll();
      setState({ isBusy: false });
      return true;
    } catch (error) {
      if (changesOf(error)) await refreshAll();
      setState({ isBusy: false, error });
      // After the render that the refresh has queued.
      setTimeout(() => onFailure?.(error));
      return false;
    } finally {
      isRunning.current = false;
    }
  };
  return { run, isBusy: state.isBusy, error: state.error };
}
