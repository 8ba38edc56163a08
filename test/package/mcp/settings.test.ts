import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { newUser, URL } from "../support/user.ts";
import { connect, referenceServer, textsOf } from "./support.ts";

async function onConnectPage() {
  vi.stubGlobal("location", { origin: URL });
  const { waysFor } = await import("../../../src/console/views/start/ways.ts");
  vi.unstubAllGlobals();
  return waysFor("any").mcp[0].code;
}

const inPage = (path) => () =>
  /^```json\n(\{ "mcpServers": \{ "files".*?)^```/ms.exec(readFileSync(path, "utf8"))[1];

test.each([
  ["the Connect page", onConnectPage],
  ["the docs", inPage("docs/mcp.md")],
])("the settings in %s guard a server", async (_place, read) => {
  const user = await newUser();
  const filled = (await read()).replace("YOUR_KEY", user.agentKey).replace("http://127.0.0.1:8787", URL);
  const { command, args, env } = JSON.parse(filled).mcpServers.files;
  expect([command, args[0]]).toEqual(["gatehouse", "mcp"]);
  // The installed server stands in for the one that npx would download.
  const npx = args.indexOf("npx");
  const installed = args.toSpliced(npx, 3, "node", referenceServer(args[npx + 2].split("/")[1]));
  const client = await connect({ folder: user.folder, agentKey: "" }, installed.slice(1), { env });

  const path = join(user.folder, "notes.txt");
  writeFileSync(path, "Buy milk.");
  expect(textsOf(await client.callTool({ name: "read_text_file", arguments: { path } }))).toEqual([
    "Buy milk.",
  ]);
  expect((await user.owner.listLogs({ kind: "decision" })).entries).toHaveLength(1);
});
