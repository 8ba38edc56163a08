import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export function directoryWith(files) {
  const directory = mkdtempSync(join(tmpdir(), "gatehouse-eval-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

export const shell = (command) => ({ type: "shell", command });

export function actionLine(id, label, command, source = "own") {
  return JSON.stringify({ id, source, label, action: shell(command) });
}
