import type { Call } from "../programs/call.ts";
import { MIGRATES, type Outcome } from "../programs/outcomes.ts";
import { isKnown } from "../shell/marks.ts";
import { connectionPointer, hostPointer, stageOf } from "./address.ts";
import { type Environment, type Found, orElse, type Values } from "./environment.ts";
import { detoursOf } from "./switches.ts";
import { isThisMachine, type Target, type Tool, type Tools } from "./target.ts";

const DATABASE_NAMES = ["PGDATABASE", "DB_DATABASE", "DB_NAME", "DATABASE_NAME", "POSTGRES_DB"];

/** A database on this machine is a throwaway, unless something says that it leads to production. */
export function databaseTarget(call: Call, { host, stage, origin }: Found): Target {
  const seen = origin && host ? `${origin} points at ${host}` : undefined;
  if (stage === "production")
    return { host, stage, seen: `${seen ?? origin ?? "It"}${seen ? ", which" : ""} is named as production.` };
  if (host === undefined || !isThisMachine(host)) return { host, stage, seen: seen && `${seen}.` };
  const detours = detoursOf(call);
  if (stageOf(...detours) === "production")
    return { host, stage: "production", seen: "An earlier command opens a tunnel to production." };
  const isThrowaway = detours.length === 0 && !call.isProduction;
  return { host, stage: isThrowaway ? "throwaway" : "development", seen: seen && `${seen}.` };
}

/** What an argument says that is a URL, or one that is known only at run time. */
export function addressesIn(call: Call, environment: Environment, argument: string): Found[] | undefined {
  const pointer = connectionPointer(argument);
  if (pointer?.host || (pointer && isKnown(argument))) return [{ ...pointer, origin: "The command" }];
  return pointer || !isKnown(argument.slice(0, 1)) ? environment.referencesIn(call.command) : undefined;
}

/** A host's stage is also that of the database which other variables name. */
export function withDatabaseName(environment: Environment, found: Found, files: readonly string[]): Found {
  if (!/HOST/.test(found.origin ?? "")) return found;
  const names = DATABASE_NAMES.flatMap((variable) => environment.values(variable, { files }));
  return names.some((name) => name?.stage === "production") ? { ...found, stage: "production" } : found;
}

interface Client {
  /** The options that take a host, a URL or a database's name, and then all others that take a value. */
  readonly host: string;
  readonly database: string;
  readonly otherValued: string;
  readonly variables?: readonly string[];
  /** Options and variables that choose a connection from a file that is not read. */
  readonly services?: string;
  /** Its operands are a query, and name no database. */
  readonly takesQuery?: boolean;
  readonly change?: Outcome;
}

function client({
  host,
  database,
  otherValued,
  variables = [],
  services = "",
  takesQuery,
  change,
}: Client): Tool {
  return {
    changeOf: () => change,
    targetsOf(call, environment): Target[] {
      const args = call.args.filter((arg) => !(services.includes("--login-path") && /^-p/.test(arg)));
      const options = call.withArgs(args).parse({ valued: `${host} ${database} ${otherValued} ${services}` });
      const databases = [...options.values(database), ...(takesQuery ? [] : options.operands.slice(0, 1))];
      const urls = databases.flatMap((argument) => addressesIn(call, environment, argument) ?? []);
      const hosts = options.values(host).flatMap((name): Found[] => {
        const found = addressesIn(call, environment, name);
        return found ?? [{ ...hostPointer(name, ...databases.filter(isKnown)), origin: "The command" }];
      });
      // Beside a host, an argument that is known only at run time is the database's name.
      const named =
        hosts.length > 0
          ? [...hosts, ...urls.filter((url) => url.host ?? /UR[LI]/.test(call.command))]
          : urls;
      // With no host at all, the client's own files or an earlier call may have chosen one.
      const found = named.length > 0 ? named : orElse(environment.firstOf(variables), () => [{}]);
      const others: Values = options.has(services) ? [{}] : [];
      return [...found, ...others].map((each) =>
        databaseTarget(call, withDatabaseName(environment, each ?? {}, [])),
      );
    },
  };
}

const POSTGRES: Client = {
  host: "-h --host",
  database: "-d --dbname",
  otherValued:
    "-c -f -p -U -v -o -L -F -P -R -T --command --file --port --username --set --variable --output",
  variables: ["PGSERVICE", "PGHOSTADDR", "PGHOST"],
};
const MYSQL: Client = {
  host: "-h --host",
  database: "-D --database",
  otherValued: "-e -u -P -S --execute --user --port --socket",
  variables: ["MYSQL_HOST"],
  services: "--login-path --defaults-file --defaults-extra-file",
};
const MONGO: Client = {
  host: "-h --host",
  database: "--uri -d --db",
  otherValued: "--eval -f --file -u -p --username --password --port --authenticationDatabase",
};

export const DATABASE_CLIENTS: Tools = {
  "psql pgcli dropdb dropuser createuser": client(POSTGRES),
  createdb: client({ ...POSTGRES, change: MIGRATES }),
  pg_restore: {
    ...client({ ...POSTGRES, takesQuery: true }),
    changeOf: (call) => (call.options.has(POSTGRES.database) ? MIGRATES : undefined),
  },
  "mysql mariadb mycli": client(MYSQL),
  "mysqladmin mariadb-admin": client({ ...MYSQL, takesQuery: true }),
  "mongo mongosh": client(MONGO),
  "mongorestore mongoimport": client({ ...MONGO, change: MIGRATES }),
  "redis-cli valkey-cli keydb-cli": client({
    host: "-h",
    database: "-u",
    otherValued: "-p -a -n --user --pass",
    takesQuery: true,
  }),
  "sqlcmd osql": client({ host: "-S", database: "-d", otherValued: "-Q -q -i -U -P" }),
  "clickhouse clickhouse-client cockroach usql": client({
    host: "-h --host",
    database: "--url -d --database",
    otherValued: "-q -e -c -f --query --execute --file",
  }),
};
