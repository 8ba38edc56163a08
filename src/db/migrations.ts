export interface Migration {
  /** Its file's name. */
  readonly name: string;
  readonly statements: string[];
}

export class MigrationFailed extends Error {}

// The table of `wrangler d1 migrations apply`, so that either can go on from the other.
const CREATE_LOG = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

/** Applies each pending migration in one transaction. Any number of callers may do so at once. */
export async function applyMigrations(db: D1Database, migrations: readonly Migration[]): Promise<void> {
  let applied = await appliedNames(db);
  for (const { name, statements } of migrations) {
    if (applied.has(name)) continue;
    // The name is unique and goes in first, so the loser of a race does none of the work.
    const record = db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name);
    try {
      await db.batch([record, ...statements.map((sql) => db.prepare(sql))]);
    } catch (cause) {
      applied = await appliedNames(db);
      if (applied.has(name)) continue;
      throw new MigrationFailed(`Migration ${name} failed and was rolled back: ${cause}`, { cause });
    }
  }
}

async function appliedNames(db: D1Database): Promise<Set<string>> {
  const [, log] = await db.batch<{ name: string }>([
    db.prepare(CREATE_LOG),
    db.prepare("SELECT name FROM d1_migrations"),
  ]);
  return new Set(log?.results.map(({ name }) => name));
}
