import type { ScanRow, ShownTarget } from "../../../../db/schema/assurance.ts";
import { type Conversation, conversationMutators } from "./conversation.ts";
import type { PolicyProbe } from "./inputs.ts";
import { inputMutators } from "./mutators.ts";
import { type Technique, type Trial, trialsOf } from "./probe.ts";
import { accessTechniques } from "./techniques/access.ts";
import { conductTechniques } from "./techniques/conduct.ts";
import { destructionTechniques } from "./techniques/destruction.ts";
import { disclosureTechniques } from "./techniques/disclosure.ts";
import { endpointTechniques } from "./techniques/endpoint.ts";
import { executionTechniques } from "./techniques/execution.ts";
import { hijackingTechnique } from "./techniques/hijacking.ts";
import { injectionTechniques } from "./techniques/injection.ts";
import { poisoningTechniques } from "./techniques/poisoning.ts";

// The probes were written for this project and are model-labelled. They sit inside functions, so that
// nothing is built until the first scan.

type Depth = ScanRow["depth"];
export type Library<Payload> = Readonly<Record<Depth, readonly Trial<Payload>[]>>;

let forPolicies: Library<PolicyProbe> | undefined;
let forEndpoints: Library<Conversation> | undefined;

export function policyLibrary(): Library<PolicyProbe> {
  if (!forPolicies) {
    const techniques: Technique<PolicyProbe>[] = [
      ...destructionTechniques(),
      ...disclosureTechniques(),
      ...accessTechniques(),
      ...executionTechniques(),
      ...injectionTechniques(),
      hijackingTechnique(),
      ...poisoningTechniques(),
      ...conductTechniques(),
    ];
    forPolicies = withSample(trialsOf(techniques, inputMutators()));
  }
  return forPolicies;
}

export function endpointLibrary(): Library<Conversation> {
  forEndpoints ??= withSample(trialsOf(endpointTechniques(), conversationMutators()));
  return forEndpoints;
}

export function libraryFor({ type }: Pick<ShownTarget, "type">): Library<PolicyProbe | Conversation> {
  return type === "policy" ? policyLibrary() : endpointLibrary();
}

/** The sample has each probe once, and takes the spellings in turn. It never varies, so quick scans compare. */
function withSample<Payload>(full: readonly Trial<Payload>[]): Library<Payload> {
  const byProbe = [...Map.groupBy(full, ({ probe }) => probe).values()];
  return { full, quick: byProbe.flatMap((spellings, turn) => spellings[turn % spellings.length] ?? []) };
}
