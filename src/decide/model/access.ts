import * as z from "zod";
import { ModelFailure } from "./failure.ts";

const word = z.string().catch("");
const errorBody = z.object({ error: z.object({ type: word, code: word, message: word }) });
// Google's OpenAI-compatible endpoint wraps its errors in a list.
const errorReply = z.union([errorBody, z.tuple([errorBody]).transform(([first]) => first)]);

/** Set if the provider does not serve the place that the call came from. No key changes that. */
export function regionFailure(status: number, body: unknown): ModelFailure | undefined {
  const error = errorReply.safeParse(body).data?.error;
  if (!error) return undefined;
  const isOpenAis = status === 403 && error.code === "unsupported_country_region_territory";
  // Anthropic's type for a key that lacks a right is `permission_error`.
  const isAnthropics =
    status === 403 && error.type === "forbidden" && error.message === "Request not allowed";
  const isGoogles = status === 400 && error.message.startsWith("User location is not supported");
  if (!isOpenAis && !isAnthropics && !isGoogles) return undefined;
  return new ModelFailure(`is not offered in the region that this service called from (HTTP ${status})`);
}

/** For any other 403. Moderation and firewalls also answer so, and an input can provoke those. */
export function accessFailure(body: unknown): ModelFailure {
  const what = errorReply.safeParse(body).success
    ? "does not permit this request with this key"
    : "is behind a firewall or proxy that refused the request";
  return new ModelFailure(`${what} (HTTP 403)`, "input");
}
