import * as z from "zod";
import { factKind } from "./kind.ts";

/** What is about to run. */
export const PROGRAM_FACTS = {
  text: factKind({
    value: z.string().nullable().describe("The file's text, or null if there is no such file."),
    binds: true,
    describe: (text) => (text === null ? "no such file" : `${text.trimEnd().split("\n").length} lines`),
  }),
};
