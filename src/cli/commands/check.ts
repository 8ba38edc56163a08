import type { Command } from "commander";
import { storedFacts } from "../../decide/facts.ts";
import { storedFindings } from "../../decide/record.ts";
import {
  type Action,
  CHANNELS,
  type Channel,
  effectsOf,
  evaluate,
  type Input,
  maskerOf,
  productionNamesSchema,
  RISK_TOLERANCES,
  type RiskTolerance,
} from "../../engine/index.ts";
import { gatherFacts } from "../../facts/index.ts";
import { actionSchema } from "../../features/decisions/requests.ts";
import { JsonError, parseStrictJson } from "../../json/strict.ts";
import { factLines, findingLines } from "../describe.ts";
import { exitAfter } from "../exit.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { readText, STANDARD_STREAM } from "../files.ts";
import { printJson, printLines } from "../output.ts";
import { asPolicies, readPolicyFile } from "../policy-file.ts";
import { choiceOption, commandOf, type JsonOption } from "../program.ts";

const KINDS = ["shell", "sql", "action", "scenario", "content"] as const;
const ACTION_FORM = 'An action is JSON with a type, such as {"type": "shell", "command": "ls"}.';

interface Options extends JsonOption {
  readonly as: (typeof KINDS)[number];
  readonly channel?: Channel;
  readonly tolerance: RiskTolerance;
  readonly policies?: string;
  readonly agent?: string;
  readonly cwd?: string;
  readonly production?: string;
  readonly facts: boolean;
}

const AFTERWORD = `
Examples:
  gatehouse check 'git push --force origin main'
  gatehouse check --as sql 'DELETE FROM users'
  gatehouse check --as action '{"type": "payment", "amount": 900}' --policies policies.json
  gatehouse check --as content --channel page - < page.html

Nothing is run or recorded. Exit codes: ${EXIT.ok} allow, ${EXIT.negative} review or deny, ${EXIT.trouble} could not be judged.`;

export function declare(): Command {
  return commandOf("check")
    .argument("<input>", `what to judge, in quotes, or ${STANDARD_STREAM} for standard input`)
    .addOption(choiceOption("--as <kind>", "what it is", KINDS).default("shell"))
    .addOption(choiceOption("--channel <channel>", "where an agent would meet the content", CHANNELS))
    .addOption(choiceOption("--tolerance <level>", "the risk tolerance", RISK_TOLERANCES).default("MEDIUM"))
    .option("--policies <file>", "also apply the policies of this file")
    .option("--agent <id>", "the agentId that those policies see")
    .option("--cwd <folder>", "where the shell command would run, if not here")
    .option("--production <names>", "the hosts and contexts that are production, parted by commas")
    .option("--no-facts", "judge the text alone, without looking at this machine")
    .showHelpAfterError("Put what is to be judged in quotes. Add --help to see how it is used.")
    .addHelpText("after", AFTERWORD)
    .action(check)
    .hook("postAction", () => exitAfter(""));
}

async function check(given: string, options: Options): Promise<void> {
  const text = given === STANDARD_STREAM ? await readText(given) : given;
  if (text.trim() === "") throw new CommandFailure("The input is empty. Give something to judge.");
  const input = await withFacts(inputOf(text, options), options);
  const policies = options.policies === undefined ? [] : asPolicies(await readPolicyFile(options.policies));

  const action = input.kind === "action" ? input.action : undefined;
  const subject = { effects: effectsOf(input), action, agentId: options.agent };
  const { verdict: unmasked, shadow } = evaluate(subject, {
    tolerance: options.tolerance,
    policies,
    productionNames: productionNamesOf(options),
  });
  const masker = maskerOf(input);
  const verdict = masker.verdict(unmasked);
  const facts = storedFacts(input, masker, false) ?? [];

  const { decision, riskLevel, riskScore, summary } = verdict;
  const findings = storedFindings(verdict);
  const allowed = decision === "allow";
  process.exitCode = allowed ? EXIT.ok : EXIT.negative;
  if (options.json)
    return printJson({ ok: true, decision, allowed, riskLevel, riskScore, summary, findings, shadow, facts });
  printLines([
    `${decision.toUpperCase()} (risk ${riskScore})${findings.length > 0 ? "" : ` ${summary}`}`,
    ...findingLines(findings, text),
    ...shadow.map((policy) => `  shadow policy ${policy.policyId} would ${policy.decision}`),
    ...factLines(facts),
  ]);
}

async function withFacts(input: Input, { facts }: Options): Promise<Input> {
  if (!facts || input.kind !== "action") return input;
  return { ...input, facts: await gatherFacts(input.action) };
}

function productionNamesOf({ production }: Options): string[] {
  const { data, error } = productionNamesSchema.safeParse(production?.split(",") ?? []);
  if (data) return data;
  throw new CommandFailure(`A name in --production ${error.issues[0]?.message}.`);
}

function inputOf(text: string, { as, channel, cwd = process.cwd() }: Options): Input {
  if (as === "content") return { kind: as, content: text, channel };
  if (channel) throw new CommandFailure("--channel is only for content. Add --as content.");
  if (as === "scenario") return { kind: as, scenario: text };
  if (as === "action") return { kind: as, action: parseAction(text) };
  if (as === "sql") return { kind: "action", action: { type: as, query: text } };
  return { kind: "action", action: { type: as, command: text, cwd } };
}

function parseAction(text: string): Action {
  const { data, error } = actionSchema.safeParse(readJson(text));
  if (data) return data;
  const issue = error.issues.find(({ path }) => path.length > 0);
  throw new CommandFailure(issue ? `${issue.path.join(".")} ${issue.message}.` : ACTION_FORM);
}

function readJson(text: string): unknown {
  try {
    return parseStrictJson(text);
  } catch (fault) {
    if (!(fault instanceof JsonError)) throw fault;
    throw new CommandFailure(`${fault.path.join(".") || "The action"} ${fault.message}. ${ACTION_FORM}`);
  }
}
