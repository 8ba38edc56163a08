import "./builder.css";
import { Plus } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../../ui/button.tsx";
import { ClauseFields } from "./clause-fields.tsx";
import { type Clause, companionOf, type Group, newClause, writeCondition } from "./clauses.ts";

const BLANK = newClause("effect.kind");

interface BuilderProps {
  readonly when: string;
  /** What `when` says. */
  readonly read: readonly Group[];
  readonly mayReadAction: boolean;
  readonly onInput: (when: string) => void;
}

export function Builder({ when, read, mayReadAction, onInput }: BuilderProps): VNode {
  // The text leaves out unfinished clauses, so they are kept here until the text comes from elsewhere.
  const [built, setBuilt] = useState<readonly Group[]>();
  const shown = built && writeCondition(built) === when ? built : read;
  const groups = shown.length > 0 ? shown : [[BLANK]];
  const change = (next: readonly Group[]): void => {
    const remaining = next.filter((group) => group.length > 0);
    setBuilt(remaining);
    onInput(writeCondition(remaining));
  };

  return (
    <div class="stack tight">
      {groups.map((group, index) => (
        <Fragment key={index}>
          {index > 0 && <p class="muted small">or</p>}
          <GroupFields
            group={group}
            firstNumber={groups.slice(0, index).flat().length + 1}
            mayReadAction={mayReadAction}
            onChange={(changed) => change(groups.with(index, changed))}
          />
        </Fragment>
      ))}
      <div>
        <Button small look="quiet" icon={Plus} onClick={() => change([...groups, [BLANK]])}>
          Or another case
        </Button>
      </div>
    </div>
  );
}

interface GroupProps {
  readonly group: Group;
  /** Clauses are numbered through all the groups. */
  readonly firstNumber: number;
  readonly mayReadAction: boolean;
  readonly onChange: (group: Group) => void;
}

function GroupFields({ group, firstNumber, mayReadAction, onChange }: GroupProps): VNode {
  const replace = (index: number, clause: Clause): void => {
    const changed = group.with(index, clause);
    const companion = companionOf(clause);
    // Offered once, so that one which was removed stays away.
    const isNew = JSON.stringify(companion) !== JSON.stringify(companionOf(group[index] ?? BLANK));
    const isThere = changed.some(
      ({ subject, test }) => subject === companion?.subject && test === companion.test,
    );
    onChange(companion && isNew && !isThere ? [...changed, companion] : changed);
  };
  return (
    <div class="clauses stack tight">
      <p class="muted small">When all of these hold</p>
      {group.map((clause, index) => (
        <ClauseFields
          key={index}
          clause={clause}
          number={firstNumber + index}
          mayReadAction={mayReadAction}
          onChange={(changed) => replace(index, changed)}
          onRemove={() => onChange(group.toSpliced(index, 1))}
        />
      ))}
      <div>
        <Button small icon={Plus} onClick={() => onChange([...group, BLANK])}>
          And
        </Button>
      </div>
    </div>
  );
}
