import type { Command } from "commander";
import type { ServerOptions } from "../connection.ts";
import { findLogin } from "../hook/logins.ts";
import { loginCommandOf, loginsBesides, revoke, saveLogins } from "../machine-login.ts";
import { printJson, printLines } from "../output.ts";

export function declare(): Command {
  return loginCommandOf("logout", logOut);
}

async function logOut(baseUrl: string, { json }: ServerOptions): Promise<void> {
  const current = findLogin(baseUrl);
  const revoked = current !== undefined && (await revoke(current));
  if (current) saveLogins(loginsBesides(baseUrl));
  if (json) return printJson({ ok: true, url: baseUrl, loggedOut: current !== undefined, revoked });
  printLines([
    current
      ? `Logged out of ${baseUrl}. Hooks that use this login deny every call until you log in again.`
      : `This machine is not logged in to ${baseUrl}.`,
  ]);
}
