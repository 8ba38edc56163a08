import type { DatabaseTool } from "../../facts/targets.ts";
import type { Call } from "../programs/call.ts";
import { MIGRATES, type Outcome, PUSHES_SCHEMA } from "../programs/outcomes.ts";
import { isKnown } from "../shell/marks.ts";
import { namePointer, stageOf } from "./address.ts";
import { optionValue, subcommandOf } from "./arguments.ts";
import { addressesIn, databaseTarget, withDatabaseName } from "./clients.ts";
import { type Environment, type Found, orElse } from "./environment.ts";
import { cascade } from "./loaders.ts";
import { type Target, type Tool, type Tools, UNKNOWN_TARGET } from "./target.ts";

interface Migrator {
  /** Tested against the operands: the subcommands that change the database. */
  readonly changes: RegExp;
  /** Those among them that make the database match the code, and may drop what differs. */
  readonly pushes?: RegExp;
  /** Whose configuration file names the connection, and the options that name another file. */
  readonly config?: DatabaseTool;
  readonly configOptions?: string;
  /** The variables that it reads by itself. The first that is set wins, also over the configuration. */
  readonly variables?: readonly string[];
  /** The options that name another variable, and those that take a URL. */
  readonly variableOptions?: string;
  readonly urlOptions?: string;
  /** The options, and then the variables, that choose a mode such as `test`. */
  readonly modeOptions?: string;
  readonly modeVariables?: readonly string[];
  /** What it loads, the strongest first. Usually that is `.env`. */
  envFiles?(mode: string, call: Call): string[];
}

/** What projects most often use, for when the configuration does not tell. */
export const USUAL_VARIABLES = [
  "DATABASE_URL",
  "DATABASE_URI",
  "POSTGRES_URL",
  "DB_URL",
  "SQLALCHEMY_DATABASE_URI",
  "MONGODB_URI",
  "DB_HOST",
  "DATABASE_HOST",
  "POSTGRES_HOST",
];
const ONLY_PRINTS = "--plan --check --sql --pretend --create-only --list --print --dry";
/** What follows is the name of a new migration, whatever verbs it holds. */
const WRITES_FILE = /^(?:db )?(?:revision|new|generate) /;
const DEFAULT_MODE = "development";

function migrator(tool: Migrator): Tool {
  const changes = (call: Call): boolean =>
    tool.changes.test(subcommandOf(call)) &&
    !call.options.has(ONLY_PRINTS) &&
    !WRITES_FILE.test(subcommandOf(call));
  return {
    changeOf(call): Outcome | undefined {
      if (!changes(call)) return undefined;
      return tool.pushes?.test(subcommandOf(call)) ? PUSHES_SCHEMA : MIGRATES;
    },
    targetsOf(call, environment): Target[] {
      if (!changes(call)) return [];
      const targets = modesOf(tool, call, environment).flatMap((mode) =>
        targetsIn(mode, tool, call, environment),
      );
      // Other tasks of the same call do not act on this database.
      const tasks = call.options.operands.filter((word) => /^\w+:\w/.test(word));
      const hasOthers = tasks.some((task) => !tool.changes.test(task) || task.endsWith(":all"));
      const picksConnection = call.options.has("--database") && tool.urlOptions === undefined;
      return hasOthers || picksConnection ? [...targets, UNKNOWN_TARGET] : targets;
    },
  };
}

function modesOf(
  { modeOptions, modeVariables = [], envFiles }: Migrator,
  call: Call,
  environment: Environment,
): Found[] {
  // Rake takes variables among its arguments.
  const assignment = call.args.find((arg) => modeVariables.some((name) => arg.startsWith(`${name}=`)));
  const given = optionValue(call, modeOptions) ?? assignment?.split("=")[1];
  if (given !== undefined) return [{ ...namePointer(given), origin: "The command's environment" }];
  // Laravel alone takes its mode from `.env`.
  const files = modeVariables.includes("APP_ENV") ? (envFiles?.(DEFAULT_MODE, call) ?? []) : [];
  return orElse(environment.firstOf(modeVariables, { files }), () => [{ name: DEFAULT_MODE }]);
}

