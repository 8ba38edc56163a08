// The conditions that the builder can show: groups of which any may hold, each of clauses that all must.
import { celText, FIELDS, type Field, type FieldName } from "../../../../../engine/policy/vocabulary.ts";
import { patternOfDomains } from "./mail-domains.ts";

export const LABELS = {
  "effect.kind": "Effect",
  "effect.asset": "Target type",
  "effect.target": "Target",
  "effect.reach": "Reach",
  "effect.reversible": "Reversible",
  "effect.program": "Program",
  "effect.command": "Command",
  "effect.host": "Host",
  "effect.branch": "Git branch",
  "effect.context": "Cluster or cloud profile",
  "effect.amount": "Amount",
  "effect.currency": "Currency",
  "effect.lostFiles": "Files lost",
  agentId: "Agent",
  customerId: "Customer",
  "action.type": "Type of action",
  "action.tool": "Tool",
  "action.url": "URL",
  "action.method": "HTTP method",
  "action.query": "SQL text",
  "action.path": "File path",
} as const satisfies Partial<Record<FieldName, string>>;

export type Subject = keyof typeof LABELS;

/** The words for each and for its negation, as far as the builder offers them. */
const TESTS = {
  is: ["is", "is not"],
  domain: ["is in domain", "is not in domain"],
  contains: ["contains", "does not contain"],
  containsAnyCase: ["contains (any case)", "lacks (any case)"],
  mailDomain: [undefined, "has an address outside"],
  startsWith: ["starts with", "does not start with"],
  endsWith: ["ends with", "does not end with"],
  matches: ["matches regex", "does not match"],
  set: ["is set", "is not set"],
  holds: ["yes", "no"],
  ">": ["is more than"],
  ">=": ["is at least"],
  "<": ["is less than"],
  "<=": ["is at most"],
} as const;

export type Test = keyof typeof TESTS;

export const ORDERS = [">", ">=", "<", "<="] as const;
export const METHODS = ["contains", "startsWith", "endsWith", "matches"] as const;

export interface Operator {
  readonly test: Test;
  readonly isNegated: boolean;
}

export interface Clause extends Operator {
  readonly subject: Subject;
  /** Any of them will do, and with a negation none may. One that is blank has yet to be filled in. */
  readonly values: readonly string[];
}

export type Group = readonly Clause[];

export function wordsOf({ test, isNegated }: Operator): string | undefined {
  return TESTS[test][isNegated ? 1 : 0];
}

export function fieldOf(subject: Subject): Field {
  return FIELDS[subject];
}

export function isNumeric(subject: Subject): boolean {
  return ["double", "int"].includes(fieldOf(subject).type);
}

export function takesValues({ test }: Operator): boolean {
  return test !== "set" && test !== "holds";
}

export function operatorsOf(subject: Subject): Operator[] {
  const both = testsOf(subject).flatMap((test) => [false, true].map((isNegated) => ({ test, isNegated })));
  return both.filter((operator) => wordsOf(operator) !== undefined);
}

/** A new clause takes the first. */
const FIRST_TESTS: Partial<Record<Subject, readonly Test[]>> = {
  "effect.host": ["domain", "is", "contains"],
  "effect.target": ["is", "contains", "containsAnyCase", "mailDomain"],
  "effect.command": ["contains", "containsAnyCase", "is"],
  "action.url": ["contains", "containsAnyCase", "is"],
  "action.query": ["containsAnyCase", "contains", "is"],
};

function testsOf(subject: Subject): readonly Test[] {
  const { type, values } = fieldOf(subject);
  if (type === "bool") return ["holds"];
  if (isNumeric(subject)) return ORDERS;
  if (values) return ["is"];
  return [...(FIRST_TESTS[subject] ?? ["is", "contains"]), "startsWith", "endsWith", "matches", "set"];
}

export function newClause(subject: Subject): Clause {
  const [test = "is"] = testsOf(subject);
  return { subject, test, isNegated: false, values: [""] };
}

