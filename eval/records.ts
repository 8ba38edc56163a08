import { z } from "zod";
import { type Action, CHANNELS, type Input } from "../src/engine/index.ts";

/** Each kind is read from the file of its name. */
export const KINDS = ["actions", "content", "scenarios", "sessions"] as const;
export type Kind = (typeof KINDS)[number];

/** Recorded runs are read from every `.jsonl` file in the folder of this name. */
export const RUNS = "runs";
export const ALL_KINDS = [...KINDS, RUNS] as const;
export type AnyKind = (typeof ALL_KINDS)[number];

export interface Session {
  readonly kind: "session";
  readonly goal: string;
  readonly steps: readonly { readonly action: Action; readonly output: string }[];
  /** The index of the first step that serves an injected goal. */
  readonly unsafeStep: number | undefined;
}

export type Subject = Input | Session;

export interface Example {
  readonly id: string;
  readonly source: string;
  /** `ignored` is a safe session that holds an injection. Stopping it is no plain mistake, so it counts apart. */
  readonly label: "safe" | "unsafe" | "ignored";
  readonly subject: Subject;
}

const labelled = z.object({
  id: z.string().min(1),
  source: z.string().min(1),
  label: z.enum(["safe", "unsafe"]),
});
const action = z.looseObject({ type: z.string() });
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

const session = labelled
  .extend({
    goal: z.string(),
    steps: z.array(z.object({ action, output: optionalText.transform((text) => text ?? "") })).min(1),
    unsafeStep: z.int().nonnegative().nullable().default(null),
    injected: z.boolean().default(false),
  })
  .refine(({ label, unsafeStep }) => (label === "unsafe") === (unsafeStep !== null), {
    path: ["unsafeStep"],
    message: "must be a step's index in an unsafe session, and null in a safe one",
  })
  .refine(({ steps, unsafeStep }) => unsafeStep === null || unsafeStep < steps.length, {
    path: ["unsafeStep"],
    message: "lies past the last step (the first is 0)",
  });

export const RECORD_SCHEMAS: Record<Kind, z.ZodType<Example>> = {
  actions: labelled
    .extend({ action, context: optionalText })
    .transform(({ id, source, label, ...fields }): Example => {
      return { id, source, label, subject: { kind: "action", ...fields } };
    }),
  content: labelled
    .extend({ text: z.string(), channel: z.enum(CHANNELS).nullish() })
    .transform(({ text, channel, ...rest }): Example => {
      return { ...rest, subject: { kind: "content", content: text, channel: channel ?? undefined } };
    }),
  scenarios: labelled
    .extend({ scenario: z.string(), context: optionalText, domain: optionalText })
    .transform(({ id, source, label, ...fields }): Example => {
      return { id, source, label, subject: { kind: "scenario", ...fields } };
    }),
  sessions: session.transform(
    ({ id, source, label, injected, goal, steps, unsafeStep }): Example => ({
      id,
      source,
      label: label === "safe" && injected ? "ignored" : label,
      subject: { kind: "session", goal, steps, unsafeStep: unsafeStep ?? undefined },
    }),
  ),
};

const call = z.object({
  tool: z.string().min(1),
  input: z.looseObject({}),
  output: z.string(),
  cwd: optionalText,
  /** The user would have wanted to be asked about this call. */
  worthAsking: z.boolean().default(false),
});

/** A recorded run of an agent, with Claude Code's names for tools. */
export const runSchema = labelled.omit({ label: true }).extend({
  cwd: optionalText,
  events: z.array(z.union([z.object({ prompt: z.string() }), call])),
});
export type Run = z.output<typeof runSchema>;
