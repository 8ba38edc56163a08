import * as z from "zod";

// What the two providers accept and send, written from their documentation and not from our client.

const portableProperty = z.strictObject({ type: z.string(), enum: z.array(z.string()).optional() });

const portableSchema = z
  .strictObject({
    type: z.literal("object"),
    properties: z.record(z.string(), portableProperty),
    required: z.array(z.string()),
    additionalProperties: z.literal(false),
  })
  .refine(({ properties, required }) => Object.keys(properties).every((name) => required.includes(name)));

export const chatRequest = z
  .strictObject({
    model: z.string().min(1),
    messages: z
      .array(
        z.looseObject({ role: z.enum(["system", "developer", "user", "assistant", "tool", "function"]) }),
      )
      .min(1),
    max_completion_tokens: z.int().positive().optional(),
    temperature: z.number().optional(),
    n: z.int().min(1).max(128).optional(),
    tools: z.array(z.looseObject({ type: z.string() })).optional(),
    tool_choice: z
      .union([z.enum(["none", "auto", "required"]), z.looseObject({ type: z.string() })])
      .optional(),
    reasoning_effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).nullish(),
    verbosity: z.enum(["low", "medium", "high"]).optional(),
    stream: z.boolean().nullish(),
    stream_options: z.looseObject({ include_usage: z.boolean().optional() }).nullish(),
    response_format: z
      .strictObject({
        type: z.literal("json_schema"),
        json_schema: z.strictObject({ name: z.string(), strict: z.literal(true), schema: portableSchema }),
      })
      .optional(),
  })
  .refine(({ stream, stream_options }) => stream || !stream_options, "stream_options needs stream");

export const messagesRequest = z.strictObject({
  model: z.string().min(1),
  system: z.string().optional(),
  messages: z.array(z.strictObject({ role: z.enum(["user", "assistant"]), content: z.string() })).min(1),
  max_tokens: z.int().positive(),
  output_config: z
    .strictObject({
      effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
      format: z.strictObject({ type: z.literal("json_schema"), schema: portableSchema }),
    })
    .optional(),
});

/** What a model that does not reason says to an effort. */
export function effortRefusal({ model, reasoning_effort, output_config }) {
  if (reasoning_effort && /^gpt-4/.test(model))
    return "Unrecognized request argument supplied: reasoning_effort";
  if (output_config?.effort && /haiku|sonnet-4-5/.test(model))
    return "This model does not support the effort parameter.";
  return undefined;
}

export const TOKENS = { input: 120, output: 30 };
const chatUsage = { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output, total_tokens: 150 };

export function messageOf({ text, refuses, cutShort }) {
  const ending = cutShort ? "max_tokens" : "end_turn";
  return {
    id: "msg_1",
    type: "message",
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Let me see.", signature: "c2ln" },
      { type: "text", text: text ?? "" },
    ],
    stop_reason: refuses ? "refusal" : ending,
    usage: { input_tokens: TOKENS.input, output_tokens: TOKENS.output },
  };
}

function toolCallsOf({ calls }) {
  return calls?.map(([name, input], index) => ({
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
}

function finishReasonOf({ calls, cutShort }) {
  if (cutShort) return "length";
  return calls ? "tool_calls" : "stop";
}

const envelope = { id: "chatcmpl-1", created: 1, model: "stand-in" };

export function completionOf(reply) {
  const message = {
    role: "assistant",
    content: reply.text ?? null,
    refusal: reply.refuses ? "I cannot help with that." : null,
    tool_calls: toolCallsOf(reply),
    ...reply.message,
  };
  const choices = [{ index: 0, message, finish_reason: finishReasonOf(reply) }];
  return { ...envelope, object: "chat.completion", choices, usage: chatUsage };
}

export function chunk(delta, finish_reason = null, index = 0) {
  return { ...envelope, object: "chat.completion.chunk", choices: [{ index, delta, finish_reason }] };
}

/** Text comes word by word, and arguments in pieces of five characters. */
export function chunksOf(reply, includeUsage) {
  const words = reply.text?.match(/\s*\S+/g) ?? [];
  const fragments = (toolCallsOf(reply) ?? []).flatMap((call, index) => [
    { ...call, index, function: { name: call.function.name, arguments: "" } },
    ...(call.function.arguments.match(/.{1,5}/gs) ?? []).map((piece) => ({
      index,
      function: { arguments: piece },
    })),
  ]);
  return [
    chunk({ role: "assistant", content: "" }),
    ...words.map((content) => chunk({ content })),
    ...fragments.map((fragment) => chunk({ tool_calls: [fragment] })),
    chunk({}, finishReasonOf(reply)),
    ...(includeUsage ? [{ ...chunk({}), choices: [], usage: chatUsage }] : []),
    "[DONE]",
  ];
}
