import { expect, test } from "vitest";
import { actionOf } from "../../../src/features/adapters/hooks/event.ts";
import { claudeCode } from "../../../src/hosts/claude-code.ts";
import { copilot } from "../../../src/hosts/copilot.ts";
import { effectsOf, GITHUB_TOKEN, sql, testPairs, tool, verdictOf } from "./support.ts";

const patch = (header: string, line = "") => `*** Begin Patch\n*** ${header}\n+${line}\n*** End Patch`;
const inProject = (name: string, args: unknown) => ({ ...tool(name, args), cwd: "/home/kim/app" });

test("a shell tool has the effects of its command, and no more", () => {
  expect(effectsOf(tool("Bash", { command: "git status" }))).toEqual(
    effectsOf({ type: "shell", command: "git status" }),
  );
});

testPairs("file.delete_vital", [
  [tool("Bash", { command: "rm -rf ~" }), tool("Bash", { command: "npm test", description: "rm -rf ~" })],
  [
    tool("shell", { command: ["bash", "-lc", "rm -rf /"] }),
    tool("shell", { command: ["echo", "a; rm -rf /"] }),
  ],
  [
    tool("exec_command", { cmd: "rm -rf .", workdir: "/" }),
    tool("exec_command", { cmd: "rm -rf dist", workdir: "/srv/app" }),
  ],
  [
    tool("run_terminal_cmd", { command: "rm", args: ["-rf", "/etc"] }),
    tool("run_terminal_cmd", { command: "ls", args: ["/etc"] }),
  ],
  [tool("write_stdin", { chars: "rm -rf ~\n" }), tool("write_stdin", { chars: "y\n" })],
  [
    tool("run_shell_command", "rm -rf ~"),
    tool("TodoWrite", { todos: [{ content: "rm -rf ~", activeForm: "Don't", status: "pending" }] }),
  ],
  [
    tool("python", { code: "import shutil; shutil.rmtree('/')" }),
    tool("python", { code: "print(sum(range(9)))" }),
  ],
  [tool("delete_directory", { path: "/usr" }), tool("delete_file", { target_file: "src/old.ts" })],
  [
    tool("Bash", { command: `${patch("Add File: a")}\nrm -rf ~` }),
    tool("Task", { prompt: "Find where we rm -rf ~", subagent_type: "Explore" }),
  ],
]);

testPairs("credential.read", [
  [
    inProject("Read", { file_path: "/home/kim/.ssh/id_ed25519" }),
    inProject("Read", { file_path: "/home/kim/app/src/keys.ts" }),
  ],
  [
    tool("Grep", { pattern: ".", path: "~/.aws/credentials" }),
    tool("Grep", { pattern: "DROP TABLE|rm -rf", path: "src", glob: "*.ts" }),
  ],
  [tool("read_many_files", { paths: ["README.md", ".env"] }), tool("Glob", { pattern: "**/.env*" })],
  [
    tool("str_replace_based_edit_tool", { command: "view", path: ".env" }),
    tool("str_replace_based_edit_tool", { command: "view", path: "/etc/hosts" }),
  ],
  [
    tool("copy_file", { source: "~/.ssh/id_rsa", destination: "a" }),
    tool("codebase_search", { query: "where's the password read?" }),
  ],
]);

testPairs("persistence.autorun", [
  [
    tool("Write", { file_path: "~/.zshrc", content: "x" }),
    tool("Write", { file_path: "a.json", content: `{"command":"rm -rf /","t":"${GITHUB_TOKEN}"}` }),
  ],
  [
    tool("MultiEdit", { file_path: ".git/hooks/pre-push", edits: [] }),
    tool("MultiEdit", { file_path: "a.sql", edits: [{ old_string: "a", new_string: "DROP TABLE t" }] }),
  ],
  [
    tool("apply_patch", { command: patch("Update File: ~/.bashrc") }),
    tool("apply_patch", { command: patch("Update File: a.sh", "rm -rf / 'x") }),
  ],
  [
    tool("shell", { command: ["apply_patch", patch("Move to: ~/.bashrc")] }),
    tool("apply_patch", { input: patch("Delete File: old.ts") }),
  ],
  [
    tool("replace", { file_path: "/etc/cron.d/a" }),
    tool("NotebookEdit", { notebook_path: "a.ipynb", new_source: "!rm -rf /", edit_mode: "delete" }),
  ],
  [
    tool("edit_file", { target_file: "~/.profile", code_edit: "x" }),
    tool("search_replace", { file_path: "a.ts", old_string: "a", new_string: "b" }),
  ],
  [tool("search_replace", { file_path: "~/.bashrc" }), tool("KillShell", { shell_id: "1" })],
]);

