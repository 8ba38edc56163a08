import { MAX_OPEN_SESSIONS } from "../../src/decide/admission.ts";
import { MAX_FACTS, MAX_FACTS_BYTES } from "../../src/engine/facts/want.ts";
import { MAX_ITEMS, MAX_TOKENS } from "../../src/engine/limits.ts";
import { MAX_GRANTS } from "../../src/engine/session/grants.ts";
import { MAX_MEMBERS } from "../../src/features/accounts/members/routes.ts";
import { MAX_REMEMBERED } from "../../src/features/approvals/remember.ts";
import { MAX_SCHEDULES } from "../../src/features/assurance/scans/schedules.ts";
import { MAX_PASSAGES } from "../../src/features/gateway/guard/recall.ts";
import { MAX_WIRE_VALUES } from "../../src/features/gateway/wire/json.ts";
import * as reply from "../../src/features/gateway/wire/reply-limits.ts";
import { MAX_REQUEST_BYTES } from "../../src/features/gateway/wire/request-body.ts";
import { MAX_PLAYBOOKS } from "../../src/features/incidents/playbooks/routes.ts";
import { MAX_DEFINITIONS } from "../../src/features/mcp-proxy/definitions.ts";
import { MAX_PINNED_CHARACTERS, MAX_PINS } from "../../src/features/mcp-proxy/pinning.ts";
import { MAX_OBJECTIVES } from "../../src/features/monitor/sla/routes.ts";
import { MAX_CONTRACTS } from "../../src/features/policies/contracts/routes.ts";
import { MAX_POLICIES } from "../../src/features/policies/schemas.ts";
import { MAX_WEBHOOKS } from "../../src/features/webhooks/routes/webhooks.ts";
import { MAX_BODY_BYTES } from "../../src/http/body.ts";
import { MAX_JSON_VALUES } from "../../src/json/shape.ts";
import { MAX_JSON_DEPTH } from "../../src/json/strict.ts";
import { figure, section, table } from "./markdown.ts";

export function renderSizes(): string[] {
  return [
    renderGroup("An account", "These hold on every plan.", {
      Members: MAX_MEMBERS,
      Policies: MAX_POLICIES,
      Contracts: MAX_CONTRACTS,
      "Remembered answers": MAX_REMEMBERED,
      "Open sessions": MAX_OPEN_SESSIONS,
      Webhooks: MAX_WEBHOOKS,
      SLAs: MAX_OBJECTIVES,
      Playbooks: MAX_PLAYBOOKS,
      "Scan schedules": MAX_SCHEDULES,
      "Pinned MCP definitions": MAX_PINS,
      "Characters in all pinned definitions": MAX_PINNED_CHARACTERS,
    }),
    renderGroup("A request", "A request past one of these is refused.", {
      "Bytes of the body": MAX_BODY_BYTES,
      "JSON values": MAX_JSON_VALUES,
      "Levels of nesting": MAX_JSON_DEPTH,
      "Definitions of an MCP server": MAX_DEFINITIONS,
      "Grants of a session or a contract": MAX_GRANTS,
    }),
    renderGroup("Facts", "The [facts](../facts.md) for one action. Any further ones stay unknown.", {
      Facts: MAX_FACTS,
      "Bytes of all of them": MAX_FACTS_BYTES,
    }),
    renderGroup(
      "What the engine reads",
      "An input past one of these is never allowed, whatever the policies say.",
      {
        "Words and symbols of a command or a query": MAX_TOKENS,
        "Statements of SQL, fields of a form, or sentences of a plan": MAX_ITEMS,
      },
    ),
    renderGroup(
      "The gateway",
      "A request past one of these is refused, and a provider's reply is cut off with `UPSTREAM_ERROR`.",
      {
        "Bytes of a request": MAX_REQUEST_BYTES,
        "Messages and tool results in a request": MAX_PASSAGES,
        "JSON values in a request, a reply or an event": MAX_WIRE_VALUES,
        "Tool calls in a reply": reply.MAX_TOOL_CALLS,
        "Characters of arguments in all of those calls": reply.MAX_ARGUMENTS_LENGTH,
        "Choices in a reply": reply.MAX_CHOICES,
        "Items in a reply": reply.MAX_ITEMS,
        "Characters of a reply or an event": reply.MAX_REPLY_LENGTH,
        "Characters of a stream": reply.MAX_STREAM_LENGTH,
      },
    ),
  ];
}

function renderGroup(heading: string, note: string, limits: Readonly<Record<string, number>>): string {
  const rows = Object.entries(limits).map(([what, limit]) => [what, figure(limit)]);
  return section(heading, note, table(["What", "At most"], rows));
}
