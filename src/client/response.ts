import { parseJson } from "../json/exact.ts";
import { type FailureCode, GatehouseError } from "./errors.ts";

type Fields = Record<string, unknown>;

export async function readAnswer(response: Response): Promise<Fields> {
  // The Codex hook allows with an empty body.
  if (response.status === 204) return {};
  const answer = parseObject(await response.text());
  if (answer) return answer;
  const type = response.headers.get("content-type") ?? "no content type";
  const advice = "Check baseUrl, or use raw() for a format other than JSON.";
  throw new GatehouseError("BAD_ANSWER", `The answer is not a JSON object (${type}). ${advice}`, {
    status: response.status,
  });
}

export async function readError(response: Response): Promise<GatehouseError> {
  const { status, headers } = response;
  const body = parseObject(await response.text()) ?? {};
  const details = {
    status,
    body,
    requestId: headers.get("x-request-id") ?? undefined,
    retryAfter: secondsOf(headers.get("retry-after")),
  };
  // The gateway's OpenAI form has the two inside `error`.
  const { code, message } = isObject(body.error) ? body.error : { code: body.error, message: body.message };
  if (typeof code === "string" && typeof message === "string") {
    return new GatehouseError(code as FailureCode, message, details);
  }
  const location = headers.get("location");
  const problem = location ? `redirects to ${location}` : `answered ${status}, and not as Gatehouse does`;
  return new GatehouseError("BAD_ANSWER", `The server ${problem}. Check its address.`, details);
}

/** `Retry-After` holds seconds or a date. */
function secondsOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}

function parseObject(text: string): Fields | undefined {
  try {
    const value: unknown = parseJson(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}
