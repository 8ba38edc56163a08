import { ACTION_FIELDS, EFFECT_FIELDS } from "../../src/engine/policy/variables.ts";
import { TEMPLATES, type Template } from "../../src/features/policies/templates.ts";
import { code, codeBlock, page, section, table } from "./markdown.ts";

export function renderConditions(): string {
  return page(
    "Policy conditions",
    "The `when` of a [policy](../policies.md) is an expression in CEL, the Common Expression Language.",
    section(
      "Fields",
      table(["Field", "Type"], [...rowsOf("effect", EFFECT_FIELDS), ...rowsOf("action", ACTION_FIELDS)]),
    ),
    section(
      "Templates",
      "The console offers these, and so does `GET /api/policies/templates`.",
      ...TEMPLATES.map(renderTemplate),
    ),
  );
}

function rowsOf(variable: string, fields: Readonly<Record<string, string>>): string[][] {
  return Object.entries(fields).map(([name, type]) => [code(`${variable}.${name}`), code(type)]);
}

function renderTemplate({ name, description, when }: Template): string {
  return `### ${name}\n\n${description}\n\n${codeBlock(when)}`;
}
