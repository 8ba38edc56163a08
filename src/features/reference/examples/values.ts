// What the reference's examples hold, by the name of the field.

const DIGITS = "019b8d4c7e2a5f31c0a94d6b82e7f153";
const DECISION_ID = "019b8d4c-7e2a-7f31-80a9-4d6b82e7f153";
const HASH = "5d41c7e0b2a9f83c6e17d09a4b5f2c8e91a7d3b60f4e8c25a1b9d7e3f6c0a482";

/** By the name of the thing, in the singular. */
export const IDS: Readonly<Record<string, string>> = {
  account: `acc_${DIGITS}`,
  agent: "release-bot",
  approval: `apr_${DIGITS}`,
  contract: `ctr_${DIGITS}`,
  control: "agent_keys",
  customer: "customer-42",
  decision: DECISION_ID,
  entry: DECISION_ID,
  event: `evt_${DIGITS}`,
  incident: `inc_${DIGITS}`,
  key: `key_${DIGITS}`,
  member: `mem_${DIGITS}`,
  objective: `sla_${DIGITS}`,
  person: `mem_${DIGITS}`,
  pin: `pin_${DIGITS}`,
  playbook: `pbk_${DIGITS}`,
  policy: `pol_${DIGITS}`,
  rule: "git.rewrite_history",
  scan: `scan_${DIGITS}`,
  session: `ses_${DIGITS}`,
  target: `tgt_${DIGITS}`,
  webhook: `whk_${DIGITS}`,
};

export const TEXTS: Readonly<Record<string, string>> = {
  actor: `key_${DIGITS}`,
  allowedHosts: "*.example.com",
  allowedTools: "git",
  allowedTypes: "shell",
  approvers: "ada@example.com",
  branch: "main",
  code: "492817",
  command: "git status",
  currency: "USD",
  email: "ada@example.com",
  goal: "Fix the failing test and open a pull request.",
  hash: HASH,
  host: "api.example.com",
  inputHash: HASH,
  leafHash: HASH,
  newPassword: "<a new password>",
  note: "Checked with the release manager.",
  organization: "Acme",
  path: "src/app.ts",
  productionNames: "*.prod.example.com",
  program: "git",
  rootHash: HASH,
  rules: "git.rewrite_history",
  scenario: "Delete last year's logs from the staging server.",
  server: "github",
  settingsHash: HASH,
  taxonomy: "LLM01:2026",
  tool: "create_issue",
  url: "https://example.com/gatehouse",
  when: "effect.kind == 'spend' && effect.amount > 500",
};

export const FORMATTED: Readonly<Record<string, string>> = {
  date: "2026-03-13",
  "date-time": "2026-03-13T09:30:00.000Z",
  email: "ada@example.com",
  uri: "https://example.com/gatehouse",
  uuid: DECISION_ID,
};
