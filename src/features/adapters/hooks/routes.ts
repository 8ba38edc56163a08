import * as z from "zod";
import { readJsonBody } from "../../../http/body.ts";
import { MODEL_HEADERS } from "../../../http/model-headers.ts";
import { HOOK_LIMITS } from "../../../http/own-windows.ts";
import { type Route, route } from "../../../http/route.ts";
import { ASKERS } from "../../../platform/roles.ts";
import { hookEvent } from "./event.ts";
import { handleEvent } from "./handle.ts";
import { ERROR_HEADER, failure, HOST_TITLES, HOSTS, type Host, type HostAnswer, momentOf } from "./hosts.ts";

const ROUTE_NAMES: Record<Host, string> = {
  "claude-code": "claudeCodeHook",
  cursor: "cursorHook",
  codex: "codexHook",
  gemini: "geminiHook",
};

const gaps = z.object({
  cut: z.stringbool().optional().describe("The texts that this event reports have been shortened."),
  missed: z.stringbool().optional().describe("An earlier report of this conversation did not get through."),
});

function hookRoute(host: Host): Route {
  return route({
    name: ROUTE_NAMES[host],
    method: "POST",
    path: `/api/hooks/${host}`,
    summary: `Answer a hook of ${HOST_TITLES[host]}`,
    description:
      "The host runs the tool when its hook fails, so every error is a 200 that denies the call and names the cause. Calls are session steps, which draw no quota unless the operator meters steps.",
    access: ASKERS,
    limits: HOOK_LIMITS,
    decides: true,
    headers: MODEL_HEADERS,
    query: gaps,
    ownBody: hookEvent,
    response: z.looseObject({}).describe("In the host's own format."),
    otherStatuses: host === "codex" ? { 204: "No objection." } : {},
    handle: async (context) => responseOf(await handleEvent(context, host)),
    async renderError({ code, message }, { request }) {
      const event = await readJsonBody(request).catch(() => undefined);
      const response = responseOf(failure(host, momentOf(event), `${message} (${code})`));
      response.headers.set(ERROR_HEADER, code);
      return response;
    },
  });
}

function responseOf(answer: HostAnswer): Response {
  return answer ? Response.json(answer) : new Response(null, { status: 204 });
}

export const hookRoutes: readonly Route[] = HOSTS.map(hookRoute);
