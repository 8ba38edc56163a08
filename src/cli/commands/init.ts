import { Option } from "commander";
import { HOST_TITLES, type Host } from "../../features/adapters/hooks/hosts.ts";
import { connectionOf, findConnection, type ServerOptions, serverCommandOf } from "../connection.ts";
import { CommandFailure } from "../failure.ts";
import { agentLink, revoke } from "../hooks/agent-key.ts";
import { withCodexTrust } from "../hooks/codex-trust.ts";
import { describeFinding } from "../hooks/doctor/finding.ts";
import { examineHost } from "../hooks/doctor/host.ts";
import { setExcluded } from "../hooks/git-exclude.ts";
import { hostArgument } from "../hooks/host-argument.ts";
import { LAYOUTS } from "../hooks/layouts.ts";
import { isSameServer, type Link } from "../hooks/link.ts";
import { isSkeleton } from "../hooks/settings.ts";
import { allLinks, hasProjectFileOfItsOwn, Site } from "../hooks/site.ts";
import { isSuperseded } from "../hooks/superseded.ts";
import { printJson, printLines, printNote } from "../output.ts";
import { parse } from "../program.ts";

interface InitOptions extends ServerOptions {
  readonly global?: true;
  readonly project?: true;
  readonly remove?: true;
  readonly agent?: string;
}

export function run(args: string[]): Promise<void> {
  const command = serverCommandOf("init")
    .addArgument(hostArgument("<host>", "the coding agent"))
    .option("--project", "in this folder's settings (default: in your own, in place of this folder's)")
    .addOption(new Option("--global", "in your own settings, and leave this folder's").conflicts("project"))
    .option("--agent <id>", "the agent id that a new key is bound to (default: the host's name)")
    .option("--remove", "take the hooks out again, and revoke their key")
    .action((host: Host, options: InitOptions) => (options.remove ? uninstall : install)(host, options));
  return parse(command, args);
}

async function install(host: Host, options: InitOptions): Promise<void> {
  const { site, replaced } = await sitesFor(host, options);
  const earlier = [site.link(), replaced?.link()].filter((link) => link !== undefined);
  const { baseUrl, apiKey } = serverFor(options, earlier);
  if (options.project && isSuperseded(host, site.linkFile, baseUrl)) {
    throw new CommandFailure(
      `Your own settings already have ${HOST_TITLES[host]} ask ${baseUrl} in every folder. ` +
        `To guard single projects instead, first run \`gatehouse init ${host} --global --remove\`.`,
    );
  }

  // Before a key is made, so that settings which cannot be read cost none.
  const text = site.textWithHooks(baseUrl);
  await site.prepareLink();
  const key = await agentLink({ host, baseUrl, apiKey, agentId: options.agent, earlier });
  const link = { ...key, madeSettings: site.link()?.madeSettings ?? site.text === undefined };
  site.saveLink({ ...link, replacesProjects: false });
  const trustFault = await edit(site, () => site.save(text));
  if (trustFault) printNote(`warning: Codex was not told to trust the hooks. ${trustFault}`);
  if (options.project) setExcluded(LAYOUTS[host].projectFile, true);

  const obstacles = await examineHost(host, site.file);
  // A project's hooks give way unless the host might run them and not these. Codex trusts each file apart.
  const isFileAtFault = obstacles.some(({ check }) => check === "settings" || host === "codex");
  const replacesProjects = !options.project && !isFileAtFault;
  site.saveLink({ ...link, replacesProjects });
  const wasMoved = replacesProjects && replaced !== undefined && (await takeOut(replaced));
  await revokeUnused(earlier, options);

  for (const obstacle of obstacles) printNote(`warning: ${describeFinding(obstacle)}`);
  const { file, linkFile } = site;
  const live = obstacles.length === 0;
  if (options.json)
    return printJson({ ok: true, host, live, url: baseUrl, file, linkFile, keyId: link.keyId });
  const where = options.project ? "when it starts in this folder" : "in every folder";
  printLines([
    live
      ? `${HOST_TITLES[host]} now asks ${baseUrl} before each tool call ${where}, and is denied if that is not running.`
      : `${HOST_TITLES[host]} is not guarded here yet: the hooks are written, but see the warnings.`,
    `Hooks: ${file}${wasMoved ? ` (moved from ${replaced.file})` : ""}`,
    `Key:   ${linkFile}`,
    `${LAYOUTS[host].nextStep} \`gatehouse doctor\` says whether a folder is guarded.`,
  ]);
}

