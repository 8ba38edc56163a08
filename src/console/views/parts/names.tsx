import type { VNode } from "preact";
import { useViewer } from "../../data/account.ts";
import { useQuery } from "../../data/query.ts";
import { type Params, withParams } from "../../data/search-params.ts";
import { Untrusted } from "../../ui/untrusted.tsx";

const ID_ENDING = 6;

/** Add the filters by which a figure was counted, such as `from`, so that the log shows the same decisions. */
export function logOfAgent(agentId: string | null | undefined, filters: Params = {}): string {
  return withParams("/console/log", { ...(agentId ? { agentId } : { unnamed: "true" }), ...filters });
}

export function AgentName({ id }: { id: string | null | undefined }): VNode {
  return id ? <Untrusted text={id} /> : <span class="muted">Unnamed</span>;
}

/** Each leads to its decisions. */
export function AgentLinks({ ids }: { ids: readonly string[] }): VNode {
  return (
    <>
      {ids.map((id, index) => [
        index > 0 && ", ",
        <a key={id} href={logOfAgent(id)}>
          <Untrusted text={id} />
        </a>,
      ])}
    </>
  );
}

/** Who acted: the person, or the name that the key had at the time and whose it was. */
export function Actor({ id, at }: { id: string; at: string }): VNode {
  const isReader = useViewer().credential.id === id;
  const [, kind] = /^([a-z]+)_[0-9a-f]{32}$/.exec(id) ?? [];
  const { names = [] } = useQuery("listKeyNames", { id }, { skip: isReader || !kind }).data ?? {};
  const { name, person } = names.findLast(({ since }) => since < at) ?? names[0] ?? {};
  const unnamed = kind ? `${kind} …${id.slice(-ID_ENDING)}` : id;
  if (id.startsWith("playbook:")) return <>a playbook</>;
  const isKey = kind === "key";
  const shown = person && isKey ? `${name} (key of ${person.name})` : (person?.name ?? name ?? unnamed);
  return <span title={person?.email ?? id}>{isReader ? "you" : <Untrusted text={shown} />}</span>;
}