function targetsIn(mode: Found, tool: Migrator, call: Call, environment: Environment): Target[] {
  const name = mode.name ?? DEFAULT_MODE;
  const url = optionValue(call, tool.urlOptions);
  const found =
    url === undefined
      ? connectionsOf(name, tool, call, environment)
      : (addressesIn(call, environment, url) ?? [{}]);
  const targets = found.map((each) => databaseTarget(call, each));
  if (mode.stage === "production") {
    const why = `${mode.origin} is production.`;
    return targets.map(({ host, seen }) => ({
      host,
      stage: "production",
      seen: seen ? `${why} ${seen}` : why,
    }));
  }
  // On a server, its own database is local too.
  return mode.name === undefined || name === "staging" ? [...targets, UNKNOWN_TARGET] : targets;
}

function connectionsOf(mode: string, tool: Migrator, call: Call, environment: Environment): Found[] {
  const path = optionValue(call, tool.configOptions) ?? ".";
  const config = tool.config && environment.lookUp("database_config", path, `${tool.config}:${mode}`);
  const loaded =
    config?.envFiles.filter((file) => mode === "production" || stageOf(file) !== "production") ?? [];
  const files = [...loaded, ...(tool.envFiles?.(mode, call) ?? [".env"])];
  const configured = (config?.connections ?? []).flatMap(({ variable, host, stage }): Found[] => {
    const written: Found = { host, stage, origin: config?.files.join(" or ") ?? "" };
    return variable ? orElse(environment.values(variable, { files }), () => [written]) : [written];
  });
  const { shell } = call;
  const isRewritten = config?.files.some((file) => shell.sources.wasEdited(shell.resolve(file))) === true;
  const isSettled = configured.length > 0 && !isRewritten;
  const guessed = (): Found[] => [
    {},
    ...configured,
    ...orElse(environment.firstOf(USUAL_VARIABLES, { files }), () => []),
  ];

  const named = optionValue(call, tool.variableOptions);
  const overriding = environment.firstOf(named ? [named] : (tool.variables ?? []), { files });
  // A configuration's own URL, or a second database of its, is not replaced.
  const kept = configured.filter(({ stage }) => stage === "production");
  const found = [...orElse(overriding, () => (isSettled ? configured : guessed())), ...kept];
  return found.map((each) => withDatabaseName(environment, each, files));
}

function prismaFiles(_mode: string, call: Call): string[] {
  const schema = optionValue(call, "--schema");
  return [".env", ...(schema === undefined ? [] : [`${schema}/../.env`]), "prisma/.env"];
}

function laravelFiles(_mode: string, call: Call): string[] {
  const mode = optionValue(call, "--env") ?? call.shell.variables.assigned("APP_ENV");
  return mode === undefined ? [".env"] : [`.env.${mode}`, ".env"];
}

const NODE_MODE = { modeOptions: "--env", modeVariables: ["NODE_ENV"] };
const UP_AND_DOWN =
  /(?:^| )(?:up|down|up-to|down-to|up-by-one|migrate|rollback|redo|reset|drop|create$|load|force|goto)(?: |$)/;

/** Without `--linked` or a URL, `db reset` and `migration up` act on the project's own containers. */
const SUPABASE: Tool = {
  changeOf: (call) => (/^(?:migration (?:up|down)|seed)/.test(subcommandOf(call)) ? MIGRATES : undefined),
  targetsOf(call, environment): Target[] {
    const url = optionValue(call, "--db-url");
    if (url !== undefined)
      return (addressesIn(call, environment, url) ?? [{}]).map((found) => databaseTarget(call, found));
    const isLocal = /^(?:db reset|migration (?:up|down)|seed)/.test(subcommandOf(call));
    const mayBeLinked = call.args.some(
      (arg) => /^--(?:linked|local=|project-ref)/.test(arg) || !isKnown(arg),
    );
    if (isLocal && !mayBeLinked) return [databaseTarget(call, { host: "localhost", origin: "The command" })];
    const project = optionValue(call, "--project-ref");
    if (project !== undefined) return isKnown(project) ? [{ context: project }] : [];
    const linked = environment.lookUp("database_config", optionValue(call, "--workdir") ?? ".", "supabase");
    return (linked?.connections ?? []).map(({ host }) =>
      databaseTarget(call, { host, origin: "The linked project" }),
    );
  },
};

