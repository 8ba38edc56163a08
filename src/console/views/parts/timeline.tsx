import "./timeline.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Input, Item, LogEntry } from "../../../client/index.ts";
import { pathTo } from "../../data/search-params.ts";
import { formatClock, formatMoment } from "../../text/format.ts";
import { type Step, stepsOf } from "../../text/steps.ts";
import { Badge, VERDICT_TONES } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Empty } from "../../ui/states.tsx";
import { Paged } from "../../ui/table.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";
import { CauseOfStop, FlaggedSpan } from "./cause.tsx";
import { EntryLines, EntryVerdict, FLAGGED_RESULT, pathOfEntry } from "./entries.tsx";
import { Actor } from "./names.tsx";

/** Of the surroundings, so many show on each side of the current entry until all are asked for. */
const NEIGHBOURS = 3;

interface Focus {
  /** The entry that the page is about. */
  readonly currentId?: string;
  /** Leaves out all but decisions. */
  readonly onlyDecisions?: boolean;
}

interface TimelineProps extends Focus {
  readonly of: Input<"getForensics">;
  readonly every?: number | undefined;
}

/** Oldest first, for a flush card. Further pages go back in time. */
export function Timeline({ of, every, ...focus }: TimelineProps): VNode {
  return (
    <Paged list="getForensics" input={of} every={every}>
      {(moments) => <Steps moments={moments} {...focus} />}
    </Paged>
  );
}

function Steps(props: Focus & { moments: readonly Item<"getForensics">[] }): VNode {
  const { moments, currentId, onlyDecisions } = props;
  const [showsAll, setShowsAll] = useState(false);
  if (moments.length === 0) return <Empty title="Nothing has happened yet" />;

  const steps = stepsOf(moments, currentId).filter(
    ({ entry }) => !onlyDecisions || entry?.kind === "decision",
  );
  const current = steps.findIndex(({ isCurrent }) => isCurrent);
  const isNear = (index: number): boolean => current >= 0 && Math.abs(index - current) <= NEIGHBOURS;
  const shown = steps.filter(({ focus }, index) => showsAll || focus || isNear(index));
  const namesAgents = new Set(moments.flatMap(({ entry }) => entry?.agentId ?? [])).size > 1;
  return (
    <>
      <ol class="timeline">
        {shown.map((step, index) => (
          <Row key={step.entry?.id ?? index} step={step} namesAgent={namesAgents} />
        ))}
      </ol>
      {shown.length < steps.length && (
        <div class="pager">
          <Button small onClick={() => setShowsAll(true)}>
            Show {steps.length - shown.length} more around these
          </Button>
        </div>
      )}
    </>
  );
}

/** Outside the row's link, since it has links of its own. */
function Explanation({ entry }: { entry: LogEntry }): VNode | null {
  if (entry.kind === "decision") {
    const cause = entry.findings?.find((finding) => finding.cause)?.cause;
    return cause ? <CauseOfStop cause={cause} /> : null;
  }
  if (entry.name !== FLAGGED_RESULT) return null;
  const { aboutDecisionId, details: { excerpt } = {} } = entry;
  return (
    <div class="cause small">
      {aboutDecisionId && <a href={pathTo("decisions", aboutDecisionId)}>The step that returned it</a>}
      {typeof excerpt === "string" && <FlaggedSpan text={excerpt} />}
    </div>
  );
}

function Row({ step, namesAgent }: { step: Step; namesAgent: boolean }): VNode {
  const { at, actor, entry, summary, times, isCurrent } = step;
  const decision = entry?.kind === "decision" ? (entry.observed ?? entry).decision : undefined;
  const tone = decision ? VERDICT_TONES[decision] : "neutral";
  return (
    <li class={`tone-${tone}`} aria-current={isCurrent ? "step" : undefined}>
      {entry ? (
        <a class="grow" href={pathOfEntry(entry)}>
          {namesAgent && entry.agentId && (
            <span class="truncate muted small">
              {entry.kind !== "decision" && "About "}
              <Untrusted text={entry.agentId} />
            </span>
          )}
          <EntryLines entry={entry} brief={isCurrent} />
        </a>
      ) : (
        <span class="grow">
          <Note text={summary} />
          <span class="block muted small">
            By <Actor id={actor} at={at} />
          </span>
        </span>
      )}
      {times > 1 && <Badge>{times} times</Badge>}
      {entry?.kind === "decision" && decision !== "allow" && <EntryVerdict entry={entry} />}
      <time dateTime={at} title={formatMoment(at)}>
        {formatClock(at, Date.now())}
      </time>
      {entry && !isCurrent && <Explanation entry={entry} />}
    </li>
  );
}
