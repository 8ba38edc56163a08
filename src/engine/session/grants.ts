import { z } from "zod";
import { EFFECT_KINDS } from "../effect.ts";

export const MAX_GRANTS = 50;

const name = z.string().trim().min(1).max(200);

export const grantSchema = z
  .strictObject({
    kind: z.enum(EFFECT_KINDS).optional().describe("A kind of effect. Alone, it covers every target."),
    destination: name
      .optional()
      .describe(
        "An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.",
      ),
    source: name
      .optional()
      .describe("A tool or a host whose results may name destinations as the user does."),
  })
  .refine(
    ({ kind, destination, source }) =>
      (source === undefined) !== (kind === undefined && destination === undefined),
    "A grant has a `kind`, a `destination` or both, or else a `source`.",
  );

/** Authority that the caller gives a session. It clears a built-in `review`, and never a `deny`. */
export type Grant = z.infer<typeof grantSchema>;
