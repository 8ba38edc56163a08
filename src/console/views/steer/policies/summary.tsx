import type { VNode } from "preact";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { describeCondition } from "./builder/clauses.ts";
import { readCondition } from "./builder/read.ts";

/** In the builder's words where it has them, and otherwise in CEL. */
export function ConditionSummary({ when }: { when: string }): VNode {
  const groups = readCondition(when);
  return groups ? <Untrusted text={describeCondition(groups)} /> : <Untrusted code text={when} />;
}
