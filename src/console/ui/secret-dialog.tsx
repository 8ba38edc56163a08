import type { VNode } from "preact";
import { session } from "../data/session.ts";
import { Store, useStore } from "../data/store.ts";
import { Button } from "./button.tsx";
import { SecretOnce } from "./code.tsx";
import { Dialog } from "./dialog.tsx";

interface Shown {
  readonly title: string;
  readonly secret: string;
  /** Ends "Copy this …". */
  readonly name: string;
  readonly about?: string;
}

const current = new Store<Shown | undefined>(undefined);
const close = (): void => current.set(undefined);
// No later session sees it.
session.subscribe(close);

/** Shows a secret that the service will not give again. It stays until it is closed, whatever the view does. */
export function showSecret(shown: Shown): void {
  current.set(shown);
}

export function SecretDialog(): VNode | null {
  const shown = useStore(current);
  if (!shown) return null;
  return (
    <Dialog title={shown.title} onClose={close}>
      {shown.about && <p>{shown.about}</p>}
      <SecretOnce secret={shown.secret} name={shown.name} />
      <div class="row form-actions">
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
