import * as z from "zod";
import type { Labels } from "../../db/records.ts";
import { agentOf, type Caller } from "../../decide/caller.ts";
import type { ContentInput } from "../../engine/index.ts";
import type { CallerContext } from "../../http/context.ts";
import { validate } from "../../http/validate.ts";
import { label, optional } from "../../platform/schemas.ts";
import { modelWord } from "../../platform/settings/model.ts";

const part = z.looseObject({ type: z.string(), text: optional(z.string()) });

const message = z.looseObject({
  role: z.string(),
  content: optional(z.union([z.string(), z.array(part)], "must be text or a list of parts")),
});

/** Only what the gateway reads. The provider gets, and checks, the rest. */
export const chatRequest = z.looseObject({
  model: optional(modelWord).describe(
    "Used with your own key. The operator's key runs the operator's model.",
  ),
  messages: z.array(message).min(1),
  stream: optional(z.boolean()),
  stream_options: optional(z.looseObject({ include_usage: optional(z.boolean()) })),
});

type ChatRequest = z.output<typeof chatRequest>;
export type ChatContext = CallerContext<unknown, unknown, ChatRequest>;
type Message = z.output<typeof message>;

/** The application and the model wrote these, and they hold instructions by design. */
const OWN_ROLES = new Set(["system", "developer", "assistant"]);

const SEPARATOR = "\n\n";

const MEDIA_PARTS = new Set<unknown>(["image_url", "image", "input_audio", "video_url", "file"]);

/** Messages that are screened together, so that an attack cannot hide by spanning several. */
export interface Texts {
  readonly texts: readonly string[];
  readonly fromUser: boolean;
}

/** What to screen: the user's messages, and apart from them, whatever tools returned. */
export function textsToScreen({ messages }: ChatRequest): Texts[] {
  const ofUser = messages.filter(({ role }) => role === "user");
  const fetched = messages.filter(({ role }) => role !== "user" && !OWN_ROLES.has(role));
  // The first is judged even when it is empty: the kill switch acts through that decision.
  const groups = [{ texts: ofUser.map(textOf), fromUser: true }];
  return fetched.length > 0 ? [...groups, { texts: fetched.map(textOf), fromUser: false }] : groups;
}

export function inputOf({ texts, fromUser }: Texts): ContentInput {
  return { kind: "content", content: texts.join(SEPARATOR), ...(fromUser && { fromUser }) };
}

function textOf({ content = [] }: Message): string {
  return typeof content === "string" ? content : content.flatMap(textsOfPart).join(SEPARATOR);
}

/** Providers take more kinds of part than OpenAI does, and the model may read any text in them. */
function textsOfPart({ type, text, ...others }: z.output<typeof part>): string[] {
  return [...textsIn(text), ...(type === "text" || MEDIA_PARTS.has(type) ? [] : textsIn(others))];
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return "type" in value && MEDIA_PARTS.has(value.type) ? [] : Object.values(value).flatMap(textsIn);
}

export const LABEL_HEADERS = {
  "x-agent-id": "The agent that asks. A key that is bound to one supplies it.",
  "x-customer-id": "Your customer, on whose behalf the agent acts.",
};

const labelHeaders = z.object({ "x-agent-id": optional(label), "x-customer-id": optional(label) });

/** They come in headers because the body is the provider's. */
export function labelsOf({ request, caller }: { request: Request; caller: Caller }): Labels {
  const given = validate(labelHeaders, Object.fromEntries(request.headers));
  return {
    agentId: agentOf(caller, given["x-agent-id"] || undefined),
    customerId: given["x-customer-id"] || undefined,
  };
}
