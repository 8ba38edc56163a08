import type { FileText } from "../../shell/contents.ts";
import type { Call } from "../call.ts";

/** A line of a Makefile or a justfile, with those that continue it. */
export interface Line {
  readonly file: FileText;
  readonly offset: number;
  readonly text: string;
}

export function linesOf({ shell }: Call, file: FileText): Line[] {
  shell.spend(file.text.length >> 2);
  const whole = { ...file, text: file.text.replaceAll("\r\n", "\n") };
  let next = 0;
  return whole.text.split(/(?<!\\)\n/).map((text) => {
    const offset = next;
    next += text.length + 1;
    return { file: whole, offset, text };
  });
}

/** Runs `body` for what a line does. Its effects get the line, and a limit that it reaches ends only this line. */
export function atLine({ shell }: Call, { file, offset }: Line, body: () => string): string {
  return shell.inFile(file.path, file.text, () => shell.sources.at({ text: file.text, offset }, body));
}
