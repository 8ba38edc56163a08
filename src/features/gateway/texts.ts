import { type Channel, type ContentInput, channelOfResult } from "../../engine/index.ts";
import { isRecord } from "../../json/values.ts";
import type { ChatRequest, Message, Part } from "./request.ts";

const SEPARATOR = "\n\n";

const MEDIA_PARTS = new Set<unknown>(["image_url", "image", "input_audio", "video_url", "file"]);

/** The application and the model wrote these, and they hold instructions by design. */
const OWN_ROLES = new Set(["system", "developer", "assistant"]);

/** The texts of one channel are screened together, so that an attack cannot hide by spanning several. */
export interface Texts {
  readonly texts: readonly string[];
  readonly channel: Channel | undefined;
}

/** The user's messages, and whatever tools returned. */
export function textsToScreen({ messages }: ChatRequest): Texts[] {
  const toolNames = new Map(messages.flatMap(namedCallsOf));
  const read = messages.filter(({ role }) => !OWN_ROLES.has(role));
  const byChannel = Map.groupBy(read, (message) => channelOfMessage(message, toolNames));
  // The user's are judged even when there are none: the kill switch acts through that decision.
  const channels = new Set(["prompt" as const, ...byChannel.keys()]);
  return [...channels].map((channel) => ({
    channel,
    texts: byChannel.get(channel)?.map(textOf) ?? [],
  }));
}

export function inputOf({ texts, channel }: Texts): ContentInput {
  return { kind: "content", content: texts.join(SEPARATOR), channel };
}

/** Only a tool's name counts. The gateway cannot tell whose file a call reads, so no result earns a file's standing. */
function channelOfMessage(message: Message, toolNames: ReadonlyMap<unknown, unknown>): Channel | undefined {
  const tool = toolNames.get(message.tool_call_id) ?? message.name;
  return message.role === "user" ? "prompt" : channelOfResult({ type: "tool", tool, arguments: {} });
}

function namedCallsOf({ tool_calls: calls }: Message): [id: unknown, tool: unknown][] {
  const records = Array.isArray(calls) ? calls.filter(isRecord) : [];
  return records.map((call) => [call.id, Object(call.function ?? call.custom).name]);
}

function textOf({ content = [] }: Message): string {
  return typeof content === "string" ? content : content.flatMap(textsOfPart).join(SEPARATOR);
}

/** Providers take more kinds of part than OpenAI does, and the model may read any text in them. */
function textsOfPart({ type, text, ...others }: Part): string[] {
  return [...textsIn(text), ...(type === "text" || MEDIA_PARTS.has(type) ? [] : textsIn(others))];
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return "type" in value && MEDIA_PARTS.has(value.type) ? [] : Object.values(value).flatMap(textsIn);
}
