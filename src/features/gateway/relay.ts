import { waitUntil } from "cloudflare:workers";
import { toApiError } from "../../http/error-response.ts";
import { openAiBody } from "./errors.ts";
import { EventStream } from "./event-stream.ts";
import { authorizeToolCalls } from "./guard.ts";
import { HeldEnding } from "./held-ending.ts";
import type { ProviderCall } from "./provider-call.ts";
import { type Completion, END_OF_STREAM, toChunk, toCompletion } from "./replies.ts";
import type { ChatContext } from "./request.ts";

export async function relayWhole(context: ChatContext, call: ProviderCall): Promise<Completion> {
  const completion = await call.read(await call.send(), async (values) => {
    const [body] = await Array.fromAsync(values);
    return toCompletion(body);
  });
  const messages = completion.choices.map(({ message }) => message);
  await authorizeToolCalls(context, messages);
  return completion;
}

export async function relayStream(context: ChatContext, call: ProviderCall): Promise<Response> {
  const response = await call.send();
  const client = new EventStream(() => call.hangUp());
  waitUntil(pump(context, call, response, client));
  return new Response(client.body, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
    },
  });
}

async function pump(
  context: ChatContext,
  call: ProviderCall,
  response: Response,
  client: EventStream,
): Promise<void> {
  const ending = new HeldEnding();
  try {
    const messages = await call.read(response, async (values) => {
      for await (const value of values) {
        const passing = ending.filter(toChunk(value));
        if (passing) await client.send(passing);
      }
      return ending.messages();
    });
    await authorizeToolCalls(context, messages);
    for (const chunk of ending.release(context.body.stream_options?.include_usage ?? false)) {
      await client.send(chunk);
    }
    await client.send(END_OF_STREAM);
  } catch (thrown) {
    await client.send(openAiBody(toApiError(thrown, context.requestId), context.requestId));
  }
  await client.close();
}
