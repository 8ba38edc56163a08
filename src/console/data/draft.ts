import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { ViewerContext } from "./account.ts";
import { session } from "./session.ts";
import { Store, useStore } from "./store.ts";

const STORAGE_PREFIX = "gatehouse.draft ";

type Fields = Readonly<Record<string, unknown>>;

interface Contents {
  /** Only of the fields that the person has touched. */
  readonly entries: Fields;
  /** What the form edits, as it was when they began. */
  readonly seen?: object | undefined;
  /** The fields that someone else has changed since, with their new values. */
  readonly conflict?: object;
  /** It comes from an earlier visit. */
  readonly isRestored?: boolean;
}

/** What has been entered in a form and not saved. With a key it lasts as long as the browser's tab. */
export class FormDraft extends Store<Contents> {
  readonly #key: string | undefined;
  /** What the form edits, as it was last loaded. */
  subject: object | undefined;

  constructor(key?: string) {
    const stored = key && sessionStorage.getItem(key);
    super(stored ? { ...JSON.parse(stored), isRestored: true } : { entries: {} });
    this.#key = key;
  }

  get seen(): Fields {
    return { ...(this.value.seen ?? this.subject) };
  }

  /** Notes what the form edits for someone who begins with a secret, which is no entry. */
  begin(): void {
    if (!this.value.seen) this.set({ ...this.value, seen: this.subject });
  }

  enter(name: string, entry: unknown): void {
    const { entries, seen = this.subject } = this.value;
    this.#keep({ ...this.value, seen, entries: { ...entries, [name]: entry } });
  }

  /** Once the person has been told of someone else's change, the next save may replace it. */
  noteConflict(conflict: object): void {
    this.#keep({ ...this.value, seen: this.subject, conflict });
  }

  discard(): void {
    if (this.#key) sessionStorage.removeItem(this.#key);
    this.set({ entries: {} });
  }

  #keep(contents: Contents): void {
    this.set(contents);
    if (this.#key) sessionStorage.setItem(this.#key, JSON.stringify(contents));
  }
}

export const DraftContext = createContext<FormDraft | undefined>(undefined);

/** The draft of this name, or without a name one that ends with the component. */
export function useDraft(name?: string): FormDraft {
  const viewer = useContext(ViewerContext);
  const key = name && viewer && `${STORAGE_PREFIX}${viewer.person?.id ?? viewer.account.id} ${name}`;
  return useMemo(() => new FormDraft(key), [key]);
}

/**
 * A form's `useState`. It follows `initial` until the person sets it, and is then part of the form's draft.
 * The value must survive JSON.
 */
export function useEntry<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const own = useDraft();
  const draft = useContext(DraftContext) ?? own;
  const { entries } = useStore(draft);
  return [name in entries ? (entries[name] as Value) : initial, (value) => draft.enter(name, value)];
}

// Drafts wait for whoever logs in again after a lapse, and go when they log out.
session.subscribe(() => {
  if (session.value.secret || session.value.ending === "lapsed") return;
  const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(STORAGE_PREFIX));
  for (const key of keys) sessionStorage.removeItem(key);
});
