import { tryParseJson } from "../../proof/encoding.ts";
import { ModelFailure } from "./failure.ts";
import type { Model } from "./model.ts";

export interface ProviderRequest {
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** JSON, as a value or as its bytes. Without it the request is a GET. */
  readonly body?: object | Uint8Array | undefined;
}

/** Redirects are not followed: they would take the key and the input elsewhere. */
export async function post(model: Model, request: ProviderRequest, signal: AbortSignal): Promise<Response> {
  const headers = new Headers({ "content-type": "application/json", ...request.headers });
  if (model.key !== undefined) headers.set("authorization", `Bearer ${model.key}`);
  const body = request.body instanceof Uint8Array ? request.body : JSON.stringify(request.body);
  try {
    return await (model.fetch ?? fetch)(model.url + request.path, {
      method: body === undefined ? "GET" : "POST",
      headers,
      body: body ?? null,
      signal,
      redirect: "manual",
    });
  } catch {
    throw new ModelFailure(signal.aborted ? "did not answer in time" : "could not be reached");
  }
}

/** The body's JSON value, or undefined if it is not JSON. */
export async function readJson(response: Response, maxLength: number, signal: AbortSignal): Promise<unknown> {
  return tryParseJson(await readText(response, maxLength, signal));
}

export async function readText(response: Response, maxLength: number, signal: AbortSignal): Promise<string> {
  let text = "";
  try {
    for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += piece;
      if (text.length > maxLength) break;
    }
  } catch {
    throw new ModelFailure(signal.aborted ? "did not answer in time" : "broke off its reply");
  }
  if (text.length > maxLength)
    throw new ModelFailure(`sent a reply of more than ${maxLength} characters`, "input");
  return text;
}
