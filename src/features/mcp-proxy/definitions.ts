import * as z from "zod";
import { PIN_KINDS, PIN_STATUSES } from "../../db/schema/mcp-proxy.ts";
import { modeOfRequest } from "../../decide/mode.ts";
import { HOOK_LIMITS } from "../../http/own-windows.ts";
import { okWith, route } from "../../http/route.ts";
import { ASKERS } from "../../platform/roles.ts";
import { label } from "../../platform/schemas.ts";
import { serverField } from "./fields.ts";
import { pinAll } from "./pinning.ts";
import { pinUrl } from "./pins.ts";

export const MAX_DEFINITIONS = 1000;

export const checkMcpDefinitions = route({
  name: "checkMcpDefinitions",
  method: "POST",
  path: "/api/mcp/definitions",
  summary: "Ask which of an MCP server's definitions a model may see",
  description:
    "For `gatehouse mcp`. A server's first definitions of each kind are pinned, unless they hold an attack. Any other waits for a person.",
  access: ASKERS,
  limits: HOOK_LIMITS,
  errors: ["CONFLICT"],
  body: z.object({
    server: serverField,
    kind: z.enum(PIN_KINDS),
    definitions: z
      .array(z.looseObject({ name: label.min(1) }))
      .max(MAX_DEFINITIONS)
      .describe("The tools of every page, each whole. For instructions, one `{ name, text }`."),
  }),
  response: okWith({
    pins: z
      .array(
        z.object({ id: z.string(), status: z.enum(PIN_STATUSES), withheld: z.boolean(), url: z.string() }),
      )
      .describe("In the order of `definitions`. In observe mode none is withheld."),
  }),
  async handle(context) {
    const found = await pinAll(context, context.body);
    const { origin } = context.admission.ports;
    const isObserved = modeOfRequest(context.caller) === "observe";
    return {
      ok: true,
      pins: found.map(({ id, status }) => ({
        id,
        status,
        withheld: status !== "pinned" && !isObserved,
        url: pinUrl(origin, id),
      })),
    };
  },
});
