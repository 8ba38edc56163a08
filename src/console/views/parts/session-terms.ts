import type { Grant } from "../../../client/index.ts";
import { useLogPage } from "../../data/log.ts";

export interface SessionTerms {
  /** What it was started for. */
  readonly goal: string | undefined;
  /** The last thing that its user asked for after that. */
  readonly latestRequest: string | undefined;
  readonly grants: readonly Grant[];
}

/** From the log, which has them under the account's storage setting, however long the session is. */
export function useSessionTerms(sessionId: string, every?: number): SessionTerms {
  const ofSession = { sessionId, kind: "session", limit: 1 } as const;
  const [started] = useLogPage({ ...ofSession, name: "session.started" }).data?.entries ?? [];
  const [extended] = useLogPage({ ...ofSession, name: "session.extended" }, { every }).data?.entries ?? [];
  const first = started?.kind === "session" ? started.details : undefined;
  // A conversation that resumes starts afresh, and what was asked before that is over.
  const isCurrent = extended?.kind === "session" && extended.seq > (started?.seq ?? -1);
  return {
    goal: textOf(first?.goal),
    latestRequest: isCurrent ? textOf(extended.details?.goal) : undefined,
    grants: (first?.grants as Grant[] | undefined) ?? [],
  };
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
