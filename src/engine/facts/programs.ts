import * as z from "zod";
import { factKind } from "./kind.ts";
import { MAX_FACTS_BYTES, MAX_LINE, MAX_PACKAGES, MAX_SCRIPTS, MAX_WANT_LENGTH } from "./want.ts";

const text = z.string().max(MAX_FACTS_BYTES);
const name = z.string().max(MAX_WANT_LENGTH);

const scriptSchema = z.object({
  name,
  command: text,
  line: z.int().min(1).max(MAX_LINE).describe("Where it stands in package.json."),
});

const packageSchema = z.object({
  folder: name.describe("Where its package.json lies, relative to the fact's path."),
  scripts: z.array(scriptSchema).max(MAX_SCRIPTS),
});

export type Package = z.output<typeof packageSchema>;

/** What is about to run. */
export const PROGRAM_FACTS = {
  text: factKind({
    value: text.nullable().describe("The file's text, or null if there is no such file."),
    binds: true,
    describe: (value) =>
      value === null ? "no such file" : counted(value.trimEnd().split("\n").length, "line"),
  }),
  package_scripts: factKind({
    value: z
      .array(packageSchema)
      .max(MAX_PACKAGES)
      .describe(
        "The scripts of the nearest package.json at or above the path. With a name, those of the workspace's members that it selects, by package name, folder or `*`.",
      ),
    binds: true,
    describe: (packages) => counted(packages.flatMap(({ scripts }) => scripts).length, "script"),
  }),
};

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
