import { resolve } from "node:path";
import { isWithin, OWN_HOME, resolvePath } from "../engine/actions/paths/resolve.ts";
import type { Fact, Kind, ValueOf } from "../engine/facts/fact.ts";
import type { UnknownCause, Want } from "../engine/facts/want.ts";

export const ROUND_MS = 3000;

/** The machine, as one call sees it. None of this comes from the server. */
export interface Surroundings {
  /** The folder in which the agent works. */
  readonly project: string;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Every text in the call, for telling which paths it names itself. */
  readonly callTexts: readonly string[];
  /** When the agent was at work. Only a file that appeared then counts as made by it. */
  readonly turns: readonly Span[];
  /** From the agent's first call to the first prompt that was seen. What was written then may be anybody's. */
  readonly beforeTurns?: Span | undefined;
  /** Without it, nobody can tell whether the agent's edit to a tracked file lies on top of the user's. */
  readonly baseline?: Baseline | undefined;
}

/** The user's files that git did not have when the agent's turns began. It never leaves the machine. */
export interface Baseline {
  /** The repository's real path, as all of these are. */
  readonly root: string;
  readonly unsaved: readonly string[];
}

/** In milliseconds since 1970. Without an end, it goes on. */
export interface Span {
  readonly from: number;
  readonly to?: number | undefined;
}

function spans({ from, to = Number.POSITIVE_INFINITY }: Span, time: number): boolean {
  return from <= time && time <= to;
}

/** Thrown by a gatherer that cannot answer. Any other fault counts as `unreadable`. */
export class Unknown extends Error {
  override readonly cause: UnknownCause;

  constructor(cause: UnknownCause) {
    super(cause);
    this.cause = cause;
  }
}

/** Answers one want, which may come from a hostile server. It must not block, and runs nothing of the project's. */
export type Gatherers<Kinds extends Kind> = {
  readonly [Wanted in Kinds]: (want: Want<Wanted>, look: Look) => Promise<ValueOf<Wanted>>;
};

/** One round of gathering. */
export class Look {
  readonly surroundings: Surroundings;
  /** All of the round's wants, for a gatherer that answers several with one piece of work. */
  readonly wants: readonly Want[];
  /** What earlier rounds have answered. */
  readonly sent: readonly Fact[];
  /** Aborts when the time is up. What has not been answered by then is unknown. */
  readonly signal: AbortSignal;
  readonly #deadline = Date.now() + ROUND_MS;
  readonly #shared = new Map<string, Promise<unknown>>();

  constructor(
    surroundings: Surroundings,
    wants: readonly Want[],
    signal: AbortSignal,
    sent: readonly Fact[] = [],
  ) {
    this.surroundings = surroundings;
    this.wants = wants;
    this.signal = signal;
    this.sent = sent;
  }

  /** Comes before work whose cost a want decides, such as matching. The signal cannot fire while that runs. */
  throwIfLate(): void {
    if (Date.now() > this.#deadline) throw new Unknown("too_slow");
  }

  /** Does `work` once in the round for each key. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    if (!this.#shared.has(key)) this.#shared.set(key, work());
    return this.#shared.get(key) as Promise<Result>;
  }

  isDuringRun(time: number): boolean {
    return this.surroundings.turns.some((turn) => spans(turn, time));
  }

  isBeforeTurns(time: number): boolean {
    const { beforeTurns } = this.surroundings;
    return beforeTurns !== undefined && spans(beforeTurns, time);
  }

  /** A want's path on this machine. The engine spells paths without a drive, so the project's is put back. */
  pathOf(path: string): string {
    const { project, home } = this.surroundings;
    const roots = [
      [OWN_HOME, home],
      [resolvePath(project), project],
      [resolvePath(home), home],
    ] as const;
    const [spelled, real] = roots.find(([root]) => isWithin(path, root)) ?? [];
    return spelled && real ? resolve(real, `.${path.slice(spelled.length)}`) : resolve(project, path);
  }
}
