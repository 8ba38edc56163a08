import { ScrollText } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useLogPage } from "../../data/log.ts";
import { useSearchParams, withParams } from "../../data/search-params.ts";
import { Button } from "../../ui/button.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { PAGE_SIZE, Pager, Table } from "../../ui/table.tsx";
import { ENTRY_COLUMNS, pathOfEntry } from "../parts/entries.tsx";
import { rememberLog } from "./address.ts";
import { FilterBar } from "./filter-bar.tsx";
import { filtersIn, kindIn } from "./filters.ts";

const EVERY_SECONDS = 10;

export default function Log(): VNode {
  const { url, path, route } = useLocation();
  const [params, setParams] = useSearchParams();
  useEffect(() => rememberLog(url), [url]);

  // The address holds the cursor of each page so far, so that a shared link can turn back too.
  const cursors = params.pages?.match(/\d+/g) ?? [];
  const cursor = cursors.at(-1);
  const filters = filtersIn(params);
  const kind = kindIn(params);
  const query = useLogPage(
    { ...filters, kind: kind === "all" ? undefined : kind, cursor, limit: PAGE_SIZE },
    { every: cursor || filters.q || filters.agentLike ? undefined : EVERY_SECONDS },
  );
  const next = query.data?.nextCursor;
  const turnTo = (page: number): void =>
    route(withParams(path, { ...params, pages: [...cursors, next].slice(0, page).join("-") }));

  const isFiltered = cursor !== undefined || Object.values(filters).some(Boolean);
  const empty = next ? (
    <Empty
      icon={ScrollText}
      title="No match in this part of the log"
      action={<Button onClick={() => turnTo(cursors.length + 1)}>Search further back</Button>}
    />
  ) : (
    <Nothing isFiltered={isFiltered} />
  );
  return (
    <Page title="Log" lead="Every decision, answer and change, in a signed ledger.">
      <FilterBar params={params} onChange={(changes) => setParams({ ...changes, pages: undefined })} />
      <Card flush>
        <Loaded query={query}>
          {({ entries }) => <Table rows={entries} columns={ENTRY_COLUMNS} href={pathOfEntry} empty={empty} />}
        </Loaded>
        <Pager page={cursors.length} hasMore={next !== undefined} onChange={turnTo} />
      </Card>
    </Page>
  );
}

function Nothing({ isFiltered }: { isFiltered: boolean }): VNode {
  if (isFiltered) {
    const clear = <Button href="/console/log">Clear the filters</Button>;
    return <Empty icon={ScrollText} title="Nothing matches" action={clear} />;
  }
  const connect = <Button href="/console/connect">Connect an agent</Button>;
  return (
    <Empty icon={ScrollText} title="Nothing here yet" action={connect}>
      Each decision, answer and change is written here as it happens.
    </Empty>
  );
}
