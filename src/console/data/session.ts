import { Store } from "./store.ts";

const STORAGE_KEY = "gatehouse.credential";
/** The log's last address holds names and search text, so it goes when the session ends. */
export const LOG_ADDRESS_KEY = "gatehouse.log";

/** Why the last session ended, other than by logging out. It has lapsed if the service stopped accepting it. */
type Ending = "lapsed" | "account-deleted";

interface Session {
  /** A login's token or a key. */
  readonly secret?: string | undefined;
  readonly ending?: Ending | undefined;
}

function storedSecret(): string | undefined {
  return sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY) ?? undefined;
}

export const session = new Store<Session>({ secret: storedSecret() });

/** Kept on the device, it also serves the tabs that approvals' links open. */
export function beginSession(secret: string, keptFor: "device" | "tab"): void {
  (keptFor === "device" ? localStorage : sessionStorage).setItem(STORAGE_KEY, secret);
  session.set({ secret });
}

/** After the key in use was rotated. It is kept where the old one was. */
export function replaceSecret(secret: string): void {
  beginSession(secret, sessionStorage.getItem(STORAGE_KEY) === null ? "device" : "tab");
}

export function endSession(ending?: Ending): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem(STORAGE_KEY) === session.value.secret) storage.removeItem(STORAGE_KEY);
  }
  session.set({ ending });
}

session.subscribe(() => {
  if (!session.value.secret) sessionStorage.removeItem(LOG_ADDRESS_KEY);
});

// Logging in or out in one tab does so in the others.
addEventListener("storage", () => {
  const secret = storedSecret();
  if (secret !== session.value.secret) session.set({ secret });
});
