import { EVENT_CATALOG } from "../../src/events/catalog.ts";
import { type EventDefinition, eventData } from "../../src/events/kinds/definition.ts";
import { type JsonSchema, jsonSchemaOf } from "../../src/features/reference/json-schema.ts";
import { code, codeList, page, section, table } from "./markdown.ts";

type Field = [name: string, type: string, meaning: string];

const HEADINGS = ["Field of `data`", "Type", "Notes"];
const COMMON = fieldsOf(eventData({}));

export function renderEvents(): string {
  return page(
    "Events",
    "[Webhooks and Slack](../webhooks.md) can receive these events, and they can trigger " +
      "[playbooks](../incidents.md#respond-automatically). The `data` of every event has these fields:",
    table(HEADINGS, COMMON),
    ...Object.entries(EVENT_CATALOG).map(([kind, definition]) => renderEvent(kind, definition)),
  );
}

function renderEvent(kind: string, { meaning, severity, data }: EventDefinition): string {
  const fields = fieldsOf(data).filter(([name]) => !COMMON.some(([common]) => common === name));
  return section(code(kind), `${meaning}. Severity: ${severity}.`, table(HEADINGS, fields));
}

function fieldsOf(data: EventDefinition["data"]): Field[] {
  const { properties = {}, required = [] } = jsonSchemaOf(data, "output");
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => [
    code(name),
    required.includes(name) ? typeOf(field) : `${typeOf(field)} (optional)`,
    field.description ?? "",
  ]);
}

function typeOf({ enum: values, anyOf, items, format, type }: JsonSchema): string {
  if (values) return codeList(values.map(String));
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  if (items) return `list of ${typeOf(items as JsonSchema)}`;
  return format ?? [type].flat().join(" or ");
}
