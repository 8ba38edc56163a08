import type { VNode } from "preact";
import { useNotices } from "../../../data/notices.ts";
import { Badge, Status } from "../../../ui/badge.tsx";
import type { Webhook } from "./fields.tsx";

export function WebhookStatus({ id, active }: Pick<Webhook, "id" | "active">): VNode {
  const isFailing = useNotices()?.notices.some(({ webhookIds }) => webhookIds?.includes(id));
  if (active && isFailing) return <Badge tone="bad">Failing</Badge>;
  return <Status value={active ? "active" : "paused"} />;
}
