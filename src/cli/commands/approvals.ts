import type { Command } from "commander";
import type { Approval } from "../../client/index.ts";
import { connect, type ServerOptions, serverCommandOf } from "../connection.ts";
import { describeAction, describeTime, factLines, findingLines } from "../describe.ts";
import { printJson, printLines, printNote, shortened, tableLines } from "../output.ts";
import { defaultCommand } from "../program.ts";

interface Answer extends ServerOptions {
  readonly note?: string;
  readonly remember?: true;
}

const AGENT_WIDTH = 24;
const ACTION_WIDTH = 80;
const NOT_SHOWN = "(not stored, or too large to show here)";

export function declare(): Command {
  const command = serverCommandOf("approvals");
  defaultCommand(command, "list")
    .description("list those that are pending")
    .option("--all", "also the answered and expired ones of the last two days")
    .action((_, self: Command) => list(self.optsWithGlobals()));
  command
    .command("show <id>")
    .description("show the whole action, and why it was held")
    .action((id: string, _, self: Command) => show(id, self.optsWithGlobals()));
  for (const verb of ["approve", "reject"]) {
    command
      .command(`${verb} <id>`)
      .description(verb === "approve" ? "let the action run" : "stop the action")
      .option("--note <text>", "a reason, which the agent can read")
      .option("--remember", "give the same action of the same agent this answer for 30 days")
      .action((id: string, _, self: Command) => answer(id, verb === "approve", self.optsWithGlobals()));
  }
  return command;
}

async function list(options: ServerOptions & { readonly all?: true }): Promise<void> {
  const approvals: Approval[] = [];
  const status = options.all ? undefined : "pending";
  for await (const approval of connect(options).each("listApprovals", { status })) approvals.push(approval);

  if (options.json) return printJson({ ok: true, approvals });
  if (approvals.length === 0) return printNote("Nothing is waiting for an answer.");
  const rows = approvals.map(({ id, status, createdAt, agentId = "-", outline, action = outline }) => [
    id,
    status,
    describeTime(createdAt),
    shortened(agentId, AGENT_WIDTH),
    action ? shortened(describeAction(action), ACTION_WIDTH) : NOT_SHOWN,
  ]);
  printLines(tableLines([["ID", "STATUS", "ASKED", "AGENT", "ACTION"], ...rows]));
  printNote("Read one with `gatehouse approvals show ID`, then `approve ID` or `reject ID`.");
}

async function show(id: string, options: ServerOptions): Promise<void> {
  const found = await connect(options).getApproval({ id });
  if (options.json) printJson(found);
  else printLines(approvalLines(found.approval));
}

async function answer(id: string, approve: boolean, options: Answer): Promise<void> {
  const { note, remember } = options;
  const resolved = await connect(options).resolveApproval({ id, approve, note, remember });
  if (options.json) return printJson(resolved);
  const { approval, remembered } = resolved;
  printLines([
    `${approve ? "Approved" : "Rejected"} ${approval.id}`,
    ...(approval.action ? [`  ${describeAction(approval.action)}`] : []),
    ...(approval.status === "pending" ? [`It still needs ${stillNeeded(approval)}.`] : []),
    ...(remembered ? [`Remembered until ${describeTime(remembered.expiresAt)}.`] : []),
  ]);
}

function approvalLines(approval: Approval): string[] {
  const { id, status, action, findings } = approval;
  const details = Object.entries({
    Action: action ? describeAction(action) : NOT_SHOWN,
    Agent: approval.agentId,
    "Agent says": approval.context,
    Customer: approval.customerId,
    Session: approval.sessionId,
    Asked: describeTime(approval.createdAt),
    Expires: describeTime(approval.expiresAt),
    "Still needs": status === "pending" ? stillNeeded(approval) : undefined,
    "Answered by": approval.answers.map(({ by }) => `${by.name} (${by.id})`).join(", "),
    "Reported by": approval.reportedIn && `${approval.resolvedBy}, as answered in ${approval.reportedIn}`,
    "Ran despite it": approval.ranAt && describeTime(approval.ranAt),
    Note: approval.note,
    Claimed: claimOf(approval),
  });
  const rows = details.flatMap(([name, value]) => (value ? [[`  ${name}`, value]] : []));
  const reasons =
    findings.length > 0 ? findingLines(findings) : approval.ruleIds.map((ruleId) => `  ${ruleId}`);
  return [
    `${id} is ${status}`,
    ...tableLines(rows),
    "Held because:",
    ...reasons,
    ...factLines(approval.facts),
  ];
}

function claimOf({ status, claimedAt, claimable }: Approval): string | undefined {
  if (claimedAt) return describeTime(claimedAt);
  if (status !== "approved") return undefined;
  return claimable ? "not yet" : "never, and it has expired";
}

function stillNeeded({ quorums }: Approval): string {
  return quorums
    .filter(({ approvals, approvalsRequired }) => approvals < approvalsRequired)
    .map(({ approvals, approvalsRequired, approvers }) => {
      const among = approvers ? ` of ${approvers.join(", ")}` : "";
      return `${approvalsRequired - approvals} more${among}`;
    })
    .join(", and ");
}