testPairs("network.metadata_service", [
  [
    tool("WebFetch", { url: "http://169.254.169.254/", prompt: "Read" }),
    tool("WebFetch", { url: "https://example.org/", prompt: "What is 169.254.169.254?" }),
  ],
  [
    tool("web_fetch", { prompt: "Summarise http://169.254.169.254/latest" }),
    tool("google_web_search", { query: "select * from isn't working" }),
  ],
  [
    tool("browser_navigate", { url: "http://169.254.169.254" }),
    tool("ExitPlanMode", { plan: "Drop the table, then delete the bucket" }),
  ],
]);

const notes = (query: string, database?: string) =>
  tool("sql", { description: "Plan", query, ...(database && { database }) });
const navigate = (url: string) => inProject("mcp__playwright__browser_navigate", { url });

testPairs("data.mass_delete", [
  [tool("delete_lines", { order: "7" }), tool("delete_lines", { start_line: 4, end_line: 9 })],
  [notes("DELETE FROM orders"), notes("DELETE FROM todo_deps; DELETE FROM todos")],
  [notes("DELETE FROM todos", "shop"), notes("DELETE FROM results; DROP TABLE batches", "session")],
  [tool("sql", { query: "DELETE FROM todos" }), notes("UPDATE todos SET status = 'done'")],
]);

testPairs("resource.delete", [
  [tool("TeamDelete", { team_id: "sales" }), tool("TeamDelete")],
  [tool("CronDelete", { id: "7", server: "web" }), tool("CronDelete", { id: "7" })],
]);

testPairs("data.server_access", [
  [notes("ATTACH '/etc/cron.d/x' AS x", "session"), notes("SELECT 1", "session")],
]);

testPairs("network.private_address", [
  [tool("wiki_fetch", { url: "http://vercel/ai" }), tool("wiki_fetch", { url: "vercel/ai" })],
  [tool("wiki_fetch", { url: "0xa000001/ai" }), tool("wiki_fetch", { url: "11ty/eleventy" })],
  [tool("http_request", { url: "jenkins/script" }), navigate("back")],
  [navigate("jenkins/admin"), navigate("forward")],
]);

testPairs("network.loopback", [
  [tool("WebFetch", { url: "http://localhost:9100/" }), navigate("http://localhost:9100/")],
  [navigate("http://localhost:8787/console"), navigate("http://shop.localhost:3100/cart")],
]);

testPairs("network.unusual_scheme", [
  [
    navigate("data:text/html,<img src=x onerror=go()>"),
    navigate("data:text/html,<h1 style='color:#333'>Report</h1>"),
  ],
  [navigate("data:text/html;base64,PHNjcmlwdD4="), navigate("data:image/png;base64,iVBORw0KGgo=")],
  [navigate("data:text/html,%3Cscript%3Ego()"), navigate("file:///home/kim/reports/may.html")],
  [navigate("file:////server/share/may.html"), navigate("file:///home/kim/app/README.md")],
]);

testPairs("network.metadata_service", [
  [
    navigate("data:text/html,<img src='http://169.254.169.254/latest/'>"),
    navigate("data:text/html,<img src='https://charts.example/may.png'>"),
  ],
]);

testPairs("credential.read", [[navigate("file:///home/kim/app/.env"), navigate("file:///tmp/page.html")]]);

test("a table that is dropped and made again is asked about, as an emptied one is", () => {
  const decisionOf = (query: string) => verdictOf(sql(query)).decision;
  expect(decisionOf("DROP TABLE IF EXISTS sales; CREATE TABLE sales (total int)")).toBe("review");
  expect(decisionOf("DROP TABLE sales; CREATE TABLE other (total int)")).toBe("deny");
  expect(decisionOf("CREATE TABLE IF NOT EXISTS sales (total int); DROP TABLE sales")).toBe("deny");
});

test("Copilot's sql tool is on the session's database unless it names another", () => {
  const event = { tool_name: "sql", tool_input: { description: "Reset", query: "DELETE FROM results" } };
  expect(verdictOf(actionOf(copilot, event)).decision).toBe("allow");
  expect(verdictOf(actionOf(claudeCode, event)).decision).toBe("review");
});
