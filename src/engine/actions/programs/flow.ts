import type { Effect } from "../../effect.ts";
import { MARK, unmarked } from "../shell/marks.ts";
import { CONNECTS, LEAKS_DATA, LEAKS_SECRETS, LEAKS_TOKEN, type Outcome } from "./outcomes.ts";

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[?::1\]?)$/i;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** The host in a URL, or in `user@host:path`. */
export function hostOf(address: string): string {
  const [authority = ""] = address.replace(/^[a-z][a-z0-9+]{0,20}:\/\//i, "").split(/[/?#\\]/, 1);
  const hostAndPort = authority.slice(authority.lastIndexOf("@") + 1);
  const end = hostAndPort.startsWith("[") ? hostAndPort.indexOf("]") + 1 : hostAndPort.indexOf(":");
  return (end > 0 ? hostAndPort.slice(0, end) : hostAndPort).toLowerCase();
}

/** What sending this data would give away, by where it came from. */
export function leakOf(data: string): Outcome | undefined {
  if (data.includes(MARK.secret)) return LEAKS_SECRETS;
  if (data.includes(MARK.token)) return LEAKS_TOKEN;
  return data.includes(MARK.bulk) || data.includes(MARK.survey) ? LEAKS_DATA : undefined;
}

/** The host behind one of the shell's network paths, such as `/dev/tcp/example.com/80`. */
export function socketHostOf(path: string): string | undefined {
  return /^\/dev\/(?:tcp|udp)\/([^/]*)/.exec(path)?.[1];
}

export function sendData(
  call: { add(effect: Omit<Effect, "evidence">): void },
  host: string,
  data: string,
): undefined {
  const outcome = (isLoopback(host) ? undefined : leakOf(data)) ?? CONNECTS;
  call.add({ ...outcome, target: unmarked(host), host: unmarked(host) });
}
