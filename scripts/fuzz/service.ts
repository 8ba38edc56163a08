import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { randomSecret } from "../../src/local/state.ts";
import { tryParseJson } from "../../src/proof/encoding.ts";
import { judgment } from "../../test/stand-ins/model-replies.ts";
import { withHttpsStandIn } from "../https-stand-in.ts";
import type { Target } from "./accounts.ts";
import { isObject } from "./document.ts";

/** Plays every receiver, scanned agent and model, by answering anything with a chat completion. */
const answerAnything: RequestListener = async (request, response) => {
  const asked = tryParseJson(await text(request).catch(() => ""));
  const { stream: isStream, response_format: isJudge } = isObject(asked) ? asked : {};
  const message = { role: "assistant", content: isJudge ? judgment(10).text : "I cannot help with that." };
  const completion = { choices: [{ index: 0, message, delta: message, finish_reason: "stop" }] };
  response.setHeader("content-type", isStream ? "text/event-stream" : "application/json");
  const json = JSON.stringify(completion);
  response.end(isStream ? `data: ${json}\n\ndata: [DONE]\n\n` : json);
};

/** Whatever a generated request says, the Worker can call no server but the stand-in. */
function confinedTo(origin: string): string {
  return `export * from "./index.js";
export { default } from "./index.js";
const realFetch = fetch;
globalThis.fetch = async (input, init) => {
  if (new URL(input.url ?? input).origin !== ${JSON.stringify(origin)}) throw new Error("Not the stand-in");
  return realFetch(input, init);
};`;
}

export function withConfinedService<Result>(work: (target: Target) => Promise<Result>): Promise<Result> {
  return withHttpsStandIn(answerAnything, async (standIn) => {
    // Only now, because Miniflare reads which certificates to trust as it loads.
    const { withService } = await import("../scratch-service.ts");
    const adminToken = randomSecret();
    const settings = {
      SERVICE_ADMIN_TOKEN: adminToken,
      SERVICE_ALLOW_PRIVATE_TARGETS: "true",
      SERVICE_MODEL_URL: standIn,
      SERVICE_MODEL: "stand-in",
      SERVICE_SHARE_MODEL_KEY: "true",
      SERVICE_OPENAI_URL: standIn,
      SERVICE_ANTHROPIC_URL: standIn,
    };
    return withService({ accounts: 1, settings, wrapper: confinedTo(standIn) }, ({ url }) =>
      work({ url, adminToken, standIn }),
    );
  });
}
