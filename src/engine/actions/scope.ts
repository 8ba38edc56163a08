import type { Lookup } from "../facts/lookup.ts";
import type { Dialect } from "./shell/dialect.ts";

/** Readers call one another (a shell runs `psql`, a tool takes a command), so they share one limit. */
export const MAX_NESTING = 12;

/** Where the text being read would run. */
export interface Scope {
  /** The working directory, when the caller names one. */
  readonly cwd?: string | undefined;
  /** The language of the shell, when the caller names it. */
  readonly dialect?: Dialect | undefined;
  /** The agent can go on typing into what it starts, and nothing will ask about that. */
  readonly interactive?: boolean | undefined;
  /** What is known of the machine. Text that is only quoted, or runs elsewhere, has none. */
  readonly facts?: Lookup | undefined;
  /** An MCP server may act on another machine, so what is seen on this one can stop a call, but not clear it. */
  readonly mayBeElsewhere?: boolean | undefined;
  /** How many readers and wrappers enclose this text. */
  readonly depth: number;
}

export const TOP_LEVEL: Scope = { depth: 0 };
