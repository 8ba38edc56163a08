import { HOST_NAMES } from "../../../hosts/index.ts";

const { origin } = location;
const ANY_HOST = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(HOST_NAMES);
const GUARDED =
  "A guarded function asks, waits for a person where it must, claims the approval, and only then runs.";

export type Way = "http" | "sdk" | "python" | "hooks" | "mcp" | "gateway";

export interface Example {
  readonly code: string;
  readonly remark: string;
}

/** Lines are short, so that they fit beside the page's other column. */
export function waysFor(agentId: string): Record<Way, readonly Example[]> {
  // A string in JSON, JavaScript and Python alike, which cannot end the shell's single quotes.
  const agent = JSON.stringify(agentId).replaceAll("'", "\\u0027");
  return {
    http: [askingOverHttp(agent), CLAIMING_OVER_HTTP],
    sdk: [inTypeScript(agent)],
    python: [inPython(agent)],
    hooks: [WITH_HOOKS],
    mcp: [WITH_MCP],
    gateway: [throughGateway(agent)],
  };
}

const SHOWN_ACTION = `"action": {
      "type": "sql",
      "query": "DELETE FROM orders"
    }`;

function askingOverHttp(agent: string): Example {
  return {
    code: `curl ${origin}/api/authorize \\
  -H "x-api-key: $GATEHOUSE_KEY" \\
  -d '{
    "agentId": ${agent},
    ${SHOWN_ACTION}
  }'`,
    remark:
      "Act only if the answer's “allowed” is true. A review, like this one, comes with an “approval.id”. Once a person has approved it under Approvals, claim it before “approval.expiresAt”, with the same key and action:",
  };
}

const CLAIMING_OVER_HTTP: Example = {
  code: `curl ${origin}/api/authorize/approval/claim \\
  -H "x-api-key: $GATEHOUSE_KEY" \\
  -d '{
    "approvalId": "APPROVAL_ID",
    ${SHOWN_ACTION}
  }'`,
  remark:
    "A claim succeeds once. Any other gets 409, with the reason. To have each step judged by the user's goal, start a session with POST /api/authorize/session/start.",
};

function inTypeScript(agent: string): Example {
  return {
    code: `import { createClient } from "gatehouse-client";

const gatehouse = createClient({
  baseUrl: "${origin}",
  apiKey: process.env.GATEHOUSE_KEY,
});

const safeQuery = gatehouse.guard(runQuery, {
  agentId: ${agent},
  action: (query) => ({ type: "sql", query }),
});`,
    remark: `${GUARDED} Under “gatehouse.session”, each call is also judged by the user's goal. In a clone, “npm run pack:small” builds the package.`,
  };
}

function inPython(agent: string): Example {
  return {
    code: `from gatehouse import Gatehouse

# It reads GATEHOUSE_KEY.
gatehouse = Gatehouse("${origin}")

def sql(query: str):
    return {"type": "sql", "query": query}

@gatehouse.guard(
    action=sql, agent_id=${agent}
)
def run_query(query: str) -> None:
    print("Running", query)

run_query("SELECT count(*) FROM orders")`,
    remark: `${GUARDED} Under “gatehouse.session”, each call is also judged by the user's goal. In a clone, “pip install ./sdk/python” installs the package.`,
  };
}

const WITH_HOOKS: Example = {
  code: `GATEHOUSE_URL=${origin} \\
GATEHOUSE_KEY=YOUR_KEY \\
gatehouse init claude-code`,
  remark: `Run it once for ${ANY_HOST}, to guard it in every folder. Each conversation is a session by itself. Given an owner's key, it makes the agent's itself. On Free, your one key becomes the agent's.`,
};

const WITH_MCP: Example = {
  code: `{ "mcpServers": { "files": {
  "command": "gatehouse",
  "args": [
    "mcp", "--name", "files", "--", "npx", "-y",
    "@modelcontextprotocol/server-filesystem",
    "."
  ],
  "env": {
    "GATEHOUSE_URL": "${origin}",
    "GATEHOUSE_KEY": "YOUR_KEY"
  }
} } }`,
  remark:
    "In any MCP client's settings. The server's own command comes after “--”. The agent is named by the key that is bound to it.",
};

function throughGateway(agent: string): Example {
  return {
    code: `import OpenAI from "openai";

const openai = new OpenAI({
  baseURL: "${origin}/api/gateway",
  apiKey: process.env.GATEHOUSE_KEY,
  defaultHeaders: {
    "x-agent-id": ${agent},
    "x-model-key": process.env.OPENAI_API_KEY,
  },
});

await openai.responses.create({
  model: "gpt-5.5",
  input: "Tidy up.",
});`,
    remark:
      "It screens what the model reads and judges its tool calls. Anthropic's client takes the same options.",
  };
}
