import { readJsonBody } from "../../../http/body.ts";
import type { CallerContext } from "../../../http/context.ts";
import { validate } from "../../../http/validate.ts";
import { type HookEvent, hookEvent } from "./event.ts";
import type { Host } from "./hosts.ts";
import { SKIMMED_BYTES, showsOutsideText, skimEvent } from "./reports.ts";
import { type Run, runOf } from "./run.ts";

/** The request's event. One that is too large or malformed is refused, but its session learns of the gap. */
export async function readEvent(context: CallerContext, host: Host): Promise<HookEvent> {
  const { request } = context;
  // The handler runs again if the cached key turns out to be stale.
  const copy = request.bodyUsed ? null : request.clone().body;
  let sent: unknown;
  try {
    sent = await readJsonBody(request);
    return validate(hookEvent, sent);
  } catch (refusal) {
    const run = runThatMissed(context, host, sent ?? (await skim(copy)));
    await run?.open();
    await run?.noteMissed();
    throw refusal;
  }
}

/** For an event that the rate limit refuses. It starts no session, and reads no more than it must. */
export async function noteLimited(context: CallerContext, host: Host): Promise<void> {
  await runThatMissed(context, host, await skim(context.request.clone().body))?.noteMissed();
}

function runThatMissed(context: CallerContext, host: Host, event: unknown): Run | undefined {
  return showsOutsideText(event) ? runOf(context, host, event) : undefined;
}

async function skim(body: ReadableStream<Uint8Array> | null): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling a copy waits for the original, which may never be read.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    chunks.push(chunk);
    size += chunk.byteLength;
    if (size >= SKIMMED_BYTES) break;
  }
  return skimEvent(Buffer.concat(chunks));
}
