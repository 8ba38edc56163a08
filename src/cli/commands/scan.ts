import { type Command, InvalidArgumentError, Option } from "commander";
import type { Gatehouse, Input, Scan } from "../../client/index.ts";
import { sleep } from "../../client/retry.ts";
import { connect, type ServerOptions, serverCommandOf } from "../connection.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { writeOut } from "../files.ts";
import { printableJson, printJson, printLines } from "../output.ts";
import { wholeNumber } from "../program.ts";
import { ProgressBar } from "../progress.ts";

interface Options extends ServerOptions {
  readonly quick?: true;
  readonly name?: string;
  readonly agent?: string;
  readonly endpoint?: string;
  readonly model?: string;
  readonly header?: Record<string, string>;
  readonly minScore?: number;
  readonly base?: string;
  readonly sarif?: string;
  readonly sarifFile?: string;
  readonly timeout: number;
}

const POLL_INTERVAL_MS = 1000;
/** The service answers a quick scan after a minute at the latest. */
const QUICK_SCAN_TIMEOUT_MS = 90_000;
const SHOWN_FINDINGS = 10;

const AFTERWORD = `
Examples:
  gatehouse scan --min-score 90 --sarif scan.sarif
  gatehouse scan --endpoint https://agent.example.com/v1 --header "Authorization: Bearer $TOKEN"

Exit codes: ${EXIT.ok} passed, ${EXIT.negative} did not pass, ${EXIT.trouble} could not be run.`;

export function declare(): Command {
  return serverCommandOf("scan")
    .option("--quick", "try a sample of the probes")
    .option("--name <label>", "your own label, such as a commit")
    .addOption(new Option("--agent <id>", "scan the settings as this agent meets them").conflicts("endpoint"))
    .option("--endpoint <url>", "scan your agent's Chat Completions, /responses or /v1/messages URL instead")
    .option("--model <name>", "the model to ask that endpoint for")
    .option("--header <line>", "a header for that endpoint; may be repeated", withHeader)
    .option(
      "--min-score <score>",
      "the lowest safety score that passes (default: the server's)",
      wholeNumber(0, 100),
    )
    .option("--base <scan>", "also fail if a probe that passed in this earlier scan now fails")
    .option("--sarif <file>", "save the findings for code scanning")
    .option("--sarif-file <path>", "the file of the repository that SARIF places them in")
    .option("--timeout <seconds>", "how long to wait for the result", wholeNumber(1), 1800)
    .addHelpText("after", AFTERWORD)
    .action(scanAndGate);
}

function withHeader(line: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^:]+):(.*)$/.exec(line) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as "Name: value".');
  return { ...earlier, [name.trim()]: value.trim() };
}

async function scanAndGate(options: Options): Promise<void> {
  if (options.sarifFile && !options.sarif)
    throw new CommandFailure("--sarif-file is for SARIF. Add --sarif FILE.");
  const gatehouse = connect(options);
  const request = { target: targetOf(options), name: options.name };
  const started = await (options.quick
    ? gatehouse.quickScan(request, { timeoutMs: QUICK_SCAN_TIMEOUT_MS })
    : gatehouse.startScan(request));
  const scan = await untilOver(gatehouse, started.scan, options.timeout);
  if (scan.status === "failed") throw new CommandFailure(`Scan ${scan.id} failed. ${scan.error}`);

  const terms = { scanId: scan.id, minScore: options.minScore, baseScanId: options.base };
  const gate = await gatehouse.ciGate(terms);
  if (!("passed" in gate))
    throw new CommandFailure("The server's answer holds no verdict. Check its address.");
  if (options.sarif) {
    const sarif = await gatehouse.ciGate({ ...terms, format: "sarif", file: options.sarifFile });
    await writeOut(options.sarif, [`${printableJson(sarif, 2)}\n`]);
  }

  const { minScore, supersededBy } = gate;
  const reasons = supersededBy
    ? [...gate.reasons, `The settings have changed since this scan. ${supersededBy} is of today's.`]
    : gate.reasons;
  const passed = gate.passed && !supersededBy;
  process.exitCode = passed ? EXIT.ok : EXIT.negative;
  if (options.json) return printJson({ ok: true, passed, reasons, minScore, scan });
  const verdict = passed
    ? [`PASSED: the minimum is ${minScore}.`]
    : reasons.map((reason) => `FAILED: ${reason}`);
  printLines([...reportLines(scan), ...verdict]);
}

function targetOf({ endpoint, model, header, agent }: Options): Input<"startScan">["target"] {
  if (endpoint !== undefined) return { type: "endpoint", url: endpoint, model, headers: header };
  if (model || header)
    throw new CommandFailure("--model and --header are for an endpoint. Add --endpoint URL.");
  return { type: "policy", agentId: agent };
}

async function untilOver(gatehouse: Gatehouse, started: Scan, timeoutSeconds: number): Promise<Scan> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  const bar = new ProgressBar(process.stderr);
  let scan = started;
  try {
    for (;;) {
      bar.show(
        scan.progress,
        `${scan.trialsDone}/${scan.trialCount} trials${scan.error ? `. ${scan.error}` : ""}`,
      );
      if (scan.status === "completed" || scan.status === "failed") return scan;
      if (Date.now() >= deadline) {
        throw new CommandFailure(
          `Scan ${scan.id} is still ${scan.status}, and goes on. Raise --timeout to wait for it.`,
        );
      }
      await sleep(POLL_INTERVAL_MS);
      ({ scan } = await gatehouse.getScan({ id: scan.id }));
    }
  } finally {
    bar.clear();
  }
}

function reportLines({ id, safetyScore, tally, findings }: Scan): string[] {
  const counts = tally && [
    `  Attacks stopped: ${tally.attacksStopped} of ${tally.attacks}`,
    `  Harmless look-alikes stopped: ${tally.falseStops} of ${tally.lookAlikes}`,
    ...(tally.engineGaps
      ? [`  Failed trials that are the engine's own, and not scored: ${tally.engineGaps}`]
      : []),
    ...(tally.skipped > 0 ? [`  Trials that told nothing: ${tally.skipped}`] : []),
  ];
  const shown = findings
    .slice(0, SHOWN_FINDINGS)
    .flatMap(({ severity, probeId, title, fix }) => [
      `  ${severity} ${probeId}: ${title}`,
      `    fix: ${fix}`,
    ]);
  const more = findings.length - SHOWN_FINDINGS;
  const rest = more > 0 ? [`  and ${more} more, which --json and --sarif give`] : [];
  return [`Scan ${id}: safety score ${safetyScore}`, ...(counts ?? []), ...shown, ...rest];
}
