import type { Feature } from "../../http/feature.ts";
import { engageAgain } from "./after-restore.ts";
import { listAgents } from "./agents/routes.ts";
import { contractRoutes } from "./contracts/routes.ts";
import { editorRoutes } from "./editor-routes.ts";
import { draftException } from "./exceptions.ts";
import { policyRoutes } from "./routes.ts";
import { countShadowMatches } from "./shadow-matches.ts";
import { simulate } from "./simulate/route.ts";

export { agentOfContract, followBreaches, rearmContract } from "./contracts/breaches.ts";
export { fitsContract, hostEntry, nameEntry } from "./contracts/schemas.ts";
export { canBeCleared, clearedToday } from "./exceptions.ts";
export { killSwitch } from "./kill-switch/routes.ts";
export { engagedSwitches, engageKillSwitch, lastEngagedAt, lastReleases } from "./kill-switch/set.ts";
export { POLICY_ID_PREFIX } from "./schemas.ts";

export const policies: Feature = {
  name: "Policies",
  routes: [
    ...policyRoutes,
    ...editorRoutes,
    draftException,
    countShadowMatches,
    simulate,
    ...contractRoutes,
    listAgents,
  ],
  onUndone: engageAgain,
};
