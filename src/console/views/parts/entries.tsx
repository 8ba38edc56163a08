import type { VNode } from "preact";
import type { LogEntry } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import {
  type DecisionEntry,
  headlineOf,
  headlineOfDecision,
  observedStopOf,
  reasonIn,
} from "../../text/action.ts";
import { inWords } from "../../text/format.ts";
import { Badge, VERDICT_TONES, Verdict } from "../../ui/badge.tsx";
import { type Column, LARGEST_PAGE } from "../../ui/table.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";
import { When } from "./cells.tsx";
import { Actor, AgentName } from "./names.tsx";

export const FLAGGED_RESULT = "session.flagged";

export function pathOfEntry({ kind, id }: LogEntry): string {
  return pathTo(kind === "decision" ? "decisions" : "log", id);
}

function remarkOn(entry: LogEntry): string | undefined {
  if (entry.kind === "decision") {
    return entry.summary && (entry.ruleIds.length > 0 || entry.cleared) ? reasonIn(entry.summary) : undefined;
  }
  const { goal, name, email, note, reason } = entry.details ?? {};
  const verdict = entry.correctDecision && `It should have been “${entry.correctDecision}”.`;
  const said = [verdict, goal, name ?? email, note, reason].filter((text) => typeof text === "string");
  return said.join(" ") || undefined;
}

function headlineOfEntry(entry: LogEntry): string | undefined {
  if (entry.kind === "decision") return headlineOfDecision(entry);
  return titleOfActivity(entry);
}

/** What happened, and to which agent if it is a change about one. */
export function titleOfActivity({ name, details }: Exclude<LogEntry, DecisionEntry>): string {
  if (name === FLAGGED_RESULT) return "A result held instructions";
  if (typeof details?.agentId === "string") return `${inWords(name)} for ${details.agentId}`;
  const isOfAccount = name.startsWith("kill_switch.") && details?.agentId === null;
  return isOfAccount ? `${inWords(name)} for the whole account` : inWords(name);
}

/** What an entry is about in one line, and unless it is `brief`, in a second what was said of it. */
export function EntryLines({ entry, brief = false }: { entry: LogEntry; brief?: boolean }): VNode {
  const remark = !brief && remarkOn(entry);
  const headline = headlineOfEntry(entry);
  const isCode = entry.kind === "decision" && entry.input?.kind === "action";
  const about = entry.kind === "decision" ? undefined : entry.aboutAction;
  return (
    <>
      <span class="truncate">
        {headline ? (
          <Untrusted code={isCode} text={headline} />
        ) : (
          <span class="muted">Its text is not stored</span>
        )}
      </span>
      {entry.kind === "change" && entry.name.startsWith("incident.") && (
        <IncidentTitle id={entry.subjectId} />
      )}
      {about && (
        <span class="truncate small">
          <Untrusted code text={headlineOf(about)} />
        </span>
      )}
      {remark && (
        <span class="sentence muted small">
          <Note text={remark} />
        </span>
      )}
    </>
  );
}

/** The ledger holds no title, since a title can quote text that must stay erasable. */
function IncidentTitle({ id }: { id: string }): VNode | null {
  // One request for the latest incidents serves every row.
  const { incidents = [] } = useQuery("listIncidents", { limit: LARGEST_PAGE }).data ?? {};
  const incident = incidents.find((each) => each.id === id);
  if (!incident) return null;
  return (
    <span class="truncate muted small">
      <Untrusted text={incident.title} />
    </span>
  );
}

export function EntryVerdict({ entry }: { entry: DecisionEntry }): VNode {
  const stop = observedStopOf(entry);
  return stop ? (
    <Badge tone={VERDICT_TONES[stop]}>Would {stop}</Badge>
  ) : (
    <Verdict decision={entry.decision} />
  );
}

export const ENTRY_COLUMNS: readonly Column<LogEntry>[] = [
  {
    title: "Result",
    cell: (entry) =>
      entry.kind === "decision" ? <EntryVerdict entry={entry} /> : <Badge>{inWords(entry.kind)}</Badge>,
  },
  {
    title: "What",
    kind: "main",
    cell: (entry) => <EntryLines entry={entry} />,
  },
  {
    title: "Agent or person",
    minor: true,
    cell: ({ kind, agentId, personId, actor, at }) =>
      agentId || kind === "decision" ? <AgentName id={agentId} /> : <Actor id={personId ?? actor} at={at} />,
  },
  {
    title: "When",
    kind: "number",
    minor: true,
    cell: ({ at }) => <When at={at} />,
  },
];
