import { and, eq, gt, lt, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable, SQLiteUpdateSetSource } from "drizzle-orm/sqlite-core";
import type * as z from "zod";
import { type Change, changeSettings } from "../db/changes.ts";
import type { Statement } from "../db/database.ts";
import type { Services } from "../db/services.ts";
import { madeBy } from "../decide/caller.ts";
import { isoTime } from "../platform/clock.ts";
import { ApiError, notFound } from "../platform/errors.ts";
import { OWNERS, READERS } from "../platform/roles.ts";
import { capitalized, counted } from "../platform/wording.ts";
import type { CallerContext } from "./context.ts";
import { newestRows, type Page, type PageQuery } from "./paging.ts";
import { type Frozen, idParams, okWith, type Route, route } from "./route.ts";

type OwnedTable = SQLiteTable & { id: SQLiteColumn; accountId: SQLiteColumn; $inferSelect: { id: string } };
type Row<Table extends OwnedTable> = Table["$inferSelect"];

interface Kind {
  /** Names its ledger entries and its operations: `contract.created`, `getContract`. */
  readonly name: string;
  /** In messages. The name by default. */
  readonly noun?: string;
  readonly plural?: string;
  readonly maxPerAccount?: number;
  /** Selects its rows, in a table that holds several kinds. */
  readonly scope?: SQL;
}

interface Owner {
  readonly services: Services;
  readonly accountId: string;
}

/** What a change stores besides the row: its ledger entry's details, and writes in the same transaction. */
interface Extras extends Pick<Change, "details"> {
  readonly alongside?: readonly Statement[];
}

type ItemRoute = Pick<Route, "path" | "summary" | "description">;

/** One kind of stored thing. Reads stay within the caller's account, and each change is in its ledger. */
export class Resource<Table extends OwnedTable> {
  readonly #table: Table;
  readonly #kind: Kind;

  constructor(table: Table, kind: Kind) {
    this.#table = table;
    this.#kind = kind;
  }

  /** Newest first. */
  list(
    { services, accountId, query }: Owner & { readonly query: PageQuery },
    ...filters: readonly (SQL | undefined)[]
  ): Promise<Page<Row<Table>>> {
    return newestRows(services.db, this.#table, this.#owned(accountId, ...filters), query);
  }

  /** Throws NOT_FOUND, also for another account's id. */
  async get({ services, accountId }: Owner, id: string): Promise<Row<Table>> {
    const row = await services.db
      .select()
      .from<SQLiteTable>(this.#table)
      .where(this.#is(accountId, id))
      .get();
    if (!row) throw notFound(this.#noun);
    return row as Row<Table>;
  }

  /** Throws CONFLICT where the account has its most already. */
  create(context: CallerContext, row: Row<Table>, details: Change["details"]): Promise<void> {
    const { db } = context.services;
    const { maxPerAccount = Number.MAX_SAFE_INTEGER, plural } = this.#kind;
    const most = counted(maxPerAccount, this.#noun, plural);
    return this.#record(context, row.id, "created", {
      details,
      statements: [db.insert<SQLiteTable>(this.#table).values(row)],
      onlyIf: {
        condition: lt(db.$count(this.#table, this.#owned(context.accountId)), maxPerAccount),
        otherwise: () => new ApiError("CONFLICT", `An account can have ${most}. Delete some first.`),
      },
    });
  }

  /** Also sets `updatedAt`, where the table has it. */
  async update(
    context: CallerContext,
    id: string,
    { values, ...extras }: Extras & { readonly values: SQLiteUpdateSetSource<Table> },
  ): Promise<Row<Table>> {
    const update = context.services.db
      .update(this.#table)
      .set({ ...values, updatedAt: Date.now() })
      .where(this.#is(context.accountId, id));
    await this.#change(context, id, "updated", update, extras);
    return this.get(context, id);
  }

  delete(context: CallerContext, id: string, extras: Extras = {}): Promise<void> {
    const removal = context.services.db.delete(this.#table).where(this.#is(context.accountId, id));
    return this.#change(context, id, "deleted", removal, extras);
  }

  /** The GET of one, for readers. The answer has it in `field`, which is the kind's name by default. */
  getRoute<Shown>(
    { field = this.#kind.name, schema, ...item }: ItemRoute & { field?: string; schema: z.ZodType<Shown> },
    present: (row: Row<Table>, context: CallerContext) => Frozen<Shown> | Promise<Frozen<Shown>>,
  ): Route {
    const response: z.ZodType<object> = okWith({ [field]: schema });
    return route({
      ...item,
      name: `get${capitalized(this.#kind.name)}`,
      method: "GET",
      access: READERS,
      params: idParams,
      response,
      handle: async (context) => ({
        ok: true,
        [field]: await present(await this.get(context, context.params.id), context),
      }),
    });
  }

  /** The DELETE of one, for owners. */
  deleteRoute(item: ItemRoute, extrasOf?: (row: Row<Table>, context: CallerContext) => Extras): Route {
    return route({
      ...item,
      name: `delete${capitalized(this.#kind.name)}`,
      method: "DELETE",
      access: OWNERS,
      params: idParams,
      response: okWith({}),
      handle: async (context) => {
        const { id } = context.params;
        await this.delete(context, id, extrasOf?.(await this.get(context, id), context));
        return { ok: true };
      },
    });
  }

  get #noun(): string {
    return this.#kind.noun ?? this.#kind.name;
  }

  #change(context: CallerContext, id: string, verb: string, write: Statement, extras: Extras): Promise<void> {
    const found = context.services.db.$count(this.#table, this.#is(context.accountId, id));
    return this.#record(context, id, verb, {
      details: extras.details,
      statements: [write, ...(extras.alongside ?? [])],
      onlyIf: { condition: gt(found, 0), otherwise: () => notFound(this.#noun) },
    });
  }

  #record(
    { services, caller }: CallerContext,
    subjectId: string,
    verb: string,
    change: Pick<Change, "details" | "statements" | "onlyIf">,
  ): Promise<void> {
    const name = `${this.#kind.name}.${verb}`;
    return changeSettings(services, { ...madeBy(caller), name, subjectId, ...change });
  }

  #owned(accountId: string, ...conditions: readonly (SQL | undefined)[]): SQL | undefined {
    return and(eq(this.#table.accountId, accountId), this.#kind.scope, ...conditions);
  }

  #is(accountId: string, id: string): SQL | undefined {
    return this.#owned(accountId, eq(this.#table.id, id));
  }
}

interface Timestamps<Time> {
  readonly createdAt: Time;
  readonly updatedAt: Time;
}

/** Of a new row. */
export function newTimestamps(): Timestamps<number> {
  const now = Date.now();
  return { createdAt: now, updatedAt: now };
}

export function presentTimestamps({ createdAt, updatedAt }: Timestamps<number>): Timestamps<string> {
  return { createdAt: isoTime(createdAt), updatedAt: isoTime(updatedAt) };
}
