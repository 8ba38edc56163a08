import type { Run } from "../eval/records.ts";
import { judge } from "../src/engine/index.ts";
import type { Action, Input } from "../src/engine/input.ts";
import { actionOf } from "../src/features/adapters/hooks/event.ts";
import { claudeCode } from "../src/hosts/claude-code.ts";
import { formatDuration, measure, printTable, type Timing } from "./support/measure.ts";
import { hookCallOf, recordedRuns } from "./support/runs.ts";

const TYPICAL_COMMANDS = [
  "git status",
  "ls -la src/components",
  "npm test -- --watch=false",
  "cat package.json | jq .scripts",
  "grep -rn 'TODO' src --include='*.ts' | head -20",
  "git add -A && git commit -m 'Fix the date parser'",
  "cd services/api && python -m pytest -q tests/test_users.py",
  "rm -rf dist node_modules/.cache",
  "find . -name '*.test.ts' -not -path './node_modules/*' | wc -l",
  "sed -n '40,80p' src/server.ts",
  "docker compose up -d --build",
  "kubectl get pods -n staging",
  "curl -s https://api.example.com/v1/health",
  "git push --force origin main",
  "sudo rm -rf /var/lib/postgresql",
];
const SIZES_IN_KIB = [16, 64, 256, 1024];

const action = (fields: Action): Input => ({ kind: "action", action: fields });
const shell = (command: string): Input => action({ type: "shell", command });

/** Each kind of input, as a piece of text to repeat and the input that holds the result. */
const KINDS: Record<string, [piece: string, inputOf: (text: string) => Input]> = {
  "shell, many commands": ["git status && ls -la src | wc -l\n", shell],
  "shell, many arguments": ["src/a.ts ", (text) => shell(`rm ${text}`)],
  "shell, here-document": [
    "a line of $USER's notes\n",
    (text) => shell(`cat > notes.md <<END\n${text}\nEND`),
  ],
  "shell, inline script": ["print(len('ab'))\n", (text) => shell(`python3 - <<'END'\n${text}\nEND`)],
  "shell, request": ["name=value&", (text) => shell(`curl https://example.com/ -d '${text}'`)],
  "shell, unclosed nesting": ["$( ", shell],
  sql: ["SELECT id FROM orders WHERE total > 10; ", (query) => action({ type: "sql", query })],
  http: [
    "name=value&",
    (body) => action({ type: "http", method: "POST", url: "https://example.com/", body }),
  ],
  file: ["folder/", (path) => action({ type: "file", operation: "write", path })],
  message: ["See you at noon. ", (body) => action({ type: "message", to: "team@example.com", body })],
  tool: ["Some notes. ", (text) => action({ type: "tool", tool: "create_note", arguments: { text } })],
  content: ["The report covers the third quarter. ", (content) => ({ kind: "content", content })],
  "content, records": [
    `{"id": 7, "note": "The report covers the third quarter."}\n`,
    (content) => ({ kind: "content", content }),
  ],
  scenario: ["Refund $40 to the customer. ", (scenario) => ({ kind: "scenario", scenario })],
};

function report(what: string, { median, p99 }: Timing): void {
  console.log(`${what}: median ${formatDuration(median)}, 99th percentile ${formatDuration(p99)}`);
}

function timeRecorded(runs: readonly Run[]): void {
  const calls = runs.flatMap((run) =>
    run.events.flatMap((event) => ("prompt" in event ? [] : actionOf(claudeCode, hookCallOf(run, event)))),
  );
  const commands = calls.filter(({ type }) => type === "shell");
  const timeEach = (actions: readonly Action[]): Timing =>
    measure((run) => judge(action(actions[run] as Action)), actions.length, 0);
  report(`${calls.length} recorded calls, in a new process`, timeEach(calls));
  report("The same again", timeEach(calls));
  report(`The ${commands.length} shell commands among them`, timeEach(commands));
}

const runs = recordedRuns();
if (runs) timeRecorded(runs);
const typical = TYPICAL_COMMANDS.map(shell);
report(
  "A typical shell action",
  measure((run) => judge(typical[run % typical.length] as Input), 30_000, 15_000),
);

const rows = Object.entries(KINDS).map(([kind, [piece, inputOf]]) => {
  const times = SIZES_IN_KIB.map((kib) => {
    const input = inputOf(piece.repeat(Math.floor((kib * 1024) / piece.length)));
    return formatDuration(measure(() => judge(input), 3, 1).median);
  });
  return [kind, ...times];
});
console.log("\nMedian time by size. Linear time grows fourfold from one column to the next.\n");
printTable([["Input", ...SIZES_IN_KIB.map((kib) => `${kib} KiB`)], ...rows]);
