import {
  connectionPointer,
  DATABASE_SCHEME,
  holdsAddress,
  hostPointer,
  type Pointer,
  stageOf,
} from "../../engine/actions/targets/address.ts";
import type { ValueOf } from "../../engine/facts/fact.ts";

export type Connection = NonNullable<ValueOf<"database_config">>["connections"][number];

const MAX_LINE_LENGTH = 2000;
/** A name in capitals, and what is used if it is not set, as JavaScript, Python and Ruby write that. */
const VARIABLE =
  /\b([A-Z][A-Z\d_]{3,99})\b(?:["'\])!\s]{0,4}(?:\|\||\?\?|or|\{|,(?:\s*default\s*=)?)\s*["'`]([^"'`]*)["'`](?!\s*:))?/g;
const PRISMA_VARIABLE = /\b(?:url|directUrl)\s*=\s*env\(\s*"(\w{1,100})"/g;
const URL = new RegExp(`(?:${DATABASE_SCHEME.source}|\\b(?:file|sqlite3?):)[^\\s"'\`]*`, "g");
const HOST = /\bhost["']?\s*[:=]\s*["'`]([^"'`]*)["'`]/gi;
const ADDRESS_KEY = /\b(?:host|url|connection|connectionString)["']?\s*[:=]\s*[^\s{]/i;
const DATABASE_NAME = /\b(?:database|NAME)["']?\s*:\s*["']([^"']{1,100})/g;
const SECRET_MEMBER = /(?:password|secret|token|key)["']?\s*[:=]\s*(?:"[^"]*"|'[^']*'|[^\s,]*)/gi;

export function withoutComments(text: string): string {
  return text
    .split("\n")
    .filter((line) => !/^\s*(?:#|\/\/|\/?\*|;)/.test(line))
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/\s(?:#|\/\/)\s.*/, ""))
    .join("\n");
}

/** The variables and addresses that a piece of configuration connects with. `{}` is one that is computed. */
export function connectionsIn(text: string): Connection[] {
  const databases = Array.from(text.matchAll(DATABASE_NAME), ([, name]) => name);
  const isProduction = stageOf(...databases) === "production";
  // A value may stand on the line after its key, and a default on the line after its variable.
  const lines = text.replace(/([:=(]|\|\||\?\?)\n[ \t]*|\n[ \t]*(?=\|\||\?\?)/g, "$1 ").split("\n");
  return lines
    .flatMap((line) => connectionsOnLine(line.replace(SECRET_MEMBER, "")))
    .map((connection) =>
      isProduction && connection.host ? { ...connection, stage: "production" } : connection,
    );
}

function connectionsOnLine(line: string): Connection[] {
  const prisma = Array.from(line.matchAll(PRISMA_VARIABLE), ([, variable]): Connection => ({ variable }));
  if (prisma.length > 0) return prisma;
  const connections: Connection[] = [];
  const rest = line.replace(VARIABLE, (whole, variable: string, fallback?: string) => {
    if (!holdsAddress(variable) || /REDIS|SHADOW/.test(variable)) return whole;
    connections.push({ variable, ...(fallback && addressOf(fallback)) });
    return "";
  });
  // A URL that is built from a host's variable is that variable's.
  if (connections.length > 0 && rest.includes("${")) return connections;
  for (const [url] of rest.matchAll(URL)) if (!url.startsWith("redis")) connections.push(addressOf(url));
  for (const [, host = ""] of rest.matchAll(HOST)) connections.push(addressOf(host || "localhost"));
  return connections.length === 0 && ADDRESS_KEY.test(line) ? [{}] : connections;
}

function addressOf(text: string): Pointer {
  return connectionPointer(text) ?? hostPointer(text);
}
