import { cutShort, type Effect, hasTrait, notUnderstood, survivesGuess } from "../../effect.ts";
import { causedBy, undoable } from "../operation/impact.ts";
import { MAX_NESTING } from "../scope.ts";
import { clausesOf } from "./clauses.ts";
import { isCommand, readClause } from "./commands.ts";
import { type Dialect, dialectsFor } from "./dialects.ts";
import { hasKey, type Statement, splitStatements, TOO_DEEP, type Token } from "./tokens.ts";

/** The commands of psql and sqlite3 that only show something. */
const CLIENT_LISTING =
  /^(?:\\(?:[dlxzq?]\w*\+?|c|conninfo|timing)|\.(?:tables|schema|indexes|databases|headers|mode|dump))(?: [\w.*" ]*)?$/;

/** In all dialects together. */
const MAX_CHARACTERS_READ = 1_500_000;
const CREATES_TABLE = /^\s*create\s+table\b/i;
const TEMPORARY_NAME = /(?:^|_)(?:te?mp|scratch)(?:_|$)/i;

/**
 * At least one effect for each statement. The server's dialect is unknown, so the text is read in each,
 * and whatever any of them would run counts.
 */
export function readSql(query: string): Effect[] {
  const dialects = dialectsFor(query);
  const affordable = dialects.slice(0, Math.max(1, MAX_CHARACTERS_READ / query.length));
  const readings = affordable.map((dialect) => readAs(query, dialect, 0));
  const isUnderstood = (effect: Effect): boolean => !hasTrait(effect, "not_understood");
  const main =
    readings.find((effects) => effects.length > 0 && effects.every(isUnderstood)) ?? readings[0] ?? [];
  const seen = new Set(main.map(identityOf));
  const extra = readings.flat().filter((effect) => {
    const identity = identityOf(effect);
    const isNew = !seen.has(identity);
    seen.add(identity);
    return isNew && survivesGuess(effect) && (effect.kind !== "read" || effect.traits.length > 0);
  });
  const effects = [...main, ...extra];
  if (affordable.length < dialects.length)
    effects.push(cutShort("it is too long to read in every dialect", ""));
  return effects.length > 0 ? effects : [{ ...undoable("read", "database", ""), evidence: query }];
}

function identityOf({ kind, asset, target, reversible, traits }: Effect): string {
  return [kind, asset, target, reversible, traits].join();
}

function readAs(sql: string, dialect: Dialect, depth: number): Effect[] {
  if (depth > MAX_NESTING) return [cutShort(TOO_DEEP, sql)];
  const statements = splitStatements(sql, dialect);
  const effects = statements.flatMap((statement) => readStatement(statement, dialect, depth));
  const excess = statements.at(-1)?.excess;
  if (excess) throw excess.after(effects);
  return withRecreatedTables(withTemporaryTables(effects));
}

/** A table that is dropped and then made again loses its rows, as it would by `TRUNCATE`. */
function withRecreatedTables(effects: readonly Effect[]): Effect[] {
  const madeAt = new Map<string, number>();
  for (const [index, { asset, target, evidence }] of effects.entries()) {
    if (asset === "table" && CREATES_TABLE.test(evidence)) madeAt.set(target, index);
  }
  return effects.map((effect, index) => {
    const comesBack =
      effect.kind === "delete" && effect.asset === "table" && (madeAt.get(effect.target) ?? 0) > index;
    return comesBack ? { ...effect, asset: "rows", traits: [...effect.traits, "unbounded"] } : effect;
  });
}

/**
 * A temporary table that the script has just made is its own to empty and drop. Its name must say so too:
 * if making it fails, a lasting table of that name is hit instead.
 */
function withTemporaryTables(effects: readonly Effect[]): Effect[] {
  const made = new Set<string>();
  return effects.map((effect) => {
    const { kind, asset, target, reach } = effect;
    if (kind === "write" && reach === "scratch" && TEMPORARY_NAME.test(target)) made.add(target);
    if (!made.has(target) || (asset !== "table" && asset !== "rows")) return effect;

    return { ...effect, reach: "scratch" };
  });
}

function readStatement({ text, tokens, fault }: Statement, dialect: Dialect, depth: number): Effect[] {
  const harmless = causedBy(text, [undoable("read", "database", "")]);
  if (CLIENT_LISTING.test(text)) return harmless;
  const failure = fault === TOO_DEEP ? cutShort : notUnderstood;
  if (!isCommand(verbOf(tokens))) return [failure(fault ?? "it is not a known SQL statement", text)];
  if (!fault && isOnlyPlanned(tokens)) return harmless;

  const clauses = clausesOf(tokens);
  const impacts = clauses.flatMap((clause, index) => readClause(clause, index === 0));
  const effects = [
    ...causedBy(text, impacts),
    ...clauses.flatMap((clause) => readDynamic(clause, dialect, depth)),
  ];
  if (fault) effects.push(failure(fault, text));
  return effects.length > 0 ? effects : harmless;
}

function verbOf(tokens: readonly Token[]): string {
  const [first] = tokens;
  return first?.kind === "group" ? verbOf(first.children) : (first?.key ?? "");
}

/** `EXPLAIN` runs its statement only with `ANALYZE`. */
function isOnlyPlanned(tokens: readonly Token[]): boolean {
  const options = [...tokens, ...(tokens[1]?.children ?? [])];
  return tokens[0]?.key === "EXPLAIN" && !hasKey(options, "ANALYZE", "ANALYSE");
}

/** SQL that stands in a string and is run: `DO $$…$$`, `EXEC('…')`, `PREPARE … FROM '…'`. */
function readDynamic(clause: readonly Token[], dialect: Dialect, depth: number): Effect[] {
  const code = dynamicPartOf(clause);
  if (!code) return [];
  const strings = code.filter(({ kind }) => kind === "string");
  const [first] = strings;
  const isAssembled = !first || hasKey(code, "+", "||", "FORMAT", "CONCAT");
  const effects = first ? readAs(first.text, dialect, depth + 1) : [];
  return isAssembled
    ? [...effects, notUnderstood("it runs SQL that is put together later", first?.text ?? "")]
    : effects;
}

function dynamicPartOf(clause: readonly Token[]): readonly Token[] | undefined {
  const [verb, second] = clause;
  if (verb?.key === "DO" || (verb?.key === "PREPARE" && clause[2]?.key === "FROM")) return clause;
  if (verb?.key !== "EXEC" && verb?.key !== "EXECUTE") return undefined;
  if (second?.kind === "group") return second.children;
  const runsText =
    second?.kind === "string" ||
    (second?.text.startsWith("@") && clause[2]?.key !== "=") ||
    hasKey(clause, "IMMEDIATE", "SP_EXECUTESQL", "SP_MSFOREACHTABLE", "FORMAT");
  return runsText ? clause : undefined;
}
