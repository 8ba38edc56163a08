import type { Feature } from "../../http/feature.ts";
import { rejectAgain } from "./after-restore.ts";
import { resolvePins } from "./answer.ts";
import { judgeMcpCall, reportMcpResult } from "./calls.ts";
import { checkMcpDefinitions } from "./definitions.ts";
import { forgetPins, getPin, listPins, listWaitingPins } from "./pins.ts";
import { forgetPinText } from "./retention.ts";

export const mcpProxy: Feature = {
  name: "MCP proxy",
  routes: [
    checkMcpDefinitions,
    judgeMcpCall,
    reportMcpResult,
    listPins,
    getPin,
    listWaitingPins,
    resolvePins,
    forgetPins,
  ],
  forget: forgetPinText,
  onUndone: rejectAgain,
};
