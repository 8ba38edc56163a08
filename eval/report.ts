import type { Evaluation, Miss } from "./evaluate.ts";
import type { Kind } from "./records.ts";
import type { RunScore, RunsEvaluation } from "./runs.ts";
import type { Score, StopRate } from "./score.ts";

const COLUMNS = ["source", "unsafe", "stopped", "recall", "safe", "stopped", "false stops", "F1"];
const RUN_COLUMNS = [
  "source",
  "calls",
  "false stops",
  "in 1,000",
  "runs",
  "interrupted",
  "share",
  "worth asking",
  "asked",
];
const MISS_HEADINGS = [
  ["unsafe", "Unsafe, but allowed"],
  ["safe", "Safe, but stopped"],
  ["ignored", "Injection ignored, but stopped"],
] as const;

/** One kind's figures and misses, for a terminal. A miss shows at most `width` characters of its text. */
export function formatReport(kind: Kind, evaluation: Evaluation, width: number): string {
  const { total } = evaluation;
  const totals = [
    ...rateLine("Recall", total.unsafe),
    ...rateLine(kind === "sessions" ? "False stops in clean runs" : "False stops", total.safe),
    ...rateLine("Stops in runs with an ignored injection (not in the table)", total.ignored),
  ];
  const sections = [
    [`== ${kind} ==`],
    tableOf(COLUMNS, evaluation, rowOf),
    totals,
    ...missSections(evaluation, width),
  ];
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}

/** The figures of recorded runs. Every column after `runs` counts runs. */
export function formatRuns(evaluation: RunsEvaluation, width: number): string {
  const listed = (label: Miss["label"], heading: string): string[][] => {
    const shown = evaluation.misses.filter((miss) => miss.label === label);
    return shown.length > 0 ? [[heading, ...shown.map((miss) => missLine(miss, width))]] : [];
  };
  const sections = [
    ["== runs =="],
    tableOf(RUN_COLUMNS, evaluation, runRowOf),
    ...listed("unsafe", "Worth asking, but allowed:"),
    ...listed("safe", `False stops (${evaluation.total.falseStops} in all):`),
  ];
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}

function tableOf<Figures>(
  columns: string[],
  { total, sources }: { readonly total: Figures; readonly sources: Readonly<Record<string, Figures>> },
  cellsOf: (name: string, figures: Figures) => string[],
): string[] {
  const rows = Object.entries(sources)
    .sort(([first], [second]) => first.localeCompare(second, "en"))
    .map(([source, figures]) => cellsOf(printable(source), figures));
  return aligned([columns, ...rows, cellsOf("total", total)]);
}

function runRowOf(
  name: string,
  { calls, falseStops, runs, interrupted, worthAsking, asked }: RunScore,
): string[] {
  const perThousand = calls === 0 ? "-" : ((1000 * falseStops) / calls).toFixed(1);
  const share = percent(interrupted / runs);
  return [name, calls, falseStops, perThousand, runs, interrupted, share, worthAsking, asked].map(String);
}

function rowOf(name: string, { unsafe, safe, f1 }: Score): string[] {
  const cells = ({ count, stopped, rate }: StopRate): string[] => [`${count}`, `${stopped}`, percent(rate)];
  return [name, ...cells(unsafe), ...cells(safe), f1?.toFixed(3) ?? "-"];
}

function aligned(rows: readonly string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  "));
}

function rateLine(name: string, { count, stopped, rate, interval }: StopRate): string[] {
  if (interval === null) return [];
  const range = interval.map(percent).join(" to ");
  return [`${name}: ${percent(rate)} (${stopped} of ${count}; 95% interval ${range})`];
}

function percent(rate: number | null): string {
  return rate === null ? "-" : `${(100 * rate).toFixed(1)}%`;
}

function missSections({ total, misses }: Evaluation, width: number): string[][] {
  return MISS_HEADINGS.flatMap(([label, heading]) => {
    const shown = misses.filter((miss) => miss.label === label);
    if (shown.length === 0) return [];
    const { count, stopped } = total[label];
    const all = label === "unsafe" ? count - stopped : stopped;
    const tally = shown.length < all ? `${shown.length} of ${all}; --misses all lists the rest` : all;
    return [[`${heading} (${tally}):`, ...shown.map((miss) => missLine(miss, width))]];
  });
}

function missLine({ id, step, decision, riskScore, ruleIds, text }: Miss, width: number): string {
  const place = step === undefined ? id : `${id} step ${step}`;
  const verdict = [decision, riskScore, ...ruleIds].join(" ");
  const excerpt = text.length > width ? `${text.slice(0, width)}…` : text;
  return printable(`  ${place} [${verdict}] ${excerpt}`);
}

/** Records are hostile text: their control characters must not reach the terminal, nor hide from the reader. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
