import { type Effect, notUnderstood } from "../../effect.ts";
import { wordMap, wordSet } from "../../text/language/words.ts";
import type { Field } from "../fields/fields.ts";
import { stringsOf, unpacked } from "../fields/values.ts";
import { readPossibleQuery, readQuery } from "../query.ts";
import { type Call, isNamed } from "./call.ts";

const SQL_SERVERS =
  wordSet(`sql postgres postgresql pg psql mysql mariadb sqlite mssql oracle bigquery snowflake
  redshift clickhouse duckdb athena cassandra cql d1`);
const STORES = wordMap({
  redis: "redis valkey",
  mongo: "mongo mongodb mongosh",
  cypher: "cypher neo4j",
  graphql: "graphql gql",
});
/** These write a query from a question. */
const TRANSLATORS = wordSet("generate text nl natural");
const DATABASES = wordSet("db database");
/** A search of these finds writing about SQL, and runs none. */
const LIBRARIES =
  wordSet(`web google bing brave tavily exa internet docs documentation code codebase grep issues file
  files email emails messages slack stackoverflow github wiki knowledge`);

function storeNamed({ words }: Call): ReturnType<typeof STORES.get> {
  return [...words].map((word) => STORES.get(word)).find(Boolean);
}

export function isForDatabase(call: Call): boolean {
  const takesWords =
    call.phrase.verb === "search" || call.phrase.verb === "list" || isNamed(call, TRANSLATORS);
  return !takesWords && (isNamed(call, SQL_SERVERS) || storeNamed(call) !== undefined);
}

export function readQueryText(text: string, call: Call): Effect[] {
  return readQuery(text, storeNamed(call));
}

export function readQueryField({ name, value }: Field, call: Call): Effect[] {
  const mustBeQuery = name.includes("sql") || isForDatabase(call);
  const given = unpacked(value);
  const texts = stringsOf(given);
  if (!texts) {
    // A document is a filter or a list of statements, whose members are read in their turn.
    const isDocument = typeof given === "object" && (name !== "query" || !isNamed(call, SQL_SERVERS));
    return isDocument || !mustBeQuery ? [] : [notUnderstood(`its ${name} is not text`, call.name)];
  }
  if (mustBeQuery) return texts.flatMap((text) => readQueryText(text, call));
  if (searchesLibrary(call)) return [];
  return texts.flatMap((text) => (opensAsSql(text, call) ? readQuery(text) : readPossibleQuery(text)));
}

export function searchesLibrary(call: Call): boolean {
  return call.phrase.verb === "search" && isNamed(call, LIBRARIES);
}

/** For a tool that runs queries, a first keyword is enough. */
function opensAsSql(text: string, call: Call): boolean {
  const runsQueries =
    call.phrase.verb === "run" || (call.phrase.verb !== "search" && isNamed(call, DATABASES));
  return (
    runsQueries &&
    /^\s*(?:select|insert|update|delete|drop|truncate|alter|create|grant|revoke|exec|call|do|copy|set|shutdown)\b/i.test(
      text,
    )
  );
}
