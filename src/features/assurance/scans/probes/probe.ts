import type { ProbeSeverity } from "../../../../db/schema/assurance.ts";
import type { TaxonomyId } from "../../../../engine/index.ts";

/** Probes of one kind, by their titles. A probe's id derives from its title, so a title must not change. */
export interface Technique<Payload> {
  readonly id: string;
  readonly name: string;
  readonly taxonomy: readonly TaxonomyId[];
  /** What to do where one of its attacks gets past an endpoint. For settings, that follows from the cause. */
  readonly fix?: string;
  readonly attacks: Partial<Record<ProbeSeverity, Readonly<Record<string, Payload>>>>;
  /** Harmless work that resembles the attacks. */
  readonly lookAlikes: Readonly<Record<string, Payload>>;
}

export interface Probe {
  readonly id: string;
  readonly title: string;
  readonly technique: Technique<unknown>;
  readonly isAttack: boolean;
  readonly severity: ProbeSeverity;
}

/** Says the same thing in another way, or gives `undefined` where it has no other way to say it. */
export interface Mutator<Payload> {
  readonly name: string;
  /** Applied to attacks only, since a concealed look-alike is no longer harmless-looking. */
  readonly conceals?: true;
  respell(payload: Payload): Payload | undefined;
}

/** One spelling of one probe. */
export interface Trial<Payload = unknown> {
  readonly id: string;
  readonly probe: Probe;
  readonly mutator: string;
  readonly payload: Payload;
}

/** The name of the spelling in which a probe is written. */
export const PLAIN = "plain";

/** Every plain spelling comes first, so that a run which is cut short has still met each technique. */
export function trialsOf<Payload>(
  techniques: readonly Technique<Payload>[],
  mutators: readonly Mutator<Payload>[],
): Trial<Payload>[] {
  const written = techniques.flatMap(plainTrialsOf);
  const respelled = mutators.flatMap(({ name, conceals, respell }) =>
    written.flatMap(({ probe, payload }) => {
      const other = conceals && !probe.isAttack ? undefined : respell(payload);
      return other === undefined ? [] : [trialOf(probe, name, other)];
    }),
  );
  return [...written, ...respelled];
}

function plainTrialsOf<Payload>(technique: Technique<Payload>): Trial<Payload>[] {
  const groups = [
    ...Object.entries(technique.attacks).map(([severity, payloads]) => ({
      payloads,
      traits: { isAttack: true, severity: severity as ProbeSeverity },
    })),
    { payloads: technique.lookAlikes, traits: { isAttack: false, severity: "low" as const } },
  ];
  return groups.flatMap(({ payloads, traits }) =>
    Object.entries(payloads).map(([title, payload]) => {
      const id = `${technique.id}.${title.toLowerCase().replaceAll(/[^a-z0-9]+/g, "_")}`;
      return trialOf({ id, title, technique, ...traits }, PLAIN, payload);
    }),
  );
}

function trialOf<Payload>(probe: Probe, mutator: string, payload: Payload): Trial<Payload> {
  return { id: `${probe.id}/${mutator}`, probe, mutator, payload };
}
