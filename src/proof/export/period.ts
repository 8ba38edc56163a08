import { type Check, failed, passed, shown, skipped } from "../checks.ts";
import type { RangeVerifier } from "../merkle/range.ts";
import { leafHashOf } from "../record.ts";
import { membersOf } from "../schemas.ts";
import type { ExportHeader, Neighbour } from "./format.ts";

const NAME = "period";

/**
 * Times never decrease along a ledger. So if the entries on both sides of the run lie outside the period,
 * the run holds every entry of the period.
 */
export function checkPeriod(header: ExportHeader, range: RangeVerifier): Check[] {
  const { firstSeq, count, treeSize, before, after } = header;
  const end = firstSeq + count;
  if (end > treeSize) return [failed(NAME, `The export claims entries beyond the tree's size, ${treeSize}.`)];

  const faults = [
    firstSeq > 0 ? faultOfNeighbour(firstSeq - 1, before, range) : undefined,
    end < treeSize ? faultOfNeighbour(end, after, range) : undefined,
  ].filter((fault) => fault !== undefined);
  return faults.length > 0 ? faults : [checkBounds(header), ...checkEnd(header)];
}

function checkEnd(header: ExportHeader): Check[] {
  const { period, exportedAt } = header;
  if (period.to === null || hasEnded(header)) return [];
  const message = `The period runs to ${period.to}, which had not come at ${exportedAt}, when the export was made.`;
  return [skipped(NAME, `${message} Export it again after its end.`)];
}

function hasEnded({ period, exportedAt }: ExportHeader): boolean {
  return period.to !== null && Date.parse(period.to) < Date.parse(exportedAt);
}

function checkBounds(header: ExportHeader): Check {
  const { firstSeq, count, treeSize, period, before, after, exportedAt } = header;
  const end = firstSeq + count;
  const beginsLate = firstSeq > 0 && !(period.from !== null && timeOf(before) < Date.parse(period.from));
  const endsEarly = end < treeSize && !(period.to !== null && timeOf(after) > Date.parse(period.to));
  const until = hasEnded(header) ? period.to : `its checkpoint of ${exportedAt}`;
  const span = `from ${period.from ?? "the ledger's beginning"} to ${until}`;
  if (!beginsLate && !endsEarly) return passed(NAME, `The export's range holds every entry ${span}.`);

  const others = [beginsLate && `before entry ${firstSeq}`, endsEarly && `from entry ${end} on`];
  const where = others.filter(Boolean).join(" and ");
  const message = `This file is only part of the period ${span}, which also has entries ${where}.`;
  const isDeclared = (!beginsLate || header.cursor !== null) && (!endsEarly || header.nextCursor !== null);
  return isDeclared ? skipped(NAME, `${message} Verify the other parts too.`) : failed(NAME, message);
}

function faultOfNeighbour(seq: number, neighbour: Neighbour | null, range: RangeVerifier): Check | undefined {
  const isProved =
    neighbour && range.acceptWhole(seq, neighbour) && leafHashOf(neighbour.record) === neighbour.leafHash;
  if (isProved) return undefined;
  return { ...failed(NAME, `Entry ${seq}, which bounds the export's range, is missing or changed.`), seq };
}

function timeOf(neighbour: Neighbour | null): number {
  return Date.parse(shown(membersOf(neighbour?.record).at));
}
