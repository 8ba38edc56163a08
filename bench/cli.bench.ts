/** The time of each command of `gatehouse`, process start included, against an account with a long history. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildCli } from "../scripts/package/cli.ts";
import { withService } from "../scripts/scratch-service.ts";
import { fillLedger } from "./support/filled-ledger.ts";
import { formatDuration, measure, printTable } from "./support/measure.ts";
import { sizeFrom } from "./support/sizes.ts";

const DECISIONS = sizeFrom("DECISIONS", 100_000);
const ROUNDS = sizeFrom("ROUNDS", 9);
const SLOW_ROUNDS = 3;

interface Subject {
  readonly args: string;
  /** A file of this checkout, as standard input. */
  readonly input?: string;
  readonly rounds?: number;
}

const SUBJECTS: readonly Subject[] = [
  { args: "--help" },
  { args: "check ls" },
  { args: "check -", input: "sdk/python/run" },
  { args: "check --as content -", input: "LICENSE" },
  { args: "approvals" },
  { args: "logs -n 50" },
  { args: "logs --decision deny --agent agent-3 -n 50" },
  { args: "logs --search nowhere" },
  { args: "policies pull policies.json" },
  { args: "policies push policies.json --dry-run" },
  { args: `export ledger.ndjson --limit ${DECISIONS} --jwks jwks.json`, rounds: SLOW_ROUNDS },
  { args: "verify ledger.ndjson --jwks jwks.json", rounds: SLOW_ROUNDS },
];

await withService({ accounts: 1 }, async (service) => {
  const { url, stateDir, accounts } = service;
  await fillLedger(service, accounts[0].ownerKey, DECISIONS);
  await buildCli(stateDir);
  const env = {
    PATH: process.env.PATH,
    HOME: stateDir,
    GATEHOUSE_URL: url,
    GATEHOUSE_KEY: accounts[0].ownerKey,
  };

  const timeOf = (args: readonly string[], { input, rounds = ROUNDS }: Partial<Subject>): string => {
    const options = { cwd: stateDir, env, input: input && readFileSync(input) };
    const run = (): void => {
      const { status, stderr } = spawnSync(process.execPath, args, options);
      // `check` also tells its verdict by its status, so only a message marks a failure.
      if (status !== 0 && (stderr.length > 0 || !args.includes("check")))
        throw new Error(`${args.join(" ")} ended with ${status}: ${stderr}`);
    };
    return formatDuration(measure(run, rounds, 0).median);
  };
  const rows = SUBJECTS.map((subject) => [
    subject.input ? `${subject.args} < ${subject.input}` : subject.args,
    timeOf(["cli/main.js", ...subject.args.split(" ")], subject),
  ]);
  printTable([
    [`With ${DECISIONS} decisions`, "Median"],
    ["Node, doing nothing", timeOf(["-e", "0"], {})],
    ...rows,
  ]);
});
