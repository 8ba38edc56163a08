import { type Channel, type ContentInput, channelOfResult } from "../../engine/index.ts";
import { isRecord } from "../../json/values.ts";
import type { ChatRequest, Message, Part } from "./request.ts";

const SEPARATOR = "\n\n";

const MEDIA_PARTS = new Set<unknown>(["image_url", "image", "input_audio", "video_url", "file"]);

const ROLE_CHANNELS = new Map<string, Channel>([
  ["user", "prompt"],
  ["system", "agent-instructions"],
  ["developer", "agent-instructions"],
]);

/** The texts of one channel are screened together, so that an attack cannot hide by spanning several. */
export interface Texts {
  readonly texts: readonly string[];
  readonly channel: Channel | undefined;
}

/** All that the model will read and did not write itself. */
export function textsToScreen({ messages, tools, functions }: ChatRequest): Texts[] {
  const toolNames = new Map(messages.flatMap(namedCallsOf));
  const read = messages.filter(({ role }) => role !== "assistant");
  const byChannel = Map.groupBy(read, (message) => channelOfMessage(message, toolNames));
  // The user's are judged even when there are none: the kill switch acts through that decision.
  const channels = new Set(["prompt" as const, ...byChannel.keys()]);
  const groups = [...channels].map((channel) => ({
    channel,
    texts: byChannel.get(channel)?.map(textOf) ?? [],
  }));

  const descriptions = [tools, functions].flat().map((tool) => proseIn(tool).join("\n"));
  const texts = descriptions.filter((description) => description !== "");
  return texts.length > 0 ? [...groups, { channel: "tool-description", texts }] : groups;
}

export function inputOf({ texts, channel }: Texts): ContentInput {
  return { kind: "content", content: texts.join(SEPARATOR), channel };
}

/** Only a tool's name counts. The gateway cannot tell whose file a call reads, so no result earns a file's standing. */
function channelOfMessage(message: Message, toolNames: ReadonlyMap<unknown, unknown>): Channel | undefined {
  const tool = toolNames.get(message.tool_call_id) ?? message.name;
  return ROLE_CHANNELS.get(message.role) ?? channelOfResult({ type: "tool", tool, arguments: {} });
}

function namedCallsOf({ tool_calls: calls }: Message): [id: unknown, tool: unknown][] {
  const records = Array.isArray(calls) ? calls.filter(isRecord) : [];
  return records.map((call) => [call.id, Object(call.function ?? call.custom).name]);
}

/** An order can stand anywhere in a tool's schema: in a default, an example or a member's name. */
function proseIn(value: unknown): string[] {
  if (typeof value === "string") return /^[\w$.:/#-]{0,64}$/.test(value) ? [] : [value];
  return typeof value === "object" && value !== null ? Object.entries(value).flat().flatMap(proseIn) : [];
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
