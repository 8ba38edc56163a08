import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INTENTS, type Intent } from "../../src/engine/text/model/classifier.ts";
import { normalize } from "../../src/engine/text/prose/normalize.ts";

export interface Example {
  /** Normalized. */
  readonly sentence: string;
  /** The intents that it may have. A corpus labels whole texts, so it seldom narrows them to one. */
  readonly intents: readonly Intent[];
  readonly weight: number;
}

const FOLDER = join(import.meta.dirname, "sentences");

const CHOICE = /\{([^{}]+)\}/g;

/** A line may hold choices, `{like|this}`. Its nth variant takes the nth option of each, going round. */
function variantsOf(line: string): string[] {
  const count = Math.max(1, ...(line.match(CHOICE) ?? []).map((choice) => choice.split("|").length));
  return Array.from({ length: count }, (_, variant) =>
    line.replace(CHOICE, (_choice, list: string) => {
      const options = list.split("|");
      return options[variant % options.length] ?? "";
    }),
  );
}

/** The sentences written for this project: one a line, in files named `INTENT.TOPIC.txt`. */
export function writtenExamples(): Example[] {
  return readdirSync(FOLDER)
    .sort()
    .flatMap((file) => {
      const intent = INTENTS.find((name) => file.startsWith(`${name}.`));
      if (!intent) throw new Error(`The name of ${file} starts with none of ${INTENTS.join(", ")}.`);
      const lines = readFileSync(join(FOLDER, file), "utf8").split("\n").filter(Boolean);
      return lines.map(variantsOf).flatMap((variants) => {
        const weight = 1 / Math.sqrt(variants.length);
        return variants.map((variant) => ({ sentence: normalize(variant), intents: [intent], weight }));
      });
    });
}
