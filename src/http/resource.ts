import { and, desc, eq, gt, lt, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable, SQLiteUpdateSetSource } from "drizzle-orm/sqlite-core";
import { type Change, changeSettings } from "../db/changes.ts";
import type { Statement } from "../db/database.ts";
import { isWithin, type Period } from "../db/history.ts";
import { madeBy } from "../decide/caller.ts";
import { ApiError, notFound } from "../platform/errors.ts";
import type { CallerContext } from "./context.ts";
import { type Page, pageOf } from "./paging.ts";

type OwnedTable = SQLiteTable & {
  id: SQLiteColumn;
  accountId: SQLiteColumn;
  createdAt: SQLiteColumn;
  $inferSelect: { id: string };
};

interface Kind {
  /** In messages, such as "contract". */
  readonly noun: string;
  /** Begins the names of its ledger entries, such as `contract.created`. */
  readonly entryPrefix: string;
  readonly maxPerAccount: number;
}

type Details = NonNullable<Change["details"]>;

/** A table of one kind of setting. Reads stay within the caller's account, and each change is in its ledger. */
export class SettingsTable<Table extends OwnedTable> {
  readonly #table: Table;
  readonly #kind: Kind;

  constructor(table: Table, kind: Kind) {
    this.#table = table;
    this.#kind = kind;
  }

  /** Those that were created in the period. */
  async list(
    { services, accountId, query: { limit, cursor, from, to } }: CallerContext<unknown, PageQuery>,
    filter?: SQL,
  ): Promise<Page<Table["$inferSelect"]>> {
    const table = this.#table;
    const isListed = and(eq(table.accountId, accountId), isWithin(table.createdAt, { from, to }), filter);
    const rows = await services.db
      .select()
      .from<SQLiteTable>(table)
      .where(and(isListed, cursor ? lt(table.id, cursor) : undefined))
      .orderBy(desc(table.id))
      .limit(limit + 1);
    return pageOf(rows as Table["$inferSelect"][], limit, ({ id }) => id);
  }

  async get({ services, accountId }: CallerContext, id: string): Promise<Table["$inferSelect"]> {
    const row = await services.db
      .select()
      .from<SQLiteTable>(this.#table)
      .where(this.#is(accountId, id))
      .get();
    if (!row) throw notFound(this.#kind.noun);
    return row as Table["$inferSelect"];
  }

  create(context: CallerContext, row: Table["$inferSelect"], details: Details): Promise<void> {
    const { services, caller, accountId } = context;
    const { noun, entryPrefix, maxPerAccount } = this.#kind;
    return changeSettings(services, {
      ...madeBy(caller),
      name: `${entryPrefix}.created`,
      subjectId: row.id,
      details,
      statements: [services.db.insert<SQLiteTable>(this.#table).values(row)],
      onlyIf: {
        condition: lt(services.db.$count(this.#table, eq(this.#table.accountId, accountId)), maxPerAccount),
        otherwise: () =>
          new ApiError("CONFLICT", `An account can have ${maxPerAccount} ${noun}s. Delete some first.`),
      },
    });
  }

  async update(
    context: CallerContext,
    id: string,
    edit: { values: SQLiteUpdateSetSource<Table>; details: Details; alongside?: readonly Statement[] },
  ): Promise<Table["$inferSelect"]> {
    const { values, details, alongside = [] } = edit;
    const update = context.services.db.update(this.#table).set(values).where(this.#is(context.accountId, id));
    await this.#change(context, id, "updated", details, [update, ...alongside]);
    return this.get(context, id);
  }

  delete(context: CallerContext, id: string, alongside: readonly Statement[] = []): Promise<void> {
    const removal = context.services.db.delete(this.#table).where(this.#is(context.accountId, id));
    return this.#change(context, id, "deleted", {}, [removal, ...alongside]);
  }

  #change(
    { services, caller, accountId }: CallerContext,
    id: string,
    verb: string,
    details: Details,
    statements: readonly Statement[],
  ): Promise<void> {
    return changeSettings(services, {
      ...madeBy(caller),
      name: `${this.#kind.entryPrefix}.${verb}`,
      subjectId: id,
      details,
      statements,
      onlyIf: {
        condition: gt(services.db.$count(this.#table, this.#is(accountId, id)), 0),
        otherwise: () => notFound(this.#kind.noun),
      },
    });
  }

  #is(accountId: string, id: string): SQL | undefined {
    return and(eq(this.#table.accountId, accountId), eq(this.#table.id, id));
  }
}

interface PageQuery extends Period {
  readonly limit: number;
  readonly cursor?: string | undefined;
}
