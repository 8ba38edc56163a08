import type { Account } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { engagedSwitches } from "../policies/index.ts";
import { listSome, type Notice } from "./notice.ts";

export async function killSwitchNotices(services: Services, account: Account): Promise<Notice[]> {
  const switches = await engagedSwitches(services, account.id);
  if (switches.length === 0) return [];
  const isWhole = switches.some(({ agentId }) => agentId === null);
  const stopped = isWhole ? "this account" : listSome(switches.map(({ agentId }) => `“${agentId}”`));
  return [
    {
      kind: "kill_switch",
      stopsAgents: true,
      title: "The kill switch is engaged",
      cause: `It denies every action of ${stopped} until it is released.`,
      until: null,
      remedy: "Review the kill switch",
      consolePath: "/console/kill-switch",
    },
  ];
}