/** Fields that are empty for most effects. */
const SELDOM_SET: readonly Subject[] = [
  ...(["effect.host", "effect.branch", "effect.context", "effect.currency"] as const),
  ...(["action.tool", "action.url", "action.method", "action.query", "action.path"] as const),
];
const KIND_BEHIND: Partial<Record<Subject, string>> = {
  "effect.amount": "spend",
  "effect.lostFiles": "delete",
};

/**
 * What people mean besides a clause. "Host is not ours" also holds where no host is contacted, and "Amount is
 * less than 5" where nothing is spent.
 */
export function companionOf(clause: Clause): Clause | undefined {
  const { subject, isNegated } = clause;
  const kind = KIND_BEHIND[subject];
  if (kind) return { ...newClause("effect.kind"), values: [kind] };
  if (clause.test === "mailDomain") return { ...newClause("effect.asset"), values: ["recipient"] };
  const needsOne = isNegated && takesValues(clause) && SELDOM_SET.includes(subject);
  return needsOne ? { subject, test: "set", isNegated: false, values: [] } : undefined;
}

/** In CEL, without what has yet to be filled in. */
export function writeCondition(groups: readonly Group[]): string {
  const written = groups
    .map((group) => group.flatMap((clause) => writeClause(clause) ?? []))
    .filter((tests) => tests.length > 0);
  const bracketed = (tests: string[]): string =>
    tests.length > 1 ? `(${tests.join(" && ")})` : tests.join();
  return written.length > 1 ? written.map(bracketed).join(" ||\n") : written.flat().join(" &&\n");
}

function writeClause(clause: Clause): string | undefined {
  const { subject, test, isNegated, values } = clause;
  if (test === "holds") return isNegated ? `!${subject}` : subject;
  if (test === "set") return `${subject} ${isNegated ? "==" : "!="} ''`;

  const filled = values.filter((value) => value !== "");
  if (filled.length === 0) return undefined;
  if (isNumeric(subject)) return `${subject} ${test} ${Number(filled[0])}`;
  if (test === "mailDomain") return writeTextTest({ ...clause, test: "matches" }, [patternOfDomains(filled)]);
  return writeTextTest(clause, test === "containsAnyCase" ? filled.map(lowerAscii) : filled);
}

/** As CEL's function of that name does. */
export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

function writeTextTest({ subject, test, isNegated }: Clause, texts: readonly string[]): string {
  const literals = texts.map(celText);
  const not = isNegated ? "!" : "";
  const [first, second] = literals;
  const list = `[${literals.join(", ")}]`;
  if (test === "domain")
    return `${not}${list}.exists(domain, ${subject} == domain || ${subject}.endsWith('.' + domain))`;
  if (test === "is" && second === undefined) return `${subject} ${isNegated ? "!=" : "=="} ${first}`;
  if (test === "is") return isNegated ? `!(${subject} in ${list})` : `${subject} in ${list}`;
  const method = test === "containsAnyCase" ? "lowerAscii().contains" : test;
  const calls = literals.map((literal) => `${subject}.${method}(${literal})`).join(" || ");
  return second === undefined ? `${not}${calls}` : `${not}(${calls})`;
}

/** The word between a clause's values. */
export function joinerOf({ test, isNegated }: Operator): string {
  if (!isNegated) return "or";
  return test === "mailDomain" || test === "containsAnyCase" ? "and" : "nor";
}

export function describeCondition(groups: readonly Group[]): string {
  const describe = (clause: Clause): string => {
    const values = takesValues(clause) ? ` ${clause.values.join(` ${joinerOf(clause)} `)}` : "";
    return `${LABELS[clause.subject]}${clause.test === "holds" ? ":" : ""} ${wordsOf(clause)}${values}`;
  };
  return groups.map((group) => group.map(describe).join(", and ")).join(". Or: ");
}
