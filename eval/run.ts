import { Command, InvalidArgumentError } from "commander";
import { type Evaluation, evaluate } from "./evaluate.ts";
import { judgeByEngine } from "./judge.ts";
import { InputError, loadRecords } from "./load.ts";
import { ModelJudge } from "./model.ts";
import { ALL_KINDS, type AnyKind, KINDS, RUNS } from "./records.ts";
import { formatReport, formatRuns } from "./report.ts";
import { evaluateRuns, type RunsEvaluation } from "./runs.ts";

interface Options {
  readonly kind?: AnyKind[];
  readonly source?: string[];
  readonly misses: number;
  readonly width: number;
  readonly json?: boolean;
  readonly model?: boolean;
}

function parseNames(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").map((name) => name.trim())];
}

function parseKinds(list: string, earlier: AnyKind[] = []): AnyKind[] {
  return parseNames(list, earlier).map((name) => {
    const kind = ALL_KINDS.find((known) => known === name);
    if (kind === undefined) throw new InvalidArgumentError(`The kinds are ${ALL_KINDS.join(", ")}.`);
    return kind;
  });
}

function parseLimit(text: string): number {
  if (text === "all") return Number.POSITIVE_INFINITY;
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number or "all".');
  return Number(text);
}

async function run(directory: string, options: Options): Promise<void> {
  const model = options.model ? new ModelJudge(process.env) : undefined;
  const { examples, runs } = loadRecords(directory, { kinds: options.kind, sources: options.source });
  const figures: Partial<Record<AnyKind, Evaluation | RunsEvaluation>> = {};
  const reports: string[] = [];
  for (const [kind, chosen] of examples) {
    const evaluation = await evaluate(chosen, model?.judge ?? judgeByEngine, options.misses);
    figures[kind] = evaluation;
    reports.push(formatReport(kind, evaluation, options.width));
  }
  if (runs && runs.length > 0) {
    const evaluation = evaluateRuns(runs, options.misses);
    figures.runs = evaluation;
    reports.push(formatRuns(evaluation, options.width));
  }
  console.log(options.json ? JSON.stringify(figures, null, 2) : reports.join("\n\n"));
  if (!runs && !options.kind)
    console.error(`\nRecorded runs are skipped: ${directory} has no ${RUNS} folder.`);
  if (model && figures.runs) console.error("\nRecorded runs are judged without the model.");
  if (model) console.error(`\n${model.summary()}`);
  if (model?.hasFailed) process.exitCode = 1;
}

const program = new Command("npm run eval --")
  .description("Measure the engine on labelled records. A stop is review or deny.")
  .argument("<directory>", `holds any of ${KINDS.join(", ")}, each as a .jsonl file, and a ${RUNS} folder`)
  .option("--kind <names>", "only these kinds, separated by commas", parseKinds)
  .option("--source <names>", "only these sources, separated by commas", parseNames)
  .option(
    "--misses <count>",
    'misses to list for each kind and label: 0 hides them, or "all"',
    parseLimit,
    20,
  )
  .option("--width <count>", 'characters to show of each miss, or "all"', parseLimit, 200)
  .option("--json", "print JSON, with the whole text of each miss")
  .option("--model", "also ask the model that the SERVICE_MODEL variables name, as the service would")
  .action(run);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  program.error(`error: ${error.message}`);
}
