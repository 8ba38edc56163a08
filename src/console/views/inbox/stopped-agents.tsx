import type { VNode } from "preact";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { countOf } from "../../text/format.ts";
import { revealAsText } from "../../text/reveal.ts";
import { DialogButton } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Allowed } from "../../ui/states.tsx";
import { AgentLinks } from "../parts/names.tsx";

/** Those of an incident's agents whose kill switch is engaged. */
export function StoppedAgents({ ids }: { ids: readonly string[] }): VNode | null {
  if (ids.length === 0) return null;
  const releaseAll = ids.length > 1 && (
    <Release ids={ids} words="Release all" name={countOf(ids.length, "agent")} />
  );
  return (
    <Card flush title="Stopped agents" lead="Resolving does not release them." actions={releaseAll}>
      <ul class="list">
        {ids.map((id) => (
          <li key={id} class="row">
            <span class="grow">
              <AgentLinks ids={[id]} />
            </span>
            <Release ids={[id]} words="Release" name={revealAsText(id)} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Release({ ids, words, name }: { ids: readonly string[]; words: string; name: string }): VNode {
  const release = async (): Promise<void> => {
    for (const agentId of ids) await api.setKillSwitch({ engaged: false, agentId });
  };
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ children: words, small: true, label: `${words} ${name}` }}
        title={`Release ${name}?`}
        submit="Release"
        done="Released."
        onSubmit={release}
      >
        <p>Requests are judged as usual again. A playbook can stop an agent again if it goes on.</p>
      </DialogButton>
    </Allowed>
  );
}
