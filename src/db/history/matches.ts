import { and, eq, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Decision } from "../../engine/index.ts";
import {
  HOLDS_ERASED,
  mayHoldId,
  mayHoldValue,
  type SearchedColumn,
  shadowPoliciesOf,
} from "../archive/catalogue.ts";
import { isAmong } from "../database.ts";
import type { AccountHistory } from "../history.ts";
import type { RecordKind } from "../records.ts";
import { HAS_SHADOW_MATCH, type HistoryRow, history } from "../schema/history.ts";

/** A condition on entries, in the forms that D1 and the archive need. */
export interface Match {
  readonly inDatabase: SQL | undefined;
  /** `inDatabase` is true of a few other rows too, so D1's rows are tested as well. */
  readonly isLooseInDatabase?: true;
  /** On the catalogue: true of every segment that holds a match, and of few others. */
  readonly inCatalogue?: SQL | undefined;
  test(row: HistoryRow): boolean;
}

/** Has one of these values. */
export function has(column: SearchedColumn, ...values: readonly string[]): Match {
  const [only, another] = values;
  const isSingle = only !== undefined && another === undefined;
  return {
    // With a plain equality, the column's index gives the rows in order.
    inDatabase: isSingle ? eq(sql`${history[column]}`, only) : isAmong(history[column], values),
    inCatalogue: mayHoldValue(column, values),
    test: (row) => values.some((value) => row[column] === value),
  };
}

/** Worded so that SQLite picks the index of the entries that are not decisions. */
export function isOfKind(kind: RecordKind): Match {
  const isActivity = kind === "decision" ? undefined : sql`${history.kind} <> 'decision'`;
  return { ...has("kind", kind), inDatabase: and(eq(history.kind, kind), isActivity) };
}

/** Worded so that SQLite picks the index of stops. */
export function wasAnswered(decision: Decision): Match {
  const isStop = decision === "allow" ? undefined : sql`${history.decision} <> 'allow'`;
  return { ...has("decision", decision), inDatabase: and(eq(history.decision, decision), isStop) };
}

export function hasId(source: AccountHistory, ids: readonly string[]): Match {
  const wanted = new Set(ids);
  return {
    inDatabase: isFoundBy(source, isAmong(history.id, [...wanted])),
    inCatalogue: mayHoldId([...wanted]),
    test: ({ id }) => wanted.has(id),
  };
}

/** These decisions, and the approvals and feedback about them. */
export function isOrIsAbout(source: AccountHistory, ids: readonly string[]): Match {
  const [itself, about] = [hasId(source, ids), has("aboutDecisionId", ...ids)];
  return {
    inDatabase: isFoundBy(source, isAmong(history.id, ids), about.inDatabase),
    inCatalogue: or(itself.inCatalogue, about.inCatalogue),
    test: (row) => itself.test(row) || about.test(row),
  };
}

export function matchedInShadow(policyId: string): Match {
  const mention = `"policyId":${JSON.stringify(policyId)}`;
  return {
    inDatabase: and(HAS_SHADOW_MATCH, sql`instr(${history.record}, ${mention}) > 0`),
    inCatalogue: mayHoldValue("shadow", [policyId]),
    test: (row) => shadowPoliciesOf(row).includes(policyId),
  };
}

/** Its text has been removed. */
export const IS_ERASED: Match = {
  inDatabase: isNull(history.content),
  inCatalogue: HOLDS_ERASED,
  test: ({ content }) => content === null,
};

/** Its verdict was review or deny, whether that was enforced or only observed. */
export function isStop(): Match {
  return either(has("decision", "review", "deny"), has("observed", "review", "deny"));
}

export const IS_METERED: Match = {
  inDatabase: sql`${history.record} ->> 'metered' = 1`,
  test: ({ record }) => JSON.parse(record).metered === true,
};

/** An erased entry may have had an agent, so it is not among these. */
export const IS_UNNAMED: Match = {
  inDatabase: and(isNotNull(history.content), sql`coalesce(${history.agentId}, '') = ''`),
  test: ({ content, agentId }) => content !== null && !agentId,
};

export function either(first: Match, second: Match): Match {
  return {
    inDatabase: or(first.inDatabase, second.inDatabase),
    inCatalogue: first.inCatalogue && second.inCatalogue && or(first.inCatalogue, second.inCatalogue),
    test: (row) => first.test(row) || second.test(row),
  };
}

export function hasInRecord(member: "name" | "subjectId", value: string): Match {
  return {
    inDatabase: sql`${history.record} ->> ${member} = ${value}`,
    test: ({ record }) => JSON.parse(record)[member] === value,
  };
}

export function hasRule(ruleId: string): Match {
  return {
    inDatabase: sql`EXISTS (SELECT 1 FROM json_each(${history.record}, '$.ruleIds') WHERE value = ${ruleId})`,
    test: ({ record }) => JSON.parse(record).ruleIds?.includes(ruleId) === true,
  };
}

/** `part` is in its own id, or in that of something that it is about. */
export function mentionsId(part: string): Match {
  const members = ["id", "decisionId", "approvalId", "sessionId", "subjectId"];
  return {
    inDatabase: or(...members.map((member) => sql`instr(${history.record} ->> ${member}, ${part}) > 0`)),
    test(row): boolean {
      const record: Record<string, string | undefined> = JSON.parse(row.record);
      return members.some((member) => record[member]?.includes(part));
    },
  };
}

export function isOfAgentLike(part: string): Match {
  const sought = fold(part);
  return {
    inDatabase: sql`instr(lower(${history.agentId}), ${sought}) > 0`,
    test: ({ agentId }) => agentId !== null && fold(agentId).includes(sought),
  };
}

/** The content is JSON, so the text is sought as JSON spells it. */
export function mentions(text: string): Match {
  const sought = fold(JSON.stringify(text).slice(1, -1));
  return {
    inDatabase: sql`instr(lower(${history.content}), ${sought}) > 0`,
    test: ({ content }) => content !== null && fold(content).includes(sought),
  };
}

/** Like SQLite, this folds only ASCII letters. */
function fold(text: string): string {
  return text.replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** As subqueries, because with a page's order beside them SQLite would walk the history rather than sort a few. */
function isFoundBy({ db, where }: AccountHistory, ...conditions: readonly (SQL | undefined)[]): SQL {
  const lookups = conditions.map((condition) =>
    db.select({ seq: history.seq }).from(history).where(where(condition)).getSQL(),
  );
  return sql`${history.seq} IN (${sql.join(lookups, sql` UNION ALL `)})`;
}
