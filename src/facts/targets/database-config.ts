import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isEnvFile, MAX_NAME_LENGTH } from "../../engine/actions/targets/address.ts";
import type { ValueOf } from "../../engine/facts/fact.ts";
import type { DatabaseTool } from "../../engine/facts/targets.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Look, Unknown } from "../look.ts";
import { nullIfMissing } from "../read-text.ts";
import { type Connection, connectionsIn, withoutComments } from "./connections.ts";
import { readSettings } from "./places.ts";

const MAX_CONNECTIONS = 20;
const MAX_ENV_FILES = 10;
/** No tool's configuration has another ending, and credential files seldom have one of these. */
const CONFIG_FILE = /\.(?:prisma|[cm]?[jt]s|json|ya?ml|py|ini|toml|conf|properties)$/;

interface Format {
  /** Where the tool looks, from the folder in which it runs. */
  readonly files: readonly string[] | ((folder: string, look: Look) => Promise<string[]>);
  connectionsIn?(text: string, mode: string): Connection[] | Promise<Connection[]>;
}

function scripts(...names: string[]): string[] {
  return names.flatMap((name) => ["ts", "js", "mjs", "cjs", "json"].map((ending) => `${name}.${ending}`));
}

/** From the brace that follows `opening` to its partner. */
function blockAfter(text: string, opening: RegExp): string | undefined {
  const match = opening.exec(text);
  if (!match) return undefined;
  let depth = 1;
  for (let end = match.index + match[0].length; end < text.length; end++) {
    if (text[end] === "{") depth++;
    if (text[end] === "}" && --depth === 0) return text.slice(match.index, end);
  }
  return undefined;
}

/** The connections of one block. Where that only refers to others, they are all in question. */
function inBlock(text: string, opening: RegExp): Connection[] {
  const block = blockAfter(text, opening);
  const own = connectionsIn(block ?? text);
  if (block === undefined || own.some(({ variable, host }) => variable ?? host)) return own;
  return [{}, ...connectionsIn(text).filter(({ variable }) => variable)];
}

function inMode(text: string, mode: string): Connection[] {
  return inBlock(text, new RegExp(`\\b${mode}["']?\\s*:\\s*\\{`));
}

/** Ruby's tags are taken out for the YAML parser, and put back as code. */
async function inDatabaseYaml(text: string, mode: string): Promise<Connection[]> {
  const tags: string[] = [];
  const plain = text
    .replace(/<%(?!=)[^%]{0,500}%>/g, "")
    .replace(/<%=(.{0,500}?)%>/g, (_tag, code: string) => `tag_${tags.push(code) - 1}_`);
  const { parseYaml } = await import("./yaml.ts");
  const section = parseYaml<Record<string, unknown>>(plain)?.[mode];
  if (!section) return [];
  const code = JSON.stringify(section, null, 1).replace(
    /"?tag_(\d+)_"?/g,
    (_tag, at: string) => `${tags[Number(at)]}`,
  );
  const connections = connectionsIn(code);
  if (connections.length > 0) return connections;
  // Without a host, the adapter uses a socket or a file on this machine.
  return connectionsIn(`${code}\nhost: PGHOST || "localhost"`);
}

