import * as z from "zod";
import { type Completion, NO_TOKENS, type Provider, type Tokens, tokenCount } from "./provider.ts";

export const CHAT_PATH = "/chat/completions";

export const chatUsage = z
  .object({ prompt_tokens: tokenCount, completion_tokens: tokenCount })
  .transform(
    (usage): Tokens => ({ inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens }),
  );

const choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
});

function endingOf({ message, finish_reason }: z.output<typeof choice>): Completion["ending"] {
  if (message.refusal || finish_reason === "content_filter") return "refused";
  return finish_reason === "stop" ? "complete" : "cut_short";
}

export const openai: Provider = {
  request: (model, { instructions, question, schema, maxTokens }, effort) => ({
    path: CHAT_PATH,
    body: {
      model,
      messages: [
        { role: "system", content: instructions },
        { role: "user", content: question },
      ],
      max_completion_tokens: maxTokens,
      reasoning_effort: effort,
      response_format: { type: "json_schema", json_schema: { name: "judgment", strict: true, schema } },
    },
  }),

  reply: z
    .object({
      choices: z.tuple([choice], z.unknown()),
      usage: chatUsage.catch(NO_TOKENS),
    })
    .transform(({ choices: [first], usage }) => ({
      text: first.message.content ?? "",
      ending: endingOf(first),
      ...usage,
    })),
};
