import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Grant } from "../../../client/index.ts";
import { useEntry } from "../../data/draft.ts";
import { GRANTED_KINDS } from "../../text/grants.ts";
import { Button } from "../../ui/button.tsx";
import { CheckGroup, Options } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";

const SCOPES = { ...GRANTED_KINDS, any: "Any effect", source: "Trust results of" };
type Scope = keyof typeof SCOPES;

interface Row {
  readonly scope: Scope;
  readonly name: string;
}

function rowOf({ kind, destination, source }: Grant): Row {
  return source === undefined
    ? { scope: kind ?? "any", name: destination ?? "" }
    : { scope: "source", name: source };
}

function grantOf({ scope, name }: Row): Grant {
  if (scope === "source") return { source: name };
  if (scope === "any") return { destination: name };
  return name === "" ? { kind: scope } : { kind: scope, destination: name };
}

function placeholderOf(scope: Scope): string {
  if (scope === "source") return "A tool or a host";
  return scope === "any" ? "An address, host or @domain" : "Any target, or an address, host or @domain";
}

export function grantsFrom(values: Values): Grant[] | null {
  const names = values.all("grantName");
  const grants = values
    .all("grantScope")
    .map((scope, index) => grantOf({ scope: scope as Scope, name: names[index]?.trim() ?? "" }));
  return grants.length > 0 ? grants : null;
}

export function GrantFields({ grants }: { grants: readonly Grant[] }): VNode {
  const [rows, setRows] = useEntry("grants", grants.map(rowOf));
  return (
    <CheckGroup name="grants" label="Grants">
      <p class="muted small">
        What its sessions may do without a built-in review. A grant never clears a denial or a policy.
      </p>
      {rows.map((row, index) => (
        <div key={index} class="row">
          <select
            name="grantScope"
            aria-label={`Grant ${index + 1}`}
            value={row.scope}
            onInput={({ currentTarget }) =>
              setRows(rows.with(index, { ...row, scope: currentTarget.value as Scope }))
            }
          >
            <Options of={SCOPES} />
          </select>
          <input
            class="grow"
            name="grantName"
            aria-label={`Target of grant ${index + 1}`}
            placeholder={placeholderOf(row.scope)}
            required={row.scope === "any" || row.scope === "source"}
            value={row.name}
            onInput={({ currentTarget }) => setRows(rows.with(index, { ...row, name: currentTarget.value }))}
          />
          <Button
            look="quiet"
            small
            icon={X}
            label={`Remove grant ${index + 1}`}
            onClick={() => setRows(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div>
        <Button small icon={Plus} onClick={() => setRows([...rows, { scope: "any", name: "" }])}>
          Add a grant
        </Button>
      </div>
    </CheckGroup>
  );
}