/** `manage.py` names the module of the settings, which may take the rest from a `base.py` beside it. */
async function djangoFiles(folder: string, look: Look): Promise<string[]> {
  const manage = (await readSettings(join(folder, "manage.py"), look)) ?? "";
  const module = /DJANGO_SETTINGS_MODULE["'],\s*["']([\w.]{1,100})/.exec(manage)?.[1]?.replaceAll(".", "/");
  if (module === undefined) return [];
  return [`${module}.py`, `${module}/__init__.py`, `${module}/base.py`, module.replace(/\w+$/, "base.py")];
}

function inDjangoSettings(text: string): Connection[] {
  if (!text.includes("DATABASES")) return [];
  const implied = text.replace(
    /(?:dj_database_url\.config|env\.db(?:_url)?)\(\s*(?=\)|[a-z])/g,
    "(DATABASE_URL, ",
  );
  const opening = /\bDATABASES\s*=\s*\{/;
  // Settings are often changed after the block, as in `DATABASES["default"] = …`.
  const later = implied.split("\n").filter((line) => /DATABASES\[/.test(line));
  return [...(opening.test(implied) ? inBlock(implied, opening) : []), ...connectionsIn(later.join("\n"))];
}

const FORMATS: Record<DatabaseTool, Format> = {
  alembic: { files: ["alembic.ini", "alembic/env.py", "migrations/env.py"], connectionsIn: inAlembic },
  django: { files: djangoFiles, connectionsIn: inDjangoSettings },
  drizzle: { files: scripts("drizzle.config") },
  flyway: { files: ["flyway.conf", "flyway.toml", "conf/flyway.conf"] },
  knex: { files: scripts("knexfile"), connectionsIn: inMode },
  liquibase: { files: ["liquibase.properties"] },
  prisma: {
    files: ["prisma/schema.prisma", "schema.prisma", "prisma/schema/schema.prisma", "prisma.config.ts"],
    connectionsIn: inPrisma,
  },
  rails: { files: ["config/database.yml"], connectionsIn: inDatabaseYaml },
  sequelize: { files: scripts("config/config", "config/database"), connectionsIn: inMode },
  supabase: {
    files: ["supabase/.temp/project-ref"],
    connectionsIn: (text) =>
      /^[a-z]{20}$/.test(text.trim()) ? [{ host: `db.${text.trim()}.supabase.co` }] : [],
  },
  typeorm: { files: scripts("ormconfig", "data-source", "src/data-source") },
};

/** A model may well have a field that is called `url` or `host`. */
function inPrisma(text: string): Connection[] {
  const block = blockAfter(text, /\bdatasource\b[\s\w:]{0,100}\{/) ?? "";
  return connectionsIn(block.replace(/^\s*shadowDatabaseUrl.*/gm, ""));
}

/** `env.py` usually reads the URL of `alembic.ini`. If it sets one instead, that may come from anywhere. */
function inAlembic(text: string): Connection[] {
  if (!/^(?:from|import) /m.test(text)) return connectionsIn(text);
  const variables = connectionsIn(text).filter(({ variable }) => variable);
  return variables.length === 0 && /set_main_option|create_(?:async_)?engine/.test(text) ? [{}] : variables;
}

/** Finds connections in the text of a tool's configuration. It is code more often than not, and is never run. */
export async function databaseConfigOf(
  { path, name = "" }: Want,
  look: Look,
): Promise<ValueOf<"database_config">> {
  const [, tool = "", mode = "development"] = /^(\w+)(?::([\w.-]{1,100}))?$/.exec(name) ?? [];
  if (!Object.hasOwn(FORMATS, tool)) throw new Unknown("unsupported");
  const format = FORMATS[tool as DatabaseTool];
  const place = look.pathOf(path);
  const isFolder = (await stat(place).catch(nullIfMissing))?.isDirectory() ?? false;
  if (!isFolder && !CONFIG_FILE.test(place)) throw new Unknown("not_allowed");

  const usual = typeof format.files === "function" ? await format.files(place, look) : format.files;
  const read = await Promise.all(
    (isFolder ? usual : [path]).map(async (file) => {
      const text = await readSettings(isFolder ? join(place, file) : place, look);
      return text === null ? [] : [{ file, text: withoutComments(text) }];
    }),
  );
  const found = read.flat();
  if (found.length === 0) return null;
  const lists = await Promise.all(
    found.map(({ text }) => (format.connectionsIn ?? connectionsIn)(text, mode)),
  );
  const connections = new Map(lists.flat().map((connection) => [JSON.stringify(connection), connection]));
  if (connections.size > MAX_CONNECTIONS) throw new Unknown("too_large");
  const quoted = found.flatMap(({ text }) => text.match(/(?<=["'`])[\w./-]{4,100}(?=["'`])/g) ?? []);
  return {
    files: found.map(({ file }) => file.slice(-MAX_NAME_LENGTH)),
    envFiles: [
      ...new Set(quoted.filter((word) => isEnvFile(word) && basename(word).startsWith(".env"))),
    ].slice(0, MAX_ENV_FILES),
    connections: [...connections.values()],
  };
}
