import * as z from "zod";
import { APPROVAL_HEADER, ERROR_HEADER, failure, momentOf, WANTS_MEMBER } from "../../../hosts/events.ts";
import type { Answer, Host } from "../../../hosts/host.ts";
import { HOSTS } from "../../../hosts/index.ts";
import { readJsonBody } from "../../../http/body.ts";
import { MODEL_HEADERS } from "../../../http/model-headers.ts";
import { HOOK_LIMITS } from "../../../http/own-windows.ts";
import { type Route, route } from "../../../http/route.ts";
import { ASKERS } from "../../../platform/roles.ts";
import { hookEvent } from "./event.ts";
import { handleEvent } from "./handle.ts";

const hookQuery = z.object({
  cut: z.stringbool().optional().describe("The texts that this event reports have been shortened."),
  missed: z.stringbool().optional().describe("An earlier report of this conversation did not get through."),
  canLook: z
    .stringbool()
    .optional()
    .describe(
      `Allows the answer \`{ "${WANTS_MEMBER}": [{ kind, path, name }] }\`, after which the event is sent again with those facts.`,
    ),
  canInform: z
    .stringbool()
    .optional()
    .describe(
      "Allows the answer that warns the model of instructions in a result. Claude Code and Codex get it without this.",
    ),
});

const DESCRIPTION = [
  "For `gatehouse hook`. The host runs the tool when its hook fails, so every error is a 200 that denies the call and names the cause.",
  `The reply's header \`${ERROR_HEADER}\` then has the error's code, and \`${APPROVAL_HEADER}\` links to the approval of a held call.`,
  "A host that calls this route itself gets no facts and no waiting, and may run the tool while the server is down.",
  "Calls are session steps, which draw no quota unless the operator meters steps.",
].join(" ");

function hookRoute(host: Host): Route {
  return route({
    name: `${host.name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}Hook`,
    method: "POST",
    path: `/api/hooks/${host.name}`,
    summary: `Answer a hook of ${host.title}`,
    description: DESCRIPTION,
    access: ASKERS,
    limits: HOOK_LIMITS,
    decides: true,
    headers: MODEL_HEADERS,
    query: hookQuery,
    ownBody: hookEvent,
    response: z.looseObject({}).describe("In the host's own format."),
    otherStatuses: host.answers.pass("call") ? {} : { 204: "No objection." },
    handle: async (context) => responseOf(await handleEvent(context, host)),
    async renderError({ code, message }, { request }) {
      const event = await readJsonBody(request).catch(() => undefined);
      const response = responseOf(failure(host, momentOf(event), `${message} (${code})`));
      response.headers.set(ERROR_HEADER, code);
      return response;
    },
  });
}

function responseOf(answer: Answer): Response {
  return answer ? Response.json(answer) : new Response(null, { status: 204 });
}

export const hookRoutes: readonly Route[] = HOSTS.map(hookRoute);
