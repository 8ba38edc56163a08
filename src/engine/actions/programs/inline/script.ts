import type { Position } from "../../shell/source.ts";

/** A call in a script, in any of the usual scripting languages. */
export interface ScriptCall {
  /** With imports and aliases resolved, as in `shutil.rmtree`. A call on another's result begins with a dot. */
  readonly name: string;
  /** The texts of each positional argument, with marks for what is not known. */
  readonly args: readonly (readonly string[])[];
  /** The texts of keyword arguments, and of the properties of an object that is an argument. */
  readonly options: ReadonlyMap<string, readonly string[]>;
  /** The texts of all arguments, in order. */
  readonly values: readonly string[];
  /** The names that are passed, such as `os.O_WRONLY`. */
  readonly names: readonly string[];
  /** The name of the call on whose result it is made, as `Path` is in `Path("a").unlink()`. */
  readonly receiver: string | undefined;
  /** The value on which it is made, if anything is known of that. */
  readonly subject: string | undefined;
  readonly position: Position;
}

export interface Script {
  readonly calls: ScriptCall[];
  /** Every dotted name outside strings and comments, where it first stands. */
  readonly names: Map<string, Position>;
  /** The modules that it imports, as it writes them. */
  readonly imports: Set<string>;
  /** Where the parser first met syntax that it does not know. */
  broken?: Position;
}

export function findName({ names }: Script, pattern: RegExp): Position | undefined {
  return names.entries().find(([name]) => pattern.test(name))?.[1];
}

export function mentions(script: Script, pattern: RegExp): boolean {
  return findName(script, pattern) !== undefined;
}
