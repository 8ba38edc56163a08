import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { EventKind } from "../../../../client/index.ts";
import { useEntry } from "../../../data/draft.ts";
import { oneOf } from "../../../data/search-params.ts";
import { EVENT_KINDS, occasionOf } from "../../../text/events.ts";
import { Button } from "../../../ui/button.tsx";
import { CheckGroup, Options, SelectField, TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { PRIORITIES, type Priority } from "../../inbox/priorities.ts";
import { type Plan, STEPS, type Step, takesPriority } from "./steps.ts";

const TRIGGERS = Object.fromEntries(EVENT_KINDS.map((kind) => [kind, occasionOf(kind)]));
const FIRST_STEP: Step = { type: "open_incident" };
const BLANK: Plan = { name: "", trigger: "contract.violation", steps: [FIRST_STEP] };

function stepOf(type: string, chosen: string | undefined): Step {
  const step = { type: type as Step["type"] };
  const priority = oneOf(Object.keys(PRIORITIES) as Priority[], chosen);
  return priority && takesPriority(step) ? { ...step, priority } : step;
}

export function planFrom(values: Values): Plan {
  return {
    name: values.text("name"),
    trigger: values.text("trigger") as EventKind,
    steps: values.all("step").map((type, index) => stepOf(type, values.optional(`priority-${index}`))),
  };
}

export function PlaybookFields({ plan = BLANK }: { plan?: Plan }): VNode {
  const [steps, setSteps] = useEntry("steps", plan.steps);
  return (
    <>
      <TextField name="name" label="Name" required initial={plan.name} />
      <SelectField name="trigger" label="Runs" options={TRIGGERS} initial={plan.trigger} />
      <CheckGroup name="steps" label="Steps">
        {steps.map((step, index) => (
          <div key={index} class="row">
            <StepFields
              step={step}
              index={index}
              onChange={(changed) => setSteps(steps.with(index, changed))}
            />
            <Button
              look="quiet"
              small
              icon={X}
              label={`Remove step ${index + 1}`}
              disabled={steps.length === 1}
              onClick={() => setSteps(steps.toSpliced(index, 1))}
            />
          </div>
        ))}
        <div>
          <Button small icon={Plus} onClick={() => setSteps([...steps, FIRST_STEP])}>
            Add a step
          </Button>
        </div>
      </CheckGroup>
    </>
  );
}

interface StepFieldsProps {
  readonly step: Step;
  readonly index: number;
  readonly onChange: (step: Step) => void;
}

function StepFields({ step, index, onChange }: StepFieldsProps): VNode {
  return (
    <>
      <select
        class="grow"
        name="step"
        aria-label={`Step ${index + 1}`}
        value={step.type}
        onInput={({ currentTarget }) => onChange(stepOf(currentTarget.value, step.priority))}
      >
        <Options of={STEPS} />
      </select>
      {takesPriority(step) && (
        <select
          name={`priority-${index}`}
          aria-label={`Priority of step ${index + 1}`}
          value={step.priority ?? ""}
          onInput={({ currentTarget }) => onChange(stepOf(step.type, currentTarget.value))}
        >
          <Options of={{ "": "Usual priority", ...PRIORITIES }} />
        </select>
      )}
    </>
  );
}