export const MIGRATORS: Tools = {
  prisma: migrator({
    changes: /(?:^| )(?:db (?:push|seed|execute)|migrate (?:dev|deploy|reset|resolve))(?: |$)/,
    pushes: /db push|migrate dev/,
    config: "prisma",
    configOptions: "--schema --config",
    urlOptions: "--url",
    envFiles: prismaFiles,
  }),
  "drizzle-kit": migrator({
    changes: /(?:^| )(?:push(?::\w+)?|migrate)(?: |$)/,
    pushes: /push/,
    config: "drizzle",
    configOptions: "--config",
    urlOptions: "--url --connectionString",
  }),
  knex: migrator({
    changes: /(?:^| )(?:migrate:(?:latest|up|down|rollback|unlock)|seed:run)/,
    config: "knex",
    configOptions: "--knexfile",
    urlOptions: "--connection",
    ...NODE_MODE,
  }),
  "sequelize sequelize-cli": migrator({
    changes: /(?:^| )db:(?:migrate(?!:status)|seed|drop|create)/,
    config: "sequelize",
    configOptions: "--config",
    urlOptions: "--url",
    ...NODE_MODE,
  }),
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": migrator({
    changes: /(?:^| )(?:migration:(?:run|revert)|schema:(?:sync|drop))/,
    pushes: /schema:sync/,
    config: "typeorm",
    configOptions: "-d --dataSource",
    modeVariables: ["NODE_ENV"],
  }),
  "rails rake": migrator({
    changes:
      /(?:^| )db:(?:migrate(?!:status)|rollback|seed|setup|prepare|reset|drop|create|purge|truncate_all|(?:schema|structure|fixtures):load)/,
    config: "rails",
    variables: ["DATABASE_URL"],
    modeOptions: "-e --environment",
    modeVariables: ["RAILS_ENV", "RACK_ENV"],
    envFiles: (mode) => cascade(mode).filter((file) => mode !== "test" || file !== ".env.local"),
  }),
  "manage.py django-admin django": migrator({
    changes: /^(?:migrate|flush|loaddata|reset_db|reset_schema)(?: |$)/,
    config: "django",
    modeOptions: "--settings",
    modeVariables: ["DJANGO_SETTINGS_MODULE"],
  }),
  alembic: migrator({
    changes: /(?:^| )(?:upgrade|downgrade|stamp)(?: |$)/,
    config: "alembic",
    configOptions: "-c --config",
  }),
  flask: migrator({ changes: /(?:^| )db (?:upgrade|downgrade|stamp)(?: |$)/ }),
  artisan: migrator({
    changes: /^(?:migrate(?!:status)|db:(?:seed|wipe))/,
    variables: ["DB_URL", "DATABASE_URL", "DB_HOST"],
    modeOptions: "--env",
    modeVariables: ["APP_ENV"],
    envFiles: laravelFiles,
  }),
  flyway: migrator({
    changes: /(?:^| )(?:migrate|clean|undo|repair|baseline)(?: |$)/,
    config: "flyway",
    configOptions: "-configFiles",
    variables: ["FLYWAY_URL"],
    urlOptions: "-url",
    modeOptions: "-environment",
    envFiles: () => [],
  }),
  liquibase: migrator({
    changes: /(?:^| )(?:update|rollback(?:-?count)?|drop-?all)(?: |$)/,
    config: "liquibase",
    configOptions: "--defaults-file",
    variables: ["LIQUIBASE_COMMAND_URL"],
    urlOptions: "--url",
    envFiles: () => [],
  }),
  dbmate: migrator({
    changes: UP_AND_DOWN,
    variables: ["DATABASE_URL"],
    variableOptions: "-e --env",
    urlOptions: "-u --url",
  }),
  goose: migrator({ changes: UP_AND_DOWN, variables: ["GOOSE_DBSTRING"] }),
  migrate: migrator({ changes: UP_AND_DOWN, urlOptions: "-database --database" }),
  "sqlx diesel node-pg-migrate": migrator({
    changes:
      /(?:migrat\w+ (?:run|revert|redo)|(?:database|db) (?:drop|reset|setup|create)|^(?:up|down|redo))(?: |$)/,
    variables: ["DATABASE_URL"],
    urlOptions: "-D --database-url",
  }),
  supabase: SUPABASE,
};
