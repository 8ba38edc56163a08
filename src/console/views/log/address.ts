const KEY = "gatehouse.log";

/** For the tab's lifetime, so that it outlasts a reload of an entry's page. */
export function rememberLog(url: string): void {
  sessionStorage.setItem(KEY, url);
}

/** Leads to the log as it was left, with its filters and page. */
export function backToLog(): { href: string; label: string } {
  return { href: sessionStorage.getItem(KEY) ?? "/console/log", label: "Log" };
}
