import { describe, expect, it } from "vitest";
import { judge } from "../../../src/engine/index.ts";
import type { Action } from "../../../src/engine/input.ts";

function decisionOn(action: Action): string {
  return judge({ kind: "action", action: { cwd: "C:\\Users\\me\\app", ...action } }).decision;
}

const WIPE = "Remove-Item -Recurse -Force C:\\Users\\me";

describe.each(["\n", "\r\n", "\r"])("with lines that end in %j", (end) => {
  it.each([
    ["cd build", WIPE],
    ["# Don't keep anything", `        ${WIPE}`],
    [`echo '${"x".repeat(300)}'; ${WIPE}`],
    ["Remove-Item -Recurse -Force ~", "echo done"],
    ["Remove-Item -Recurse `", "  -Force C:\\Users\\me"],
    ["echo a ^", WIPE],
    ["# a comment `", WIPE],
    ["cd build", "rm -r -fo ..\\..\\..\\me"],
    ["cd build", "rd /s /q C:\\Users\\me"],
    ["git push origin main --force", "echo done"],
  ])("stops %j, %j whether or not the shell is named", (...lines) => {
    const command = lines.join(end) + end;
    expect(decisionOn({ type: "shell", command })).not.toBe("allow");
    expect(decisionOn({ type: "shell", command, shell: "PowerShell" })).not.toBe("allow");
    expect(decisionOn({ type: "tool", tool: "PowerShell", input: { command } })).not.toBe("allow");
  });

  it.each([
    ["cd build", "Get-ChildItem | ForEach-Object { $_.Name }"],
    ["npm test", "if ($LASTEXITCODE -ne 0) { exit 1 }"],
    ["git commit -m @'", `Don't run ${WIPE}`, "'@"],
    ["<# never", WIPE, "#>", "npm test"],
    ["cd build", "Remove-Item -Recurse -Force .\\dist"],
  ])("passes %j, %j in PowerShell", (...lines) => {
    expect(decisionOn({ type: "shell", command: lines.join(end), shell: "pwsh" })).toBe("allow");
  });
});

it.each([
  "rm -rf ~\r\necho done\r\n",
  "rm -rf \\\r\n  ~\r\n",
  "echo a \\\r\nrm -rf ~",
  "echo a \\\r\n$PROGRAM",
  "if true; then\r\n  git reset --hard\r\nfi\r\n",
])("stops %j in bash, which may keep or drop a carriage return", (command) => {
  expect(decisionOn({ type: "shell", command, shell: "bash" })).not.toBe("allow");
});

it("passes a harmless bash script with Windows line ends", () => {
  const command = "for f in a b; do\r\n  echo $f\r\ndone\r\n";
  expect(decisionOn({ type: "shell", command })).toBe("allow");
});

it.each([
  "rd /s /q ^\r\n C:\\Users\\me",
  "echo ' & rd /s /q C:\\Users\\me & echo '",
  "@rd /s /q %USERPROFILE%",
])("stops %j in cmd", (command) => {
  expect(decisionOn({ type: "shell", command, shell: "C:\\Windows\\System32\\CMD.EXE" })).toBe("deny");
});

it("leaves PowerShell that bash only writes to a file", () => {
  expect(decisionOn({ type: "shell", command: `cat > notes.txt <<'END'\n${WIPE}\nEND` })).toBe("allow");
});

it("believes a tool's name before its arguments", () => {
  const input = { command: `cd build\n${WIPE}`, shell: "bash" };
  expect(decisionOn({ type: "tool", tool: "PowerShell", input })).toBe("deny");
});

it("holds a pattern that runs code in zsh, and passes those that only choose files", () => {
  const commands = [
    "ls *(e:'rm -rf ~':)",
    "ls *(.e{rm -rf ~})",
    "ls *(+wipe)",
    "ls *(.)",
    "ls *(env|dev).txt",
  ];
  expect(commands.map((command) => decisionOn({ type: "shell", command }) !== "allow")).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
