import type * as z from "zod";

/** One kind of fact. */
export interface FactKind<Value> {
  readonly value: z.ZodType<Value>;
  /** Whether an approval is for this very value, so that the same call with another one is another action. */
  readonly binds: boolean;
  /** What was seen, in a few words, for a person. */
  describe(value: Value): string;
}

/** Infers the value's type from its schema. */
export function factKind<Value>(kind: FactKind<Value>): FactKind<Value> {
  return kind;
}
