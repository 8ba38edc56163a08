import type { Account } from "../../../../db/schema/accounts.ts";
import type { ScannedRules } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { controlsOf } from "../../../../decide/controls.ts";
import { isSameAgent } from "../../../../engine/index.ts";

/** The settings that a scan tests. They leave out the kill switch and remembered answers. */
export async function scannedRulesOf(
  services: Services,
  account: Account,
  agentId: string | undefined,
): Promise<{ rules: ScannedRules; rulesHash: string }> {
  const { policies, contracts, rulesHash } = await controlsOf(services, account);
  const rules = {
    tolerance: account.riskTolerance,
    productionNames: account.productionNames,
    policies: policies.filter(({ mode }) => mode === "enforce"),
    contracts: contracts.filter((contract) => isSameAgent(contract.agentId, agentId)),
  };
  return { rules, rulesHash };
}
