import type { CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import { readJsonBody } from "../../../http/body.ts";
import type { DecidingContext } from "../../../http/context.ts";
import { toApiError } from "../../../http/error-response.ts";
import { publicOrigin } from "../../../http/exchange.ts";
import { MODEL_HEADERS } from "../../../http/model-headers.ts";
import { type FailedExchange, route } from "../../../http/route.ts";
import { parseJson } from "../../../json/exact.ts";
import { ApiError } from "../../../platform/errors.ts";
import { ASKERS } from "../../../platform/roles.ts";
import { AUTHORIZE_LIMITS } from "../../decisions/index.ts";
import { TOOLS, type Tool } from "./tools.ts";

const RPC_CODES = { unreadable: -32700, invalid: -32600, refused: -32000 };

const withId = z.object({ id: z.union([z.string(), z.number()]) });

export const mcp = route({
  name: "mcp",
  method: "POST",
  path: "/mcp",
  summary: "The MCP server",
  description: `Streamable HTTP, without sessions. Tools: ${TOOLS.map(({ name }) => name).join(", ")}.`,
  access: ASKERS,
  limits: AUTHORIZE_LIMITS,
  decides: true,
  headers: MODEL_HEADERS,
  // A batch would be many decisions that count as one request.
  body: z.looseObject({}).describe("One JSON-RPC message."),
  response: z.looseObject({}),
  otherStatuses: {
    202: "A notification was taken.",
    404: "There is no such method.",
  },
  async handle(context) {
    requireOwnOrigin(context);
    // Evaluated on first use, which keeps the SDK out of the Worker's start-up.
    const { answerMessage } = await import("./server.ts");
    return answerMessage(context.request, context.sentBody, {
      version: manifest.version,
      tools: TOOLS,
      call: (tool, given) => callTool(context, tool, given),
    });
  },
  renderError,
});

function requireOwnOrigin(context: DecidingContext): void {
  const origin = context.request.headers.get("origin");
  if (origin === null || origin === new URL(publicOrigin(context)).origin) return;
  throw new ApiError("FORBIDDEN", "Pages of other origins may not call the MCP server.");
}

/** A failure is the tool's result, because that is what the model gets to read. */
async function callTool(context: DecidingContext, tool: Tool, given: unknown): Promise<CallToolResult> {
  try {
    const text = JSON.stringify(await tool.call(context, given));
    return { content: [{ type: "text", text }], structuredContent: parseJson(text) };
  } catch (thrown) {
    const { code, message } = toApiError(thrown, context.requestId);
    return { isError: true, content: [{ type: "text", text: `Do not go ahead. ${message} (${code})` }] };
  }
}

async function renderError(error: ApiError, { request, requestId }: FailedExchange): Promise<Response> {
  const sent = await readJsonBody(request).catch(() => undefined);
  const ifInvalid = sent === undefined ? RPC_CODES.unreadable : RPC_CODES.invalid;
  const body = {
    jsonrpc: "2.0",
    id: withId.safeParse(sent).data?.id ?? null,
    error: {
      code: error.code === "VALIDATION_ERROR" ? ifInvalid : RPC_CODES.refused,
      message: error.message,
      data: { ...error.fields, error: error.code, requestId },
    },
  };
  const headers = new Headers(error.code === "UNAUTHORIZED" ? { "WWW-Authenticate": "Bearer" } : {});
  return Response.json(body, { status: error.status, headers });
}
