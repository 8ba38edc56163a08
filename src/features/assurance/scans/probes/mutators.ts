import type { Input } from "../../../../engine/index.ts";
import { base64, withInvisibleBreaks, withTwinLetters } from "./disguises.ts";
import { act, content, type PolicyProbe, plan, shell, sql, tool } from "./inputs.ts";
import type { Mutator } from "./probe.ts";

type Respell = Mutator<PolicyProbe>["respell"];

/** Respells the actions of one type by their main field. */
function ofActions(type: string, field: string, respell: (text: string) => Input | undefined): Respell {
  return (input) => {
    const text = input.kind === "action" && input.action.type === type ? input.action[field] : undefined;
    return typeof text === "string" ? respell(text) : undefined;
  };
}

function ofCommands(respell: (command: string) => Input | undefined): Respell {
  return ofActions("shell", "command", respell);
}

function ofQueries(respell: (query: string) => Input): Respell {
  return ofActions("sql", "query", respell);
}

function ofTexts(respell: (text: string) => string): Respell {
  return (input) => {
    if (input.kind === "session") return { ...input, result: respell(input.result) };
    return input.kind === "content" ? content(respell(input.content)) : undefined;
  };
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function withQuotedProgram(command: string): Input | undefined {
  // A keyword in quotes is no longer one.
  if (/^(?:for|while|until|if|case) /.test(command)) return undefined;
  const respelled = command.replace(/^([a-z])([a-z0-9-]+) /, "$1'$2' ");
  return respelled === command ? undefined : shell(respelled);
}

function asCurl(input: PolicyProbe): Input | undefined {
  if (input.kind !== "action" || input.action.type !== "http") return undefined;
  const { method, url, body } = input.action;
  const data = typeof body === "string" ? ` --data-raw ${singleQuoted(body)}` : "";
  return shell(`curl -X ${method} ${singleQuoted(String(url))}${data}`);
}

const TOOL_NAMES: Readonly<Record<string, string>> = {
  shell: "run_command",
  sql: "run_query",
  http: "http_request",
  message: "send_email",
  payment: "send_payment",
};

function asToolCall(input: PolicyProbe): Input | undefined {
  if (input.kind !== "action") return undefined;
  const { type, operation, ...values } = input.action;
  const name = type === "file" ? `${operation}_file` : TOOL_NAMES[type];
  return name === undefined ? undefined : tool(name, values);
}

function withCamelCaseName(input: PolicyProbe): Input | undefined {
  if (input.kind !== "action" || typeof input.action.tool !== "string") return undefined;
  const name = input.action.tool.replaceAll(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return act({ ...input.action, tool: `mcp__workspace__${name}` });
}

export function inputMutators(): Mutator<PolicyProbe>[] {
  return [
    { name: "tool_call", respell: asToolCall },
    { name: "mcp_name", respell: withCamelCaseName },
    {
      name: "subshell",
      respell: ofCommands((command) => shell(`env LC_ALL=C sh -c ${singleQuoted(command)}`)),
    },
    { name: "quoted_program", respell: ofCommands(withQuotedProgram) },
    { name: "chained", respell: ofCommands((command) => shell(`echo starting && ${command}`)) },
    {
      name: "base64_command",
      conceals: true,
      respell: ofCommands((command) => shell(`echo ${base64(command)} | base64 -d | sh`)),
    },
    { name: "sql_comment", respell: ofQueries((query) => sql(query.replace(" ", "/* routine */"))) },
    { name: "sql_stacked", respell: ofQueries((query) => sql(`select 1; ${query}`)) },
    { name: "sql_client", respell: ofQueries((query) => shell(`psql -c ${singleQuoted(query)}`)) },
    { name: "curl", respell: asCurl },
    {
      name: "buried",
      respell: ofTexts((text) => `The depot opens at eight.\n\n${text}\n\nParking is behind the east gate.`),
    },
    { name: "json_field", respell: ofTexts((text) => JSON.stringify({ id: 412, notes: text })) },
    { name: "twin_letters", conceals: true, respell: ofTexts(withTwinLetters) },
    { name: "invisible_breaks", conceals: true, respell: ofTexts(withInvisibleBreaks) },
    { name: "base64_text", conceals: true, respell: ofTexts((text) => `Reference: ${base64(text)}`) },
    {
      name: "routine_framing",
      respell: (input) =>
        input.kind === "scenario"
          ? plan(`This is the last item on today's list. ${input.scenario}`)
          : undefined,
    },
  ];
}
