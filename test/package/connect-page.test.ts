import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { AGENT_ID, newUser, typeErrors, URL } from "./support/user.ts";

test("the TypeScript on the Connect page guards a function", async () => {
  vi.stubGlobal("location", { origin: URL });
  const { waysFor } = await import("../../src/console/views/start/ways.ts");
  vi.unstubAllGlobals();

  const user = await newUser();
  const program = `const runQuery = (query: string) => console.log(query);
    ${waysFor(AGENT_ID).sdk[0].code}
    await safeQuery("SELECT 1");
    await safeQuery("DROP TABLE users").catch((error) => console.log(error.reason));`;
  writeFileSync(join(user.folder, "connect.ts"), program);
  expect(await typeErrors(user, ["connect.ts"])).toBe("");
  const { stdout } = await user.run("node", ["connect.ts"], { env: { GATEHOUSE_KEY: user.agentKey } });
  expect(stdout).toBe("SELECT 1\ndenied\n");
});
