import type { VNode } from "preact";
import type { Approval } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import { Badge } from "../../ui/badge.tsx";
import { Time } from "../../ui/time.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";

type Quorum = Approval["quorums"][number];

export function Quorums({ approval: { quorums, answers } }: { approval: Approval }): VNode {
  return (
    <section class="stack tight">
      <h3>Who must approve</h3>
      {quorums.map((quorum) => (
        <Progress key={quorum.policyId} quorum={quorum} />
      ))}
      {answers.map(({ by, via, approve, note, at }) => (
        <p key={at} class="muted small">
          <Untrusted text={by.email && by.email !== by.name ? `${by.name} (${by.email})` : by.name} />{" "}
          {approve ? "approved" : "rejected"} {via === "slack" && "in Slack "}
          {via === "key" && "with a key "}
          <Time at={at} />
          {note && [": ", <Note key="note" text={note} />]}
        </p>
      ))}
    </section>
  );
}

function Progress({ quorum }: { quorum: Quorum }): VNode {
  const { policyId, approvals, approvalsRequired, approvers } = quorum;
  const policy = useQuery("getPolicy", { id: policyId }).data?.policy;
  const { members = [] } = useQuery("listMembers", {}, { skip: !approvers }).data ?? {};
  const names = approvers?.map((name) => members.find(({ id }) => id === name)?.email ?? name);
  return (
    <p>
      <Badge tone={approvals < approvalsRequired ? "warn" : "good"}>
        {approvals} of {approvalsRequired}
      </Badge>{" "}
      for{" "}
      <a href={pathTo("policies", policyId)}>
        <Untrusted text={policy?.name ?? "a policy"} />
      </a>
      , from <Untrusted text={names?.join(", ") ?? "any owners or approvers"} />
    </p>
  );
}
