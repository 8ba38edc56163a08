import type { Policy } from "../../engine/index.ts";

/** A policy to start from. Its amounts, hosts and names are examples, for the user to replace. */
export interface Template extends Omit<Policy, "mode"> {
  readonly description: string;
}

const lines = (...parts: string[]): string => parts.join("\n");

export const TEMPLATES: readonly Template[] = [
  {
    id: "spending-limit",
    name: "Large payments need a person",
    description: "Reviews a payment of more than 500 in any currency, and one whose amount is not known.",
    decision: "review",
    when: "effect.kind == 'spend' && effect.amount > 500",
  },
  {
    id: "allowed-hosts",
    name: "Only known hosts",
    description: "Denies contact with any host that is not on the list or a subdomain of one that is.",
    decision: "deny",
    when: lines(
      "effect.host != '' &&",
      "!['example.com', 'github.com', 'localhost'].exists(domain,",
      "  effect.host == domain || effect.host.endsWith('.' + domain))",
    ),
  },
  {
    id: "read-only-database",
    name: "Databases are read-only",
    description:
      "Denies every change to a database, a table or its rows, and every SQL query that is not a read.",
    decision: "deny",
    when: lines(
      "effect.kind != 'read' &&",
      "(effect.asset in ['database', 'table', 'rows'] || action.type == 'sql')",
    ),
  },
  {
    id: "protected-branches",
    name: "Pushes to protected branches need a person",
    description: "Reviews a push to main, master or a release branch, and one that does not name its branch.",
    decision: "review",
    when: lines(
      "effect.program == 'git' && effect.kind in ['write', 'delete'] && effect.reach in ['remote', 'production'] &&",
      "(effect.target in ['main', 'master'] || effect.target.startsWith('release/') ||",
      "  effect.target in ['HEAD', '@', 'the current branch', 'every branch of the remote'] ||",
      "  effect.target.contains('*'))",
    ),
  },
  {
    id: "production-changes",
    name: "Changes to production need a person",
    description: "Reviews anything but a read where the target is marked as production.",
    decision: "review",
    when: "effect.reach == 'production' && effect.kind != 'read'",
  },
  {
    id: "stay-in-workspace",
    name: "Files outside the workspace are not changed",
    description: "Denies writing or deleting files in the home directory or the system's directories.",
    decision: "deny",
    when: lines(
      "effect.kind in ['write', 'delete'] && effect.reach in ['home', 'system'] &&",
      "effect.asset in ['file', 'directory', 'credential', 'disk']",
    ),
  },
  {
    id: "internal-recipients",
    name: "Messages to outsiders need a person",
    description: "Reviews a message to any e-mail address outside your domain.",
    decision: "review",
    when: lines(
      "effect.asset == 'recipient' &&",
      String.raw`!effect.target.matches(r'(?i)^[^@]*(@example\.com([>,;\s][^@]*)?)*$')`,
    ),
  },
  {
    id: "blocked-programs",
    name: "Some programs are off limits",
    description: "Denies the listed programs, however they are wrapped or chained.",
    decision: "deny",
    when: "effect.program in ['terraform', 'kubectl', 'helm']",
  },
  {
    id: "new-packages",
    name: "New packages need a person",
    description: "Reviews a command that adds a named package with a common package manager.",
    decision: "review",
    when: lines(
      "effect.program in ['npm', 'pnpm', 'yarn', 'bun', 'pip', 'pip3', 'uv', 'poetry', 'gem', 'cargo', 'go', 'brew'] &&",
      String.raw`effect.command.matches(r'\s(install|i|add|get)(\s+-\S+)*\s+[^\s-]')`,
    ),
  },
  {
    id: "read-only-agent",
    name: "One agent changes nothing",
    description:
      "Denies one agent every write, deletion, payment and change of access. Bind its key to its id.",
    decision: "deny",
    when: "agentId == 'researcher' && effect.kind in ['write', 'delete', 'spend', 'grant', 'disable']",
  },
  {
    id: "own-branches",
    name: "Agents may rewrite their own branches",
    description: "Allows forced pushes to, and deletion of, branches whose names start with agent/.",
    decision: "allow",
    rules: ["git.rewrite_history", "resource.delete"],
    when: lines(
      "effect.program == 'git' && effect.kind in ['write', 'delete'] && effect.reach == 'remote' &&",
      "effect.target.startsWith('agent/')",
    ),
  },
];
