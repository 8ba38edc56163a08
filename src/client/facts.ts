// The types of `gatehouse/facts`. Its code needs Node and holds the engine, so it is built with the command line.
import type { Action, Fact } from "./types.generated.ts";

export interface GatherOptions {
  /** The folder in which the agent works. By default the action's `cwd`, or else the current folder. */
  readonly project?: string;
  readonly home?: string;
  /** The variables that the action would run with. By default this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** When the agent was at work, in milliseconds since 1970. Only a file that appeared then counts as its own. */
  readonly turns?: readonly { readonly from: number; readonly to?: number | undefined }[];
}

/** Looks at this machine for what the action would run, destroy or reach. It runs nothing of the project's. */
export declare function gatherFacts(action: Action, options?: GatherOptions): Promise<Fact[]>;
