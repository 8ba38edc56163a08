import { spawn } from "node:child_process";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { createClient } from "../../client/client.ts";
import type { ServerOptions } from "../connection.ts";
import { CommandFailure } from "../failure.ts";
import { allLogins, findLogin, type Login } from "../hook/logins.ts";
import { loginCommandOf, loginsBesides, revoke, saveLogins } from "../machine-login.ts";
import { printJson, printLines, printNote } from "../output.ts";

export function declare(): Command {
  return loginCommandOf("login", logIn);
}

async function logIn(baseUrl: string, { json }: ServerOptions): Promise<void> {
  const earlier = findLogin(baseUrl);
  // Before a key is made, so that none is lost for want of a place.
  saveLogins(allLogins());
  const fresh = await confirmInBrowser(baseUrl);
  saveLogins([fresh, ...loginsBesides(baseUrl)]);
  if (earlier) await revoke(earlier);

  const { agentId, deviceId } = fresh;
  if (json) return printJson({ ok: true, url: baseUrl, agentId, deviceId });
  printLines([
    `Logged in to ${baseUrl}. Your agents ask as ${agentId}.`,
    `Unless your team has set the hooks up, run \`gatehouse init claude-code --url ${baseUrl}\`, or name your agent.`,
  ]);
}

async function confirmInBrowser(baseUrl: string): Promise<Login> {
  const gatehouse = createClient({ baseUrl });
  const { deviceCode, userCode, verificationUriComplete, interval } = await gatehouse.startDeviceLogin({
    machine: hostname(),
  });
  printNote(`Open ${verificationUriComplete} on any device, and check that it shows the code ${userCode}.`);
  openBrowser(verificationUriComplete);
  for (;;) {
    await sleep(interval * 1000);
    const { status, apiKey, device } = await gatehouse.finishDeviceLogin({ deviceCode });
    if (apiKey && device) return { baseUrl, apiKey, deviceId: device.id, agentId: device.agentId };
    if (status === "denied") throw new CommandFailure("The login was refused in the browser.");
    if (status !== "pending") throw new CommandFailure("The code has expired. Run `gatehouse login` again.");
  }
}

/** Only for someone who sits at this machine. The printed link serves everyone else. */
function openBrowser(url: string): void {
  if (!process.stderr.isTTY || process.env.SSH_CONNECTION || !/^https?:\/\//.test(url)) return;
  const opener = process.platform === "darwin" ? "open" : "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
