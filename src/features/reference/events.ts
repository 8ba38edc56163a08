import * as z from "zod";
import { EVENT_CATALOG, EVENT_KINDS } from "../../events/catalog.ts";
import { timestamp } from "../../platform/schemas.ts";
import { asJson } from "./content.ts";
import { jsonSchemaOf } from "./json-schema.ts";

/** The `webhooks` of the OpenAPI document: what a receiver is sent for each kind of event. */
export function eventOperations(): Record<string, object> {
  const operations = EVENT_KINDS.map((kind) => {
    const { meaning, severity, data } = EVENT_CATALOG[kind];
    const envelope = z.object({ event: z.literal(kind), timestamp, webhookId: z.string(), data });
    const post = {
      summary: meaning,
      description: `Severity: ${severity}.`,
      "x-severity": severity,
      tags: ["Events"],
      requestBody: { required: true, content: asJson(jsonSchemaOf(envelope, "output")) },
      responses: { "2XX": { description: "Delivered. Anything else is tried again." } },
    };
    return [kind, { post }];
  });
  return Object.fromEntries(operations);
}
