import type * as z from "zod";
import { billingSettings } from "../../src/platform/settings/billing.ts";
import { coreSettings } from "../../src/platform/settings/core.ts";
import { evidenceSettings } from "../../src/platform/settings/evidence.ts";
import { modelSettings } from "../../src/platform/settings/model.ts";
import { code, page, section, table } from "./markdown.ts";

export function renderSettings(): string {
  return page(
    "Settings",
    "The [local server](../running.md) reads these from its environment, and a [deployment](../deploy.md) from the " +
      "Worker's variables and secrets. Both generate the required keys. An empty value counts as unset, and a bad one " +
      "stops the service with a message that names it.",
    renderGroup("The service", coreSettings),
    renderGroup("Evidence", evidenceSettings),
    renderGroup("Models", modelSettings),
    renderGroup("Billing", billingSettings),
  );
}

function renderGroup(heading: string, settings: Readonly<Record<string, z.ZodType>>): string {
  const rows = Object.entries(settings).map(([name, schema]) => {
    if (!schema.description) throw new Error(`${name} has no description. Give it one with describe().`);
    return [code(name), schema.description, defaultOf(schema)];
  });
  return section(heading, table(["Variable", "Meaning", "Default"], rows));
}

function defaultOf(schema: z.ZodType): string {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return "required";
  const value = String(data ?? "");
  return value === "" ? "none" : code(value);
}
