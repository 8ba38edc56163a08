import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { PLANS } from "../../../../plans/catalog.ts";
import { Button } from "../../../ui/button.tsx";
import { placeOf } from "./fixes.ts";

type Control = Output<"getScore">["report"]["controls"][number];

export function FixLink({
  id,
  name,
  requiredPlan,
}: Pick<Control, "id" | "name" | "requiredPlan">): VNode | null {
  if (requiredPlan) {
    return (
      <Button small href={`/console/billing?plan=${requiredPlan}`}>
        Needs {PLANS[requiredPlan].name}
      </Button>
    );
  }
  const href = placeOf(id);
  if (!href) return null;
  return (
    <Button small href={href} label={`Fix: ${name}`}>
      Fix
    </Button>
  );
}
