import { LOG_ADDRESS_KEY } from "../../data/session.ts";

/** In the tab's storage, so that it outlasts a reload of an entry's page. */
export function rememberLog(url: string): void {
  sessionStorage.setItem(LOG_ADDRESS_KEY, url);
}

/** Leads to the log as it was left, with its filters and page. */
export function backToLog(): { href: string; label: string } {
  return { href: sessionStorage.getItem(LOG_ADDRESS_KEY) ?? "/console/log", label: "Log" };
}
