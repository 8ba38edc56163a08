// Shared by the engine, which asks for no such file's text, and the gatherer, which sends none.
import { KEY_FILES, STATE_FOLDER } from "../guard/surface.ts";
import { isCredential, isDotEnv } from "./credentials.ts";
import { pathList } from "./path-list.ts";
import { withTilde } from "./resolve.ts";

/** No credential stores, but people keep keys in them. */
const oftenHoldsKeys = pathList(`
  .bashrc .bash_profile .bash_login .profile .zshrc .zshenv .zprofile .zshrc.local config.fish *_profile.ps1
  .npmrc .yarnrc.yml .git/config .gitconfig .mcp.json settings.local.json *.tfvars secrets.* secret.* credentials.*
  ${STATE_FOLDER} .gatehouse.json ${KEY_FILES.join(" ")}
`);

/** Whether a file's text must stay on the machine. `path` is resolved. */
export function holdsSecrets(path: string): boolean {
  const key = withTilde(path).toLowerCase();
  // In a credential store's folder, even a file that is named like source counts.
  const folder = key.slice(0, Math.max(key.lastIndexOf("/"), 0));
  const isInStore = isCredential(folder) && !isDotEnv(folder);
  return isCredential(key) || isInStore || oftenHoldsKeys(key) || /(?:^|\/)\.env[^/]*$/.test(key);
}
