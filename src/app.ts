import { accounts } from "./features/accounts/index.ts";
import { adapters } from "./features/adapters/index.ts";
import { approvals, feedback } from "./features/approvals/index.ts";
import { assurance } from "./features/assurance/index.ts";
import { billing } from "./features/billing/index.ts";
import { webConsole } from "./features/console/index.ts";
import { decisions } from "./features/decisions/index.ts";
import { evidence, logs } from "./features/evidence/index.ts";
import { gateway } from "./features/gateway/index.ts";
import { incidents } from "./features/incidents/index.ts";
import { mcpProxy } from "./features/mcp-proxy/index.ts";
import { monitor } from "./features/monitor/index.ts";
import { notices } from "./features/notices/index.ts";
import { killSwitch, policies } from "./features/policies/index.ts";
import { recovery } from "./features/recovery/index.ts";
import { referenceOf } from "./features/reference/index.ts";
import { sessions } from "./features/sessions/index.ts";
import { status } from "./features/status/index.ts";
import { telemetry } from "./features/telemetry/index.ts";
import { webhooks } from "./features/webhooks/index.ts";
import type { Feature } from "./http/feature.ts";
import { createRouter } from "./http/router.ts";

/** In the order of the API reference. */
export const FEATURES: readonly Feature[] = [
  decisions,
  approvals,
  sessions,
  policies,
  feedback,
  killSwitch,
  gateway,
  adapters,
  mcpProxy,
  logs,
  evidence,
  webhooks,
  telemetry,
  monitor,
  incidents,
  assurance,
  accounts,
  billing,
  notices,
  status,
  recovery,
  referenceOf(() => FEATURES),
  webConsole,
];

export const app = createRouter(FEATURES);
