// What may be told of a setting's value. The gatherer loads this too, so it imports nothing.

export const STAGES = ["production", "development"] as const;
/** What a name says that something is for. Staging and tests count as development. */
export type Stage = (typeof STAGES)[number];

/** Where a setting points. With no member, it is set to something that cannot be told. */
export interface Pointer {
  readonly host?: string | undefined;
  /** Of a profile, a context, a workspace or a mode. */
  readonly name?: string | undefined;
  readonly stage?: Stage | undefined;
}

export const MAX_NAME_LENGTH = 253;
/** In one file, or in the environment. */
export const MAX_VARIABLES = 100;

const PRODUCTION = /(?<!pre[-_]?|non[-_]?|(?<![a-z])re)prod(?:uction|db)?(?![a-z])|(?<![a-z])prd(?![a-z])/i;
const DEVELOPMENT =
  /(?<![a-z])(?:dev|develop|development|local|test|testing|stage|staging|stg|preview|sandbox|qa|uat|(?:pre|non)[-_]?prod)(?![a-z])/i;
const LIVE = /(?<![a-z])live(?![a-z])/i;

export function stageOf(...names: readonly (string | undefined)[]): Stage | undefined {
  const text = names.join(" ");
  if (PRODUCTION.test(text)) return "production";
  if (DEVELOPMENT.test(text)) return "development";
  return LIVE.test(text) ? "production" : undefined;
}

const HOST_NAME = /^(?:[\w-]{1,63}(?:\.[\w-]{1,63}){0,12}\.?|\[[\da-f:]{2,39}\])$/i;
/** A star stands for a part that is withheld, and `=` or `$` for a setting that was taken for a name. */
const NAME = /^[\p{L}\p{N}_][^\p{C}*=$]*$/u;
const MAX_VARIABLE_LENGTH = 100;

/** A host with or without its port. `names` are others that go with it, such as the database's. */
export function hostPointer(hostAndPort: string, ...names: readonly (string | undefined)[]): Pointer {
  // A socket of Cloud SQL's proxy is named after the instance behind it.
  if (hostAndPort.startsWith("/")) {
    const stage = stageOf(hostAndPort, ...names);
    return hostAndPort.includes(":") ? { stage } : { host: "localhost", stage };
  }
  const [first = "", second] = hostAndPort.split(",");
  // Of a list of hosts, any may answer. After a comma, SQL Server has its port.
  if (second !== undefined && !/^\d+$/.test(second) && /^(?:localhost|127\.)/.test(first))
    return { stage: stageOf(hostAndPort, ...names) };
  const host = (first === "::1" ? "[::1]" : first.replace(/:\d{1,5}$/, "")).toLowerCase();
  if (!HOST_NAME.test(host) || host.length > MAX_NAME_LENGTH) return {};
  // `.dev` and `.live` are top-level domains, and say nothing.
  return { host: host.replace(/\.$/, ""), stage: stageOf(host.replace(/\.[a-z]+\.?$/, ""), ...names) };
}

export function namePointer(name: string): Pointer {
  return NAME.test(name) && name.length <= MAX_NAME_LENGTH ? { name, stage: stageOf(name) } : {};
}

export const DATABASE_SCHEME =
  /(?:jdbc:)?(?:postgres(?:ql)?|postgis|pg|mysql2?|mariadb|mssql|sqlserver|oracle|cockroach(?:db)?|mongodb|rediss?|valkey|libsql|clickhouse|prisma|trilogy)(?:\+\w{1,20})?:\/\//;
const DATABASE_URL = new RegExp(`^${DATABASE_SCHEME.source}`, "i");
const DATABASE_FILE = /^(?:file|sqlite3?)(?:\+\w{1,20})?:/i;
const URL_PARTS = /^[\w+:]{1,40}:\/\/(?:([^:@/?;]*)(?::[^/]*)?@)?([^/?;@]*)(?:\/([^?;]*))?(.*)$/s;

/** Of a URL of any scheme. One in which a password cannot be told from the host gives nothing. */
export function urlPointer(url: string): Pointer {
  const [, user, authority, path = "", options = ""] = URL_PARTS.exec(url) ?? [];
  if (authority === undefined || `${path}${options}`.includes("@")) return {};
  const option = (names: string): string | undefined =>
    new RegExp(`[?&;](?:${names})=([^&;]*)`, "i").exec(options)?.[1];
  const host = option("host|hostaddr|socket|unix_socket") ?? (authority || "localhost");
  return hostPointer(host, path, user, option("database|databaseName|dbname"));
}

