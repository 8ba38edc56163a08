import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newShell, newUser } from "./support/user.ts";

const ID = 1234567890123456789n;

test("a 64-bit id goes whole from the SDK to the approver's terminal and a verified export", async () => {
  const { agent, owner, gatehouse, folder } = await newUser();
  const shown = [];
  const deleteUser = agent.guard(({ id }) => id, {
    name: "delete_user",
    async onReview({ id }) {
      for (const flags of [[], ["--json"]]) shown.push((await gatehouse("approvals", ...flags)).stdout);
      expect((await owner.getApproval({ id })).approval.action.arguments).toEqual({ id: ID });
      await owner.resolveApproval({ id, approve: true });
    },
  });
  expect(await deleteUser({ id: ID })).toBe(ID);
  expect(shown).toEqual([expect.stringContaining(`${ID}`), expect.stringContaining(`"id": ${ID}`)]);

  await gatehouse("export", "ledger.ndjson", "--jwks", "jwks.json");
  const verify = () => gatehouse("verify", "ledger.ndjson", "--jwks", "jwks.json");
  expect((await verify()).status).toBe(0);
  const file = join(folder, "ledger.ndjson");
  writeFileSync(file, readFileSync(file, "utf8").replace(`"id":${ID}`, `"id":${ID - 1n}`));
  expect((await verify()).status).toBe(1);
});

test.each([
  [`{"type": "tool", "tool": "delete_user", "arguments": {"id": ${ID}}}`, `${ID}`],
  ['{"type": "shell", "command": "rm -rf ~", "command": "ls"}', "twice"],
])("check reads %s as the service does", async (input, expected) => {
  const { status, stdout, stderr } = await newShell().run("gatehouse", ["check", "--as", "action", "-"], {
    input,
  });
  expect(stdout + stderr).toContain(expected);
  expect(status).not.toBe(0);
});
