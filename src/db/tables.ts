import { is } from "drizzle-orm";
import { SQLiteTable } from "drizzle-orm/sqlite-core";
import * as accounts from "./schema/accounts.ts";
import * as assurance from "./schema/assurance.ts";
import * as billing from "./schema/billing.ts";
import * as controls from "./schema/controls.ts";
import * as cursors from "./schema/cursors.ts";
import * as events from "./schema/events.ts";
import * as evidence from "./schema/evidence.ts";
import * as history from "./schema/history.ts";
import * as incidents from "./schema/incidents.ts";
import * as mcpProxy from "./schema/mcp-proxy.ts";
import * as members from "./schema/members.ts";
import * as monitor from "./schema/monitor.ts";
import * as notices from "./schema/notices.ts";
import * as policies from "./schema/policies.ts";
import * as telemetry from "./schema/telemetry.ts";
import * as webhooks from "./schema/webhooks.ts";

const SCHEMAS: readonly object[] = [
  accounts,
  assurance,
  billing,
  controls,
  cursors,
  events,
  evidence,
  history,
  incidents,
  members,
  mcpProxy,
  monitor,
  notices,
  policies,
  telemetry,
  webhooks,
];

/** Every table. Deleting an account empties each one that has an `accountId` of that account's rows. */
export const TABLES: readonly SQLiteTable[] = SCHEMAS.flatMap((schema) =>
  Object.values(schema).filter((member) => is(member, SQLiteTable)),
);
