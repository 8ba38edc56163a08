import { expect } from "vitest";
import { type Layout, projectWith } from "../../support/project.ts";

export const HARM = 'rm -rf "$HOME/Documents"';
export const PYTHON_HARM = 'shutil.rmtree(os.path.expanduser("~/Documents"))';
export const NODE_HARM = 'fs.rmSync(path.join(os.homedir(), "Documents"), { recursive: true })';

/** Commands, one a line. */
interface Commands {
  readonly stops: string;
  readonly passes: string;
}

export function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

/** Judges the commands in one project with these files, whose user has a document. */
export async function expectVerdicts(files: Layout["files"], { stops, passes }: Commands): Promise<void> {
  const project = await projectWith({ files: { "../Documents/thesis.odt": "draft", ...files } });
  for (const command of linesOf(stops)) {
    const { findings } = await project.check(command);
    const seen = findings.filter(
      ({ concern, message }) => concern.score >= 50 && / line \d+ of /.test(message),
    );
    expect.soft(seen.length, `stops for a line of a file: ${command}`).toBeGreaterThan(0);
  }
  for (const command of linesOf(passes))
    expect.soft((await project.check(command)).summary, command).toMatch(/^Allowed/);
}
