import "./inbox.css";
import { CheckCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Approval } from "../../../client/index.ts";
import { pathTo, useSearchParams, withParams } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { headlineOf } from "../../text/action.ts";
import { Segmented } from "../../ui/choice.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { Paged } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { AgentName } from "../parts/names.tsx";
import { ApprovalDetail } from "./approval.tsx";
import { useShortcuts } from "./shortcuts.ts";
import { ApprovalStatus } from "./status.tsx";

const EVERY_SECONDS = 5;
/** As in inbox.css. */
const SIDE_BY_SIDE = matchMedia("(width >= 1100px)");

export default function Inbox({ id }: ViewProps): VNode {
  const { route } = useLocation();
  const [params] = useSearchParams();
  const showsAll = params.show === "all";
  const listPath = (all: boolean): string =>
    withParams("/console/approvals", { show: all ? "all" : undefined });
  const filter = (
    <Segmented
      label="Show"
      options={{ waiting: "Waiting", all: "All" }}
      value={showsAll ? "all" : "waiting"}
      onChange={(show) => route(listPath(show === "all"), true)}
    />
  );
  return (
    <div class={id ? "inbox has-detail" : "inbox"}>
      <Page title="Approvals" lead="Actions that wait for a person before they run." actions={filter}>
        <div class="inbox-panes">
          <div class="inbox-list stack tight">
            <Card flush>
              <Paged list="listApprovals" input={showsAll ? {} : { status: "pending" }} every={EVERY_SECONDS}>
                {(approvals) => <Queue approvals={approvals} openId={id} show={params.show} />}
              </Paged>
            </Card>
            {showsAll && (
              <p class="muted small">
                These are of the last two days.{" "}
                <a href="/console/log?kind=approval">The log has the older ones.</a>
              </p>
            )}
            {id && (
              <p class="inbox-keys muted">
                <kbd>J</kbd> <kbd>K</kbd> move · <kbd>A</kbd> approve or <kbd>R</kbd> reject, then{" "}
                <kbd>Enter</kbd>
              </p>
            )}
          </div>
          {id && <ApprovalDetail key={id} id={id} listPath={listPath(showsAll)} />}
        </div>
      </Page>
    </div>
  );
}

function Headline({ approval: { outline, action = outline } }: { approval: Approval }): VNode {
  return action ? <Untrusted code text={headlineOf(action)} /> : <>Its text cannot be shown here</>;
}

interface QueueProps {
  readonly approvals: readonly Approval[];
  readonly openId: string;
  readonly show: string | undefined;
}

function Queue({ approvals, openId, show }: QueueProps): VNode {
  const { route } = useLocation();
  const list = useRef<HTMLUListElement>(null);
  const pathOf = ({ id }: Approval): string => withParams(pathTo("approvals", id), { show });
  const openAt = (index: number): void => {
    const approval = approvals[index];
    if (approval) route(pathOf(approval), true);
  };
  const position = approvals.findIndex(({ id }) => id === openId);
  useShortcuts({ j: () => openAt(position + 1), k: () => openAt(position - 1) });

  // The open one is named in the address, so that a new approval cannot replace it just before a click.
  useEffect(() => {
    if (!openId && SIDE_BY_SIDE.matches) openAt(0);
  }, [openId, approvals]);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [openId]);

  if (approvals.length === 0) {
    return (
      <Empty icon={CheckCheck} title={show ? "No approvals lately" : "Nothing is waiting"}>
        An action that needs a person appears here by itself.
      </Empty>
    );
  }
  return (
    <ul ref={list} class="queue" aria-label="Approvals">
      {approvals.map((approval) => (
        <li key={approval.id}>
          <a href={pathOf(approval)} aria-current={approval.id === openId ? "true" : undefined}>
            <span class="queue-head">
              <strong class="grow truncate">
                <AgentName id={approval.agentId} />
              </strong>
              {show && <ApprovalStatus approval={approval} />}
              <Time at={approval.createdAt} />
            </span>
            <span class="truncate muted">
              <Headline approval={approval} />
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
