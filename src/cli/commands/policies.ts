import { dirname, join } from "node:path";
import type { Command } from "commander";
import type { Policy } from "../../client/index.ts";
import { differencesOf } from "../../features/policies/plan.ts";
import type { ListedPolicy } from "../../features/policies/schemas.ts";
import { counted } from "../../platform/wording.ts";
import { connect, type ServerOptions, serverCommandOf } from "../connection.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { STANDARD_STREAM, writeOut } from "../files.ts";
import { printJson, printLines, printNote, shortened, tableLines } from "../output.ts";
import {
  type Clearance,
  clearanceLines,
  confirmClearances,
  criticalClearances,
} from "../policies/clearances.ts";
import { readTestFile, runTests } from "../policies/tests.ts";
import { asPolicies, policyFileOf, readPolicyFile } from "../policy-file.ts";
import { defaultCommand } from "../program.ts";

interface PushOptions extends ServerOptions {
  readonly dryRun?: true;
  readonly prune?: true;
  readonly yes?: true;
}

interface TestOptions extends ServerOptions {
  readonly policies?: string;
}

/** The names of the policies that differ. */
type Changes = Record<"created" | "updated" | "deleted", readonly string[]>;

interface Comparison {
  readonly policies: ListedPolicy[];
  readonly changes: Changes;
  readonly clears: Clearance[];
}

const USUAL_POLICY_FILE = "policies.json";
const NAME_WIDTH = 60;

export function declare(): Command {
  const command = serverCommandOf("policies");
  defaultCommand(command, "list")
    .description("list the account's policies")
    .action((_, self: Command) => list(self.optsWithGlobals()));
  command
    .command("pull [file]")
    .description("write them to a file, or to standard output")
    .action((file: string | undefined, _, self: Command) =>
      pull(file ?? STANDARD_STREAM, self.optsWithGlobals()),
    );
  command
    .command("push <file>")
    .description("make the file's policies the account's, in one change")
    .option("--dry-run", "only say what would change")
    .option("--prune", "agree to delete those that the file does not have")
    .option("--yes", "do not ask before saving a policy that clears a critical rule")
    .action((file: string, _, self: Command) => push(file, self.optsWithGlobals()));
  command
    .command("diff <file>")
    .description(
      "compare a file with the account, with any key that reads. The exit code is 1 if they differ",
    )
    .action((file: string, _, self: Command) => diff(file, self.optsWithGlobals()));
  command
    .command("test <file>")
    .description(
      "check a file of actions and expected verdicts, with no server. The exit code is 1 if one differs",
    )
    .option("--policies <file>", `the policies (default: ${USUAL_POLICY_FILE} beside the tests)`)
    .action((file: string, _, self: Command) => test(file, self.optsWithGlobals()));
  return command;
}

/** By name, so that the same policies always give the same file. */
async function fetchPolicies(options: ServerOptions): Promise<Policy[]> {
  const policies: Policy[] = [];
  for await (const policy of connect(options).each("listPolicies")) policies.push(policy);
  return policies.sort((first, second) => first.name.localeCompare(second.name, "en"));
}

async function list(options: ServerOptions): Promise<void> {
  const policies = await fetchPolicies(options);
  if (options.json) return printJson({ ok: true, policies });
  if (policies.length === 0) return printNote("The account has no policies.");
  const rows = policies.map(({ name, decision, mode, when, rules }) => [
    name,
    rules ? `${decision} ${rules.join(", ")}` : decision,
    mode,
    when,
  ]);
  printLines(tableLines([["NAME", "DECISION", "MODE", "WHEN"], ...rows]));
}

async function pull(file: string, options: ServerOptions): Promise<void> {
  const policies = await fetchPolicies(options);
  await writeOut(file, [policyFileOf(policies)]);
  if (file === STANDARD_STREAM) return;
  if (options.json) printJson({ ok: true, file, count: policies.length });
  else printLines([`Wrote ${policies.length} ${policies.length === 1 ? "policy" : "policies"} to ${file}.`]);
}

/** Any key that may read the policies will do. */
async function compare(file: string, options: ServerOptions): Promise<Comparison> {
  const current = (await fetchPolicies(options)).sort((first, second) => first.id.localeCompare(second.id));
  const policies = await readPolicyFile(file, current);
  const { created, updated, deleted } = differencesOf(current, policies);
  const clears = criticalClearances([...created, ...updated]);
  for (const line of clears.flatMap(clearanceLines)) printNote(line);
  const namesOf = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
  const changes = { created: namesOf(created), updated: namesOf(updated), deleted: namesOf(deleted) };
  return { policies, changes, clears };
}

async function diff(file: string, options: ServerOptions): Promise<void> {
  const { changes, clears } = await compare(file, options);
  const isSame = Object.values(changes).every((names) => names.length === 0);
  process.exitCode = isSame ? EXIT.ok : EXIT.negative;
  printChanges(changes, clears, { ...options, dryRun: true });
}

async function push(file: string, options: PushOptions): Promise<void> {
  const { policies, changes, clears } = await compare(file, options);
  if (options.dryRun) return printChanges(changes, clears, options);
  if (changes.deleted.length > 0 && !options.prune) {
    const names = changes.deleted.map((name) => `"${name}"`).join(", ");
    throw new CommandFailure(
      `The file lacks ${names}. Nothing was changed. Pull first, or add --prune to delete.`,
    );
  }
  if (clears.length > 0 && !options.yes) await confirmClearances();
  printChanges(await connect(options).replacePolicies({ policies }), clears, options);
}

function printChanges(
  { created, updated, deleted }: Changes,
  clears: Clearance[],
  options: PushOptions,
): void {
  const { dryRun = false, json } = options;
  const lines = Object.entries({ create: created, update: updated, delete: deleted }).flatMap(
    ([verb, names]) => names.map((name) => `${dryRun ? `would ${verb}` : `${verb}d`} ${name}`),
  );
  if (json) printJson({ ok: true, dryRun, created, updated, deleted, clears });
  else printLines(lines.length > 0 ? lines : ["The account has these policies already."]);
}

async function test(file: string, options: TestOptions): Promise<void> {
  const tests = await readTestFile(file);
  const { policies: policyFile = join(dirname(file), USUAL_POLICY_FILE) } = options;
  const results = runTests(tests, asPolicies(await readPolicyFile(policyFile)));
  const failures = results.filter(({ passed }) => !passed);
  process.exitCode = failures.length === 0 ? EXIT.ok : EXIT.negative;
  if (options.json) return printJson({ ok: true, passed: failures.length === 0, results });

  const rows = failures.map(({ number, name, expected, decision, summary }) => [
    String(number),
    shortened(name, NAME_WIDTH),
    expected,
    decision,
    summary,
  ]);
  printLines([
    ...(rows.length > 0 ? [...tableLines([["#", "TEST", "EXPECTED", "GOT", "WHY"], ...rows]), ""] : []),
    `${results.length - failures.length} of ${counted(results.length, "test")} passed against ${policyFile}.`,
  ]);
}
