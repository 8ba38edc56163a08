import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { Badge, Status } from "../../../ui/badge.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { CheckField, CheckGroup } from "../../../ui/fields.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Allowed, Loaded } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { OwnersNote } from "../../parts/owner-actions.tsx";
import { ControlsPage } from "./frame.tsx";

type Framework = Output<"getRegulatory">["frameworks"][number];

export default function Frameworks(): VNode {
  const query = useQuery("getRegulatory", {});
  return (
    <ControlsPage actions={query.data && <Choose frameworks={query.data.frameworks} />}>
      <OwnersNote to="choose the frameworks that apply" />
      <Loaded query={query}>
        {({ frameworks, notice }) => (
          <>
            {frameworks
              .toSorted((first, second) => Number(second.chosen) - Number(first.chosen))
              .map((framework) => (
                <Clauses key={framework.id} framework={framework} />
              ))}
            <p class="muted small">{notice}</p>
          </>
        )}
      </Loaded>
    </ControlsPage>
  );
}

function Choose({ frameworks }: { frameworks: readonly Framework[] }): VNode {
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ children: "Choose frameworks" }}
        title="Which frameworks apply to you?"
        submit="Save"
        edits={{ frameworks: frameworks.filter(({ chosen }) => chosen).map(({ id }) => id) }}
        onSubmit={(values) =>
          api.chooseFrameworks(
            values.withExpected({ frameworks: values.all("frameworks") as Framework["id"][] }),
          )
        }
      >
        <p>They go into the executive report, and a newly unmet clause raises an event.</p>
        <CheckGroup name="frameworks" label="Frameworks">
          {frameworks.map(({ id, name, chosen }) => (
            <CheckField key={id} name="frameworks" value={id} label={name} initial={chosen} />
          ))}
        </CheckGroup>
      </DialogButton>
    </Allowed>
  );
}

function sentences(texts: readonly string[]): VNode | false {
  return (
    texts.length > 0 && (
      <ul>
        {texts.map((text) => (
          <li key={text}>
            <Untrusted text={text} />
          </li>
        ))}
      </ul>
    )
  );
}

function Clauses({
  framework: { name, scope, chosen, met, dates, clauses },
}: {
  framework: Framework;
}): VNode {
  const deadlines = dates.map(({ date, applies }) => `From ${date}: ${applies}.`);
  const standing = (
    <>
      {chosen && <Badge tone="info">Applies to you</Badge>}
      <span class="muted small">
        {met} of {clauses.length} met
      </span>
    </>
  );
  return (
    <Card flush title={name} lead={[scope, ...deadlines].join(" ")} actions={standing}>
      <ul class="list">
        {clauses.map(({ id, title, status, evidence, gaps, actions }) => (
          <Disclosure
            key={id}
            title={
              <>
                <span class="muted">{id}</span> {title}
              </>
            }
            aside={<Status value={status} />}
          >
            <Facts
              of={{
                "In place": sentences(evidence.filter((line) => !gaps.includes(line))),
                Gaps: sentences(gaps),
                "To do": sentences(actions),
              }}
            />
          </Disclosure>
        ))}
      </ul>
    </Card>
  );
}
