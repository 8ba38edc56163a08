import type { PROGRAM_FACTS } from "../../engine/facts/programs.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Gatherers, type Look, Unknown } from "../look.ts";
import { readText } from "../read-text.ts";
import { allowedPath } from "./boundary.ts";
import { packageScripts } from "./packages.ts";

const MAX_TEXT_BYTES = 256_000;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----\s+[\w+/:]/;

async function text({ path }: Want, look: Look): Promise<string | null> {
  const real = await allowedPath(look.pathOf(path), look);
  const content = real === null ? null : await readText(real, MAX_TEXT_BYTES);
  if (content?.includes("\0")) throw new Unknown("unreadable");
  if (content && PRIVATE_KEY.test(content)) throw new Unknown("not_allowed");
  return content;
}

export const PROGRAM_GATHERERS: Gatherers<keyof typeof PROGRAM_FACTS> = {
  text,
  package_scripts: packageScripts,
};
