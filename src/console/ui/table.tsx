import "./table.css";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Input, Item, ListName, Output } from "../../client/index.ts";
import { ROUTES } from "../../client/routes.generated.ts";
import { useQuery } from "../data/query.ts";
import { Button } from "./button.tsx";
import { Loaded } from "./states.tsx";

export const PAGE_SIZE = 25;
export const LARGEST_PAGE = 200;

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ComponentChildren;
  /** `main` takes the spare width and holds the row's link. `actions` has no visible heading. */
  readonly kind?: "main" | "number" | "actions";
  /** On a phone it moves to a line under the row, after its title. */
  readonly minor?: boolean;
}

interface Layout<Row> {
  readonly columns: readonly Column<Row>[];
  /** Where a click on the row leads. */
  readonly href?: (row: Row) => string | undefined;
  readonly empty: ComponentChildren;
}

function classOf<Row>({ kind, minor }: Column<Row>): string {
  return [kind, minor && "minor"].filter(Boolean).join(" ");
}

export function Table<Row>({ rows, columns, href, empty }: Layout<Row> & { rows: readonly Row[] }): VNode {
  if (rows.length === 0) return <>{empty}</>;
  const cellOf = (row: Row, column: Column<Row>): ComponentChildren => {
    const target = column.kind === "main" ? href?.(row) : undefined;
    if (!target) return column.cell(row);
    return (
      <a class="row-link" href={target}>
        {column.cell(row)}
      </a>
    );
  };
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" class={classOf(column)}>
                <span class={column.kind === "actions" ? "visually-hidden" : ""}>{column.title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            // By id, so that a dialog opened from a row stays with it when the list changes.
            <tr key={(row as { id?: string }).id ?? index}>
              {columns.map((column) => (
                <td key={column.title} class={classOf(column)} data-title={column.title}>
                  {cellOf(row, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Listing<Name extends ListName> {
  readonly list: Name;
  readonly input: Input<Name>;
  /** Seconds between refreshes of the first page. */
  readonly every?: number | undefined;
}

interface PagedProps<Name extends ListName> extends Listing<Name> {
  readonly children: (items: readonly Item<Name>[], page: Output<Name>) => ComponentChildren;
}

/** One page of a list at a time. Another input starts again from the first. */
export function Paged<Name extends ListName>(props: PagedProps<Name>): VNode {
  return <Pages key={props.list + JSON.stringify(props.input)} {...props} />;
}

function Pages<Name extends ListName>({ list, input, every, children }: PagedProps<Name>): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const query = useQuery(list, { limit: PAGE_SIZE, ...input, cursor }, { every: cursor ? undefined : every });
  const fields: Record<string, unknown> = query.data ?? {};
  const next = typeof fields.nextCursor === "string" ? fields.nextCursor : undefined;
  return (
    <>
      <Loaded query={query}>{(page) => children(fields[ROUTES[list].items] as Item<Name>[], page)}</Loaded>
      <Pager
        page={cursors.length}
        hasMore={next !== undefined}
        onChange={(page) => setCursors([...cursors, next ?? ""].slice(0, page))}
      />
    </>
  );
}

interface PagerProps {
  /** From 0. */
  readonly page: number;
  readonly hasMore: boolean;
  readonly onChange: (page: number) => void;
}

export function Pager({ page, hasMore, onChange }: PagerProps): VNode | null {
  if (page === 0 && !hasMore) return null;
  return (
    <div class="pager">
      <span class="muted small grow">Page {page + 1}</span>
      <Button
        small
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      />
      <Button
        small
        icon={ChevronRight}
        label="Next page"
        disabled={!hasMore}
        onClick={() => onChange(page + 1)}
      />
    </div>
  );
}

/** Pages through a list that is already here in full. */
export function usePages<Row>(all: readonly Row[], size: number): { shown: Row[]; pager: VNode } {
  const [page, setPage] = useState(0);
  const end = (page + 1) * size;
  return {
    shown: all.slice(end - size, end),
    pager: <Pager page={page} hasMore={end < all.length} onChange={setPage} />,
  };
}

export function PagedTable<Name extends ListName>(props: Listing<Name> & Layout<Item<Name>>): VNode {
  const { list, input, every, ...layout } = props;
  return (
    <Paged list={list} input={input} every={every}>
      {(rows) => <Table rows={rows} {...layout} />}
    </Paged>
  );
}