async function uninstall(host: Host, options: InitOptions): Promise<void> {
  const { site, replaced } = await sitesFor(host, options);
  const sites = replaced ? [site, replaced] : [site];
  const links = sites.flatMap((each) => each.link() ?? []);
  const files: string[] = [];
  for (const each of sites) {
    if (await takeOut(each)) files.push(each.file);
  }
  const revoked = await revokeUnused(links, options);

  const [file = site.file] = files;
  if (options.json) return printJson({ ok: true, host, file, files, removed: files.length > 0, revoked });
  printLines([
    files.length > 0
      ? `Removed the hooks from ${files.join(" and ")}.`
      : `${file} has no hooks of Gatehouse.`,
  ]);
}

/** Without an option that says where, the user's settings take the place of an installation in this folder. */
async function sitesFor(host: Host, options: InitOptions): Promise<{ site: Site; replaced?: Site }> {
  const site = await Site.open(host, options.project ? "project" : "user");
  if (options.project || options.global || !hasProjectFileOfItsOwn(host)) return { site };
  const project = await Site.open(host, "project");
  const isInstalled = project.link() !== undefined || project.hasHooks();
  return isInstalled ? { site, replaced: project } : { site };
}

/** With neither a server nor a key given, an installation stays with its own. */
function serverFor(options: InitOptions, [earlier]: Link[]): ReturnType<typeof findConnection> {
  const given = findConnection(options);
  const isGiven = given.apiKey || options.url || process.env.GATEHOUSE_URL || process.env.PORT;
  return earlier && !isGiven && URL.canParse(earlier.baseUrl)
    ? { baseUrl: earlier.baseUrl, apiKey: undefined }
    : given;
}

/** Gives the cause if Codex's trust could not follow the change. */
async function edit({ host, file }: Site, change: () => Promise<void>): Promise<string | undefined> {
  if (host === "codex") return withCodexTrust(file, change);
  await change();
  return undefined;
}

/** Whether there were any hooks. */
async function takeOut(site: Site): Promise<boolean> {
  const hasHooks = site.hasHooks();
  if (hasHooks) {
    const text = site.textWithoutHooks();
    const isLeftEmpty = site.link()?.madeSettings && isSkeleton(text, site.host);
    const trustFault = await edit(site, () => (isLeftEmpty ? site.deleteSettings() : site.save(text)));
    if (trustFault) printNote(`warning: Codex's trust in the removed hooks was not withdrawn. ${trustFault}`);
  }
  if (site.scope === "project") setExcluded(LAYOUTS[site.host].projectFile, false);
  await site.deleteLink();
  return hasHooks;
}

/** Revokes the keys that `init` made for these links, unless an installation still has them. */
async function revokeUnused(links: Link[], options: InitOptions): Promise<boolean> {
  const inUse = new Set(allLinks().map(({ apiKey }) => apiKey));
  let revoked = false;
  for (const { baseUrl, apiKey, keyId } of links) {
    if (!keyId || inUse.has(apiKey)) continue;
    try {
      const connection = connectionOf(options);
      // The owner's key of one server is never sent to another.
      if (!isSameServer(connection.baseUrl, baseUrl)) throw new Error(`It is a key of ${baseUrl}.`);
      await revoke(connection, keyId);
      revoked = true;
    } catch (fault) {
      // Hooks must be removable while their server is down.
      const advice = `Log in at ${new URL("/console", baseUrl)} to revoke or rotate it.`;
      printNote(`warning: the key ${keyId} was not revoked. ${(fault as Error).message} ${advice}`);
    }
  }
  return revoked;
}
