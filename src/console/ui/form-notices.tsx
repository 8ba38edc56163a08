import type { VNode } from "preact";
import { GatehouseError } from "../../client/errors.ts";
import type { FormDraft } from "../data/draft.ts";
import { useStore } from "../data/store.ts";
import { messageOf } from "../text/errors.ts";
import { inWords } from "../text/format.ts";
import { Button } from "./button.tsx";
import { Notice } from "./states.tsx";
import { Untrusted } from "./untrusted.tsx";

export function RestoredNotice({ draft }: { draft: FormDraft }): VNode | null {
  if (!useStore(draft).isRestored) return null;
  return (
    <Notice tone="info">
      <div class="row">
        <span class="grow">This is your draft from earlier. It is not saved yet.</span>
        <Button small onClick={() => draft.discard()}>
          Discard it
        </Button>
      </div>
    </Notice>
  );
}

export function FormFailure({ error }: { error: unknown }): VNode {
  const isPlanLimit =
    error instanceof GatehouseError && (error.status === 402 || "requiredPlan" in error.body);
  return (
    <Notice tone="bad">
      <Untrusted text={messageOf(error)} /> {isPlanLimit && <a href="/console/billing">See plans</a>}
    </Notice>
  );
}

export const CONFLICT = "Not saved: someone else changed this while you were editing.";

interface ConflictProps {
  readonly draft: FormDraft;
  readonly labelOf: (name: string) => string | undefined;
}

export function ConflictNotice({ draft, labelOf }: ConflictProps): VNode | null {
  const { conflict } = useStore(draft);
  if (!conflict) return null;
  return (
    <Notice tone="bad">
      <div class="stack tight">
        <p>{CONFLICT} It now has:</p>
        {Object.entries(conflict).map(([name, value]) => (
          <p key={name}>
            <strong>{labelOf(name) ?? inWords(name)}:</strong> <Untrusted text={textOf(value)} />
          </p>
        ))}
        <p>What you entered is still here. Save again to store what the form now shows.</p>
        <div>
          <Button small onClick={() => draft.discard()}>
            Discard my changes
          </Button>
        </div>
      </div>
    </Notice>
  );
}

function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(textOf).join(", ") || "none";
  if (value === null || value === "") return "not set";
  if (typeof value !== "object") return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${textOf(field)}`);
  return fields.join("; ") || "none";
}
