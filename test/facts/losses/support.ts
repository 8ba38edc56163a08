import { expect } from "vitest";
import { type Action, readingOf } from "../../../src/engine/index.ts";
import type { projectWith } from "../../support/project.ts";

export type Project = Awaited<ReturnType<typeof projectWith>>;
type Calls = readonly (string | Action)[];

export const CODE = "export const total = 1;\n";
export const USERS_EDIT = CODE + "export const mine = 3;\n".repeat(20);

export function tool(name: string, input: Record<string, unknown>): Action {
  return { type: "tool", tool: name, input };
}

export function powershell(command: string): Action {
  return tool("PowerShell", { command });
}

export async function effectsIn({ check, project }: Project, command: string) {
  const { facts } = await check(command);
  return readingOf({ kind: "action", action: { type: "shell", command, cwd: project }, facts }).effects;
}

/** Checks every call, so that a failure lists all that are judged wrongly. */
export async function expectVerdicts(project: Project, expected: { asks?: Calls; passes?: Calls }) {
  const wrong: string[] = [];
  const lists = [
    ["review", expected.asks ?? []],
    ["allow", expected.passes ?? []],
  ] as const;
  for (const [decision, calls] of lists) {
    for (const call of calls) {
      const verdict = await project.check(call);
      if (verdict.decision !== decision)
        wrong.push(`${JSON.stringify(call)}: ${verdict.decision}. ${verdict.summary}`);
    }
  }
  expect(wrong).toEqual([]);
}
