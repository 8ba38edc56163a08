import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { PLANS } from "../../../../plans/catalog.ts";
import { Button } from "../../../ui/button.tsx";

type Control = Output<"getScore">["report"]["controls"][number];

export function FixLink({
  fixPath,
  name,
  requiredPlan,
}: Pick<Control, "fixPath" | "name" | "requiredPlan">): VNode | null {
  if (requiredPlan) {
    return (
      <Button small href={`/console/billing?plan=${requiredPlan}`}>
        Needs {PLANS[requiredPlan].name}
      </Button>
    );
  }
  if (!fixPath) return null;
  return (
    <Button small href={fixPath} label={`Fix: ${name}`}>
      Fix
    </Button>
  );
}
