import { join } from "node:path";
import type { Route } from "../../src/http/route.ts";
import { renderCommands } from "./cli.ts";
import { renderConditions } from "./conditions.ts";
import { renderControls } from "./controls.ts";
import { renderErrors } from "./errors.ts";
import { renderEvents } from "./events.ts";
import { renderLimits } from "./limits.ts";
import { renderRules } from "./rules.ts";
import { renderSettings } from "./settings.ts";

const FOLDER = join(import.meta.dirname, "../../docs/reference");

/** The text of each page, by its path. */
export async function renderReference(routes: readonly Route[]): Promise<Record<string, string>> {
  const pages = {
    "cli.md": await renderCommands(),
    "conditions.md": renderConditions(),
    "controls.md": renderControls(),
    "errors.md": renderErrors(),
    "events.md": renderEvents(),
    "limits.md": renderLimits(routes),
    "rules.md": renderRules(),
    "settings.md": renderSettings(),
  };
  return Object.fromEntries(Object.entries(pages).map(([name, text]) => [join(FOLDER, name), text]));
}
