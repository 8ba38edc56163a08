// `gatehouse hook` loads this before every tool call, so it imports nothing that takes time to load.
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import type { Host } from "../../features/adapters/hooks/hosts.ts";
import { LAYOUTS } from "./layouts.ts";
import { findLink, isSameServer } from "./link.ts";

const { readFileSync }: typeof import("node:fs") = createRequire(import.meta.url)("node:fs");

/**
 * Whether this is a project's hook, while the user's own asks the same server. The host runs both, and a call
 * that was judged twice would use up its approval in the first. The user's settings are read each time, so the
 * project's hook judges again as soon as the other is gone.
 */
export function isSuperseded(host: Host, linkFile: string, baseUrl: string): boolean {
  const [name] = new RegExp(`${host}-[0-9a-f]{12}\\.json(?=[^"]* exit 2")`).exec(userSettings(host)) ?? [];
  if (name === undefined || name === basename(linkFile)) return false;
  const link = findLink(join(dirname(linkFile), name));
  return link?.replacesProjects === true && isSameServer(link.baseUrl, baseUrl);
}

function userSettings(host: Host): string {
  try {
    return readFileSync(LAYOUTS[host].userFile(), "utf8");
  } catch {
    return "";
  }
}
