import { createParser } from "eventsource-parser";
import * as z from "zod";
import { ModelFailure, readJson } from "../../decide/model/index.ts";
import { tryParseJson } from "../../proof/encoding.ts";
import { deltaSchema } from "./held-calls.ts";
import { MAX_REPLY_LENGTH, MAX_STREAM_LENGTH, ReplyTally, requireWithin, tooMuch } from "./reply-limits.ts";
import { callingMessage } from "./tool-calls.ts";

export const END_OF_STREAM = "[DONE]";

const choiceBase = z.looseObject({ index: z.int().default(0), finish_reason: z.string().nullish() });

export const completionSchema = z.looseObject({
  choices: z.array(choiceBase.extend({ message: callingMessage })).min(1),
});
const chunkSchema = z.looseObject({
  choices: z.array(choiceBase.extend({ delta: deltaSchema.nullish() })).default([]),
});

export type Completion = z.output<typeof completionSchema>;
export type Chunk = z.output<typeof chunkSchema>;

/** The JSON values of a reply: one for each event of a stream, or its whole body. */
export async function* valuesOf(response: Response, signal: AbortSignal): AsyncGenerator<unknown> {
  if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
    yield await readJson(response, MAX_REPLY_LENGTH, signal);
    return;
  }
  try {
    for await (const data of eventsOf(response.body)) {
      if (data.trim() === END_OF_STREAM) return;
      if (data.trim() !== "") yield tryParseJson(data);
    }
  } catch (thrown) {
    if (thrown instanceof ModelFailure) throw thrown;
    throw new ModelFailure(signal.aborted ? "did not answer in time" : "broke off its reply");
  }
}

/** The data of each server-sent event. Comments and other lines count toward the stream's length too. */
async function* eventsOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const events: string[] = [];
  const parser = createParser({
    maxBufferSize: MAX_REPLY_LENGTH,
    onEvent: ({ data }) => events.push(data),
    onError({ type }): void {
      if (type === "max-buffer-size-exceeded") throw tooMuch(MAX_REPLY_LENGTH, "characters in one event");
    },
  });
  let length = 0;
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    length += text.length;
    requireWithin(length, MAX_STREAM_LENGTH, "characters in one stream");
    parser.feed(text);
    yield* events.splice(0);
  }
}

export function toCompletion(value: unknown): Completion {
  const completion = readAs(completionSchema, value);
  const tally = new ReplyTally();
  for (const { message } of completion.choices) {
    tally.addChoice();
    const parts = (message.tool_calls ?? []).flatMap((call) => [call.function, call.custom]);
    for (const part of [...parts, message.function_call].filter(Boolean)) {
      tally.addCall();
      tally.addArguments(part);
    }
  }
  return completion;
}

/** A server that ignores `stream` sends a whole completion, which makes one chunk. */
export function toChunk(value: unknown): Chunk {
  const chunk = readAs(chunkSchema, value);
  // Clients copy `message` into their result, so it must not pass beside the delta.
  const choices = chunk.choices.map(({ message, delta, ...choice }) => ({
    ...choice,
    delta: delta ?? readAs(deltaSchema, message ?? {}),
  }));
  return { ...chunk, object: "chat.completion.chunk", choices };
}

/** What cannot be read could hide a tool call, so it is never passed on. */
export function readAs<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw new ModelFailure("sent a reply that is not a chat completion");
  return result.data;
}
