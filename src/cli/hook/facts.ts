// Loaded only when the service wants facts about a call.
import type { Want } from "../../engine/facts/want.ts";
import { Gathering } from "../../facts/gathering.ts";
import { surroundingsOf } from "../../facts/surroundings.ts";
import { conversationIdOf, FACTS_MEMBER, folderOf } from "../../hosts/events.ts";
import { baselineOf } from "./baseline.ts";
import type { Link } from "./link.ts";
import { askService, MAX_BODY_BYTES, type OutgoingEvent, type ServiceAnswer } from "./service.ts";
import { spanBeforeTurns, turnsOf } from "./turns.ts";

/** Looks for what the service wants and asks again, until it gives a verdict. */
export async function askWithFacts(
  link: Link,
  outgoing: OutgoingEvent,
  event: unknown,
  wanted: readonly Want[],
): Promise<ServiceAnswer> {
  const { host, body } = outgoing;
  const { tool_input: call = Object(event).command } = Object(event);
  const conversationId = conversationIdOf(host, event);
  const run = conversationId !== undefined && {
    turns: turnsOf(host, conversationId),
    beforeTurns: spanBeforeTurns(host, conversationId),
    baseline: baselineOf(host, conversationId),
  };
  const gathering = new Gathering(
    { ...surroundingsOf(call, folderOf(event)), ...run },
    MAX_BODY_BYTES - body.length,
  );

  for (let wants = wanted; ; ) {
    await gathering.gather(wants);
    const { facts, canLook } = gathering;
    const reply = await askService(link, { ...outgoing, canLook, body: withMember(body, facts) });
    if (!reply.wants) return reply;
    wants = reply.wants;
  }
}

/** The host's own bytes stay as they are, so that the service judges exactly what the host sent. */
function withMember(event: Buffer, facts: unknown): Buffer {
  const member = `,"${FACTS_MEMBER}":${JSON.stringify(facts)}}`;
  return Buffer.concat([event.subarray(0, event.lastIndexOf("}")), Buffer.from(member)]);
}
