import { type Finding, problem } from "./finding.ts";
import type { Host, Machine, SettingsFiles } from "./host.ts";

const CALL = "tool.execute.before";
const PROMPT = "chat.message";
const RESULT = "tool.execute.after";
const ATTACHMENT = "attached_content";

/** OpenCode has no command hooks. This plugin turns its callbacks into events for `gatehouse hook`. */
const PLUGIN = `
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export const Gatehouse = async ({ client, directory }) => {
  const conversations = new Map();
  const running = new Set();
  let failuresReported;

  const show = (message) =>
    client.tui.showToast({ body: { message, variant: "warning", duration: 20000 } }).catch(() => {});

  // A sub-agent has a session of its own, and must not start with a clean memory.
  async function conversationOf(id) {
    if (!conversations.has(id)) {
      const { data } = await client.session.get({ path: { id }, throwOnError: true });
      conversations.set(id, data.parentID ? await conversationOf(data.parentID) : id);
    }
    return conversations.get(id);
  }

  async function send(name, sessionID, members) {
    const conversation = await conversationOf(sessionID);
    const event = {
      hook_event_name: name,
      session_id: conversation,
      agent_id: conversation === sessionID ? undefined : sessionID,
      cwd: directory,
      ...members,
    };
    const { command, timeout } = HOOKS[name];
    const hook = spawn(command, { shell: true, stdio: ["pipe", "pipe", "ignore"], timeout: timeout * 1000 });
    const ended = new Promise((resolve) => hook.on("close", resolve).on("error", resolve));
    hook.stdin.on("error", () => {}).end(JSON.stringify(event));
    let answer;
    for await (const line of createInterface({ input: hook.stdout })) {
      answer = JSON.parse(line);
      if (answer.systemMessage) show(answer.systemMessage);
    }
    if ((await ended) !== 0 || !answer) throw new Error("Its hook failed. Ask the user to run gatehouse doctor.");
    return answer;
  }

  const report = (...event) =>
    send(...event).catch((fault) => void show("Gatehouse could not take note of this. " + fault.message));

  return {
    // Throwing stops the call, and the model reads the message.
    async "${CALL}"({ tool, sessionID, callID }, { args }) {
      await failuresReported;
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const { decision, reason } = await send("${CALL}", sessionID, call).catch((fault) => {
        throw new Error("Gatehouse could not judge this call, so it is denied. " + fault.message);
      });
      if (decision === "deny") throw new Error(reason);
      running.add(sessionID + callID);
    },

    // An MCP tool's result is its content. A built-in tool's is its output, beside what only the screen shows.
    async "${RESULT}"({ tool, sessionID, callID, args }, result) {
      running.delete(sessionID + callID);
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const answer = await report("${RESULT}", sessionID, { ...call, tool_response: result?.output ?? result });
      const text = answer?.additionalContext;
      if (!text) return;
      if (typeof result.output === "string") result.output += "\\n\\n" + text;
      else result.content?.push({ type: "text", text });
    },

    // OpenCode adds the text of attached files, and notices of its own, as synthetic parts.
    async "${PROMPT}"({ sessionID }, { parts }) {
      const texts = parts.filter(({ type }) => type === "text");
      const typed = texts.filter(({ synthetic }) => !synthetic).map(({ text }) => text);
      const added = texts.filter(({ synthetic }) => synthetic).map(({ text }) => text);
      const attached = added.map((text) => "<${ATTACHMENT}>" + text + "</${ATTACHMENT}>");
      const answer = await report("${PROMPT}", sessionID, { prompt: [...typed, ...attached].join("\\n") });
      const last = texts.findLast(({ synthetic }) => synthetic);
      if (last && answer?.additionalContext) last.text += "\\n\\n" + answer.additionalContext;
    },

    // A tool that fails has no callback, and the model reads its error. OpenCode does not wait for this one.
    async event({ event }) {
      const { sessionID, callID, tool, state } = event.properties?.part ?? {};
      if (state?.status !== "error" || !running.delete(sessionID + callID)) return;
      const reported = report("${RESULT}", sessionID, { tool_name: tool, error: state.error });
      failuresReported = Promise.all([failuresReported, reported]);
    },
  };
};
`;

/** What OpenCode runs or obeys, in each of its folders. */
const SETTINGS = [
  ...["plugin", "plugins", "tool", "tools"],
  ...["opencode.json", "opencode.jsonc", "config.json", "package.json", "node_modules"],
];

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  program: "opencode",
  package: "opencode-ai",
  events: {
    names: { call: [CALL], prompt: [PROMPT], result: [RESULT] },
    conversation: ["session_id"],
    result: ["tool_response", "error"],
  },
  tools: { shell: ["bash"], editing: ["write", "edit", "apply_patch"] },
  answers: {
    pass: () => ({}),
    deny: (reason) => ({ decision: "deny", reason }),
    warn: (systemMessage) => ({ systemMessage }),
    inform: (additionalContext) => ({ additionalContext }),
    progress: (systemMessage) => ({ systemMessage }),
  },
  pasted: { attachments: [ATTACHMENT] },
  settings: {
    projectFile: ".opencode/plugins/gatehouse.js",
    userFile: ({ env, home }) => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode/plugins/gatehouse.js`,
    plugin: PLUGIN,
    entries: ({ command, timeout }, report) => ({
      [CALL]: { command, timeout },
      [PROMPT]: report,
      [RESULT]: report,
    }),
  },
  protected: {
    folders: { ".opencode": SETTINGS, ".config/opencode": SETTINGS },
    paths: ["opencode.json", "opencode.jsonc", "/etc/opencode"],
    credentials: ["opencode/auth.json"],
    variables: [
      "XDG_CONFIG_HOME",
      "OPENCODE_PURE",
      "OPENCODE_CONFIG",
      "OPENCODE_CONFIG_DIR",
      "OPENCODE_CONFIG_CONTENT",
      "OPENCODE_DISABLE_PROJECT_CONFIG",
    ],
    options: ["--pure", "--auto", "--attach"],
  },
  examine,
};

function examine({ env }: Machine, { installed, user }: SettingsFiles): Finding[] {
  const switches = ["OPENCODE_PURE", ...(installed === user ? [] : ["OPENCODE_DISABLE_PROJECT_CONFIG"])];
  return switches
    .filter((name) => /^(?:1|true)$/i.test(env[name] ?? ""))
    .map((name) => problem("enabled", `${name} keeps OpenCode from loading the plugin.`, "Unset it."));
}
