import * as z from "zod";
import { timestamp } from "../../platform/schemas.ts";

export const noticeSchema = z.object({
  kind: z.enum([
    "kill_switch",
    "quota_spent",
    "overage_cap_reached",
    "rate_limited",
    "payment_failed",
    "storage_spent",
    "receiver_failing",
    "collector_failing",
    "sending_stopped",
  ]),
  stopsAgents: z.boolean().describe("Whether agents' requests are being refused or denied because of it."),
  title: z.string(),
  cause: z.string(),
  until: timestamp.nullable().describe("When it ends by itself. `null` if it lasts until it is mended."),
  webhookIds: z.array(z.string()).optional().describe("The webhooks that are failing, if it is about them."),
  remedy: z.string().describe("What an owner can do."),
  consolePath: z.string().describe("The console's page for that."),
});

export type Notice = z.output<typeof noticeSchema>;

export const formatCount = (count: number): string => count.toLocaleString("en");

const MOST_NAMED = 3;

/** Such as "a, b, c, and 4 more". */
export function listSome(names: readonly string[]): string {
  const rest = names.length > MOST_NAMED ? [`${formatCount(names.length - MOST_NAMED)} more`] : [];
  return new Intl.ListFormat("en").format([...names.slice(0, MOST_NAMED), ...rest]);
}
