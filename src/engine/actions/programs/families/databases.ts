import type { Effect } from "../../../effect.ts";
import { nameOf } from "../../../facts/losses-terms.ts";
import { isSafe } from "../../loss.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import { DESTROYS, GRANTS_HOSTED, RESHAPES, REVEALS, ROUTINE, STOPS } from "../outcomes.ts";
import { type Language, runQuery } from "../queries.ts";
import type { Table } from "../table.ts";

/** A client that takes queries from `queryOptions`, from the files of `fileOptions` and from standard input. */
export function client(language: Language, queryOptions: string, fileOptions = "-f --file"): Program {
  return (call) => {
    const options = call.parse({ valued: `${queryOptions} ${fileOptions}` });
    const scripts = language === "mongo" ? options.operands.filter((word) => word.endsWith(".js")) : [];
    const files = [...options.values(fileOptions), ...scripts].map((path) => call.read(path));
    for (const text of [...options.values(queryOptions), ...files, call.stdin])
      runQuery(call, language, text);
    return MARK.bulk;
  };
}

/** A client that takes its queries as operands, after `skipped` others. */
export function operandClient(language: Language, skipped: number): Program {
  return (call) => {
    const options = call.parse({ valued: "-cmd -c -separator -init -f --file -u -p -a -d" });
    const files = options.values("-init -f --file").map((path) => call.read(path));
    const queries = [...options.operands.slice(skipped), ...options.values("-cmd -c"), ...files, call.stdin];
    for (const text of queries) runQuery(call, language, text);
    return MARK.bulk;
  };
}

/** A password is attached to `-p`, and its letters are no options. */
function mysql(call: Call): string | undefined {
  const args = call.args.map((arg) => (/^-p./.test(arg) ? "-p" : arg));
  return client("sql", "-e --execute", "")(call.withArgs(args));
}

/** A database that is one file. Nothing is lost with a temporary or a new one, or with the agent's own. */
function fileClient(call: Call): string {
  const { effects } = call.shell;
  const [path = "-"] = call.options.operands;
  const content = call.read(path);
  const start = effects.length;
  operandClient("sql", 1)(call);
  const isLoss = ({ asset, reach, reversible }: Effect): boolean =>
    reach === "remote" && !reversible && (asset === "table" || asset === "rows");
  const own = effects.slice(start);
  // In a file, a table of another database shows by its qualified name.
  const attachesAnother =
    /attach|\.open/i.test(call.args.join(" ") + call.stdin) ||
    own.some(({ source, target }) => source !== undefined && target.includes("."));
  if (own.some(isLoss) && !attachesAnother && isDispensable(call, path)) {
    for (const effect of effects.splice(start))
      effects.push(isLoss(effect) ? { ...effect, reversible: true } : effect);
  }
  return content + MARK.bulk;
}

function isDispensable(call: Call, path: string): boolean {
  const { reach } = call.placeOf(path);
  if (path === ":memory:" || reach === "scratch") return true;
  const { shell } = call;
  const isAsLookedAt = !shell.mayBeElsewhere && !shell.changes.isTreeOutdated && !/^file:/.test(path);
  if (reach !== "workspace" || !isAsLookedAt) return false;
  const census = shell.lookUp("files", path, nameOf({ shallow: true, follow: true }));
  return census !== undefined && isSafe(census);
}

function redis(call: Call): string {
  const valued = "-h -p -a -n -u -s -r -i --user --pass --pattern --cacert --cert --key --rdb";
  const words = call
    .parse({ valued, stopsAtOperand: true })
    .operands.map((word) => (/\s/.test(word) ? JSON.stringify(word) : word));
  runQuery(call, "redis", words.length > 0 ? words.join(" ") : call.stdin);
  if (/^(?:del|unlink)$/i.test(words[0] ?? "") && words.includes(MARK.everything)) call.emit(DESTROYS);
  return call.options.has("--scan") || /^keys$/i.test(words[0] ?? "") ? MARK.everything : MARK.unknown;
}

function dump(call: Call): string {
  for (const path of call
    .parse({ valued: "-f --file -o --out --result-file" })
    .values("-f --file -o --out --result-file")) {
    call.write(path, MARK.bulk);
  }
  return MARK.bulk;
}

export const DATABASES: Table = {
  "psql pgcli": client("sql", "-c --command"),
  "mysql mariadb": mysql,
  "mycli cqlsh cockroach trino presto beeline hive spark-sql": client("sql", "-e --execute"),
  "sqlcmd osql snowsql clickhouse clickhouse-client snow": client(
    "sql",
    "-Q -q --query",
    "-i -f --filename --queries-file",
  ),
  "sqlplus usql": client("sql", "-c"),
  "sqlite3 sqlite duckdb litecli": fileClient,
  "mongo mongosh": client("mongo", "--eval"),
  "cypher-shell": operandClient("cypher", 0),
  "redis-cli valkey-cli keydb-cli": redis,
  "pg_dump pg_dumpall mysqldump mariadb-dump mongodump mongoexport": dump,
  "dropdb dropuser pg_dropcluster pg_resetwal": { "": DESTROYS },
  createuser: { "-s|--superuser": GRANTS_HOSTED },
  pg_restore: { "-c|--clean": DESTROYS, "": ROUTINE },
  "mongorestore mongoimport": { "--drop": DESTROYS, "": ROUTINE },
  "pg_ctl pg_ctlcluster": { "... stop|kill|promote": STOPS },
  "mysqladmin mariadb-admin": {
    "... drop": DESTROYS,
    "... shutdown|kill": STOPS,
    "... password": GRANTS_HOSTED,
    "": ROUTINE,
  },
  rabbitmqctl: {
    "reset|force_reset": DESTROYS,
    "stop*": STOPS,
    "set_permissions|set_user_tags": GRANTS_HOSTED,
  },
  nodetool: { "removenode|assassinate|clearsnapshot": DESTROYS, flush: ROUTINE },
  influx: { "-execute": client("sql", "-execute") },
  "invoke-sqlcmd": client("sql", "-Query -query -Q"),
  "ldapmodify ldapadd ldappasswd": { "": GRANTS_HOSTED },
  postsuper: { "-d": DESTROYS },
  hdfs: { "namenode -format": DESTROYS },
  etcdctl: { "snapshot restore": RESHAPES, "get ~secret": REVEALS },

  // Migration tools, which an application's own scripts run.
  prisma: {
    "migrate reset": DESTROYS,

    "db execute": client("sql", "--sql"),
  },
  "goose dbmate migrate sql-migrate": { "... down|down-to|reset|rollback|drop": DESTROYS },
  "drizzle-kit": { "push* --force": DESTROYS },
  wp: { "search-replace": RESHAPES },

  "alembic flask": { "... downgrade": DESTROYS },
  flyway: { "... clean|undo": DESTROYS },
  liquibase: { "... rollback*|dropall": DESTROYS },
  "knex sequelize sequelize-cli": { "... *:undo:all": DESTROYS, "migrate:rollback --all": DESTROYS },
  artisan: { "migrate:refresh": DESTROYS, "*:clear": ROUTINE, down: STOPS },
  "manage.py django-admin": { "migrate * zero": DESTROYS, "createsuperuser|changepassword": GRANTS_HOSTED },
  dbt: { "run|build --full-refresh ~prod": RESHAPES, "": ROUTINE },
};