/** Of a database's URL, or of `host=… dbname=…`. Undefined for any other text. */
export function connectionPointer(text: string): Pointer | undefined {
  if (DATABASE_URL.test(text)) return urlPointer(text);
  if (DATABASE_FILE.test(text)) {
    // A file may be the only copy of real data, unless its name says otherwise.
    const stage = stageOf(text.split("/").at(-1));
    return stage ? { host: "localhost", stage } : {};
  }
  const unquoted = text.replace(/'[^']*'|"[^"]*"/g, "");
  const host = /(?:^|[ ;])(?:host|server)=(?:tcp:)?([^ ;]+)/i.exec(unquoted)?.[1];
  const database = /(?:^|[ ;])(?:dbname|database)=([^ ;]+)/i.exec(unquoted)?.[1];
  return host === undefined ? undefined : hostPointer(host, database);
}

const STORES = "DB|DATABASE|PG|POSTGRES(?:QL)?|MYSQL|MARIADB|MONGO(?:DB)?|REDIS|SQL|RDS|TYPEORM|FLYWAY";
const HOST_VARIABLE = new RegExp(`^(?:\\w*_)?(?:${STORES})_?(?:HOST(?:NAME|ADDR)?|SERVER)$`);
const URL_VARIABLE = new RegExp(
  `^(?:\\w*_)?(?:${STORES}|DIRECT|GOOSE|LIQUIBASE)_(?:\\w*_)?(?:UR[LI]|DSN|CONNECTION_STRING|DBSTRING)(?:_\\w*)?$`,
);
/** These count only if they do hold a database's URL. */
const MAY_HOLD_URL = /(?:^|_)(?:UR[LI]|DSN|DB|DATABASE|CONN\w*)(?:_|$)/i;
const SECRET_VARIABLE = /PASS|PWD|SECRET|TOKEN|CREDENTIAL|SALT|KEY(?:_|$)/i;
const ENDPOINT_VARIABLE = /^(?:DOCKER_HOST|AWS_ENDPOINT_URL|HELM_KUBEAPISERVER)$/;
const NAME_VARIABLE =
  /^(?:AWS_(?:DEFAULT_)?PROFILE|AWS_VAULT|CLOUDSDK_(?:CORE_PROJECT|ACTIVE_CONFIG_NAME)|TF_WORKSPACE|PULUMI_STACK|HELM_KUBECONTEXT|DOCKER_CONTEXT)$/;
const MODE_VARIABLE = /^(?:RAILS|RACK|NODE|APP|MIX)_ENV$/;
const MODE = /^(?:production|prod|staging|development|dev|local|test|testing)$/;
/** Of these, only the stage that they name is told. */
const STAGE_VARIABLE =
  /^(?:PG(?:DATABASE|SERVICE)|DB_(?:NAME|DATABASE)|DATABASE_NAME|POSTGRES_DB|DJANGO_SETTINGS_MODULE)$/;
/** Of these, only that they are set. */
const PATH_VARIABLE = /^(?:KUBECONFIG|TF_DATA_DIR|CLOUDSDK_CONFIG|AZURE_CONFIG_DIR)$/;

export function holdsAddress(variable: string): boolean {
  if (variable.length > MAX_VARIABLE_LENGTH) return false;
  return HOST_VARIABLE.test(variable) || URL_VARIABLE.test(variable);
}

export function holdsSecret(variable: string): boolean {
  return SECRET_VARIABLE.test(variable);
}

/** Undefined if the variable says nothing of where a command points. Its name decides what is derived. */
export function variablePointer(variable: string, value: string): Pointer | undefined {
  if (variable.length > MAX_VARIABLE_LENGTH || holdsSecret(variable)) return undefined;
  if (HOST_VARIABLE.test(variable)) return connectionPointer(value) ?? hostPointer(value);
  if (URL_VARIABLE.test(variable)) return connectionPointer(value) ?? {};
  if (ENDPOINT_VARIABLE.test(variable)) return urlPointer(value);
  if (NAME_VARIABLE.test(variable)) return namePointer(value);
  if (MODE_VARIABLE.test(variable)) return MODE.test(value) ? namePointer(value) : { stage: stageOf(value) };
  if (STAGE_VARIABLE.test(variable)) return { stage: stageOf(value) };
  if (PATH_VARIABLE.test(variable)) return {};
  return MAY_HOLD_URL.test(variable) && DATABASE_URL.test(value) ? urlPointer(value) : undefined;
}

const ENV_FILE = /(?:^|[/\\])(?:\.env(?:rc|[.-][\w.-]+)?|[\w.-]+\.env)$/;

export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path);
}
