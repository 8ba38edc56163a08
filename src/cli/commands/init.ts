import { type Command, Option } from "commander";
import { createClient } from "../../client/client.ts";
import { describeFinding } from "../../hosts/finding.ts";
import type { Host } from "../../hosts/host.ts";
import { connectionOf, findConnection, type ServerOptions, serverCommandOf } from "../connection.ts";
import { CommandFailure, EXIT } from "../failure.ts";
import { isSuperseded } from "../hook/duplicates.ts";
import { isSameServer, type Link } from "../hook/link.ts";
import { allLogins } from "../hook/logins.ts";
import { agentLink, revoke } from "../install/agent-key.ts";
import { setExcluded } from "../install/git-exclude.ts";
import { hostArgument } from "../install/host-argument.ts";
import { allLinks, hasProjectFileOfItsOwn, Installation } from "../install/installation.ts";
import { modeAt, OBSERVE_PAGE, observeKey } from "../install/mode.ts";
import { installShared, printManaged, removeShared } from "../install/shared.ts";
import { printJson, printLines, printNote } from "../output.ts";

interface InitOptions extends ServerOptions {
  readonly global?: true;
  readonly project?: true;
  readonly shared?: true;
  readonly managed?: true;
  readonly remove?: true;
  readonly observe?: true;
  readonly agent?: string;
}

const PERSONAL = ["project", "global", "agent", "observe"];

export function declare(): Command {
  return serverCommandOf("init")
    .addArgument(hostArgument("<host>", "the coding agent"))
    .option("--project", "in this folder's settings (default: in your own, in place of this folder's)")
    .addOption(new Option("--global", "in your own settings, and leave this folder's").conflicts("project"))
    .addOption(
      new Option("--shared", "in this folder's committed settings, for all who log in").conflicts(PERSONAL),
    )
    .addOption(
      new Option("--managed", "print the same, to push to every machine").conflicts([
        ...PERSONAL,
        "shared",
        "remove",
      ]),
    )
    .option("--agent <id>", "the agent id that a new key is bound to (default: the host's name)")
    .addOption(
      new Option("--observe", "record this agent's verdicts, and stop nothing yet").conflicts("remove"),
    )
    .option("--remove", "take the hooks out again, and revoke their key")
    .addHelpText(
      "after",
      "\nThe exit code is 1 if the hooks are written but the host would not run them here.",
    )
    .action(act);
}

async function act(host: Host, options: InitOptions): Promise<void> {
  if (options.remove) return (options.shared ? removeShared : uninstall)(host, options);
  if (options.managed) return printManaged(host, serverFor(options, []).baseUrl);
  if (options.shared) return installShared(host, serverFor(options, []).baseUrl, options);
  return install(host, options);
}

async function install(host: Host, options: InitOptions): Promise<void> {
  const { installation, replaced } = await installationsFor(host, options);
  const earlier = [installation.link(), replaced?.link()].filter((link) => link !== undefined);
  const { baseUrl, apiKey } = serverFor(options, earlier);
  if (options.project && (await isSuperseded(host, installation.linkFile, baseUrl))) {
    throw new CommandFailure(
      `Your own settings already have ${host.title} ask ${baseUrl} in every folder. ` +
        `To guard single projects instead, first run \`gatehouse init ${host.name} --global --remove\`.`,
    );
  }

  // Before a key is made, so that settings which cannot be read cost none.
  const text = installation.textWithHooks(baseUrl);
  await installation.prepareLink();
  const { agent: agentId, observe = false } = options;
  const key = await agentLink({ host, baseUrl, apiKey, agentId, observe, earlier });
  if (observe) await observeKey(key, apiKey);
  const link = { ...key, madeSettings: installation.link()?.madeSettings ?? installation.text === undefined };
  installation.saveLink({ ...link, replacesProjects: false });
  const trustFault = await installation.save(text);
  if (trustFault) printNote(`warning: ${host.title} was not told to trust the hooks. ${trustFault}`);
  if (options.project) setExcluded(host.settings.projectFile, true);

  const obstacles = await installation.obstacles();
  // A project's hooks give way unless the host might run them and not these.
  const trustsEachFile = host.settings.editTrusted !== undefined;
  const isFileAtFault = obstacles.some(({ check }) => check === "settings" || trustsEachFile);
  const replacesProjects = !options.project && !isFileAtFault;
  installation.saveLink({ ...link, replacesProjects });
  const wasMoved = replacesProjects && replaced !== undefined && (await takeOut(replaced));
  await revokeUnused(earlier, options);

  for (const obstacle of obstacles) printNote(`warning: ${describeFinding(obstacle)}`);
  const { file, linkFile } = installation;
  const live = obstacles.length === 0;
  const mode = await modeAt(createClient(key));
  process.exitCode = live ? EXIT.ok : EXIT.negative;
  if (options.json)
    return printJson({
      ok: true,
      host: host.name,
      live,
      mode,
      url: baseUrl,
      file,
      linkFile,
      keyId: link.keyId,
    });
  const where = options.project ? "when it starts in this folder" : "in every folder";
  printLines([
    live
      ? `${host.title} now asks ${baseUrl} before each tool call ${where}, and is denied if that is not running.`
      : `${host.title} is not guarded here yet: the hooks are written, but see the warnings.`,
    ...(mode === "observe"
      ? [`Observe mode: no verdict stops it. See them, and enforce, at ${new URL(OBSERVE_PAGE, baseUrl)}`]
      : []),
    `Hooks: ${file}${wasMoved ? ` (moved from ${replaced.file})` : ""}`,
    `Key:   ${linkFile}`,
    `Start a new ${host.title} session. \`gatehouse doctor\` says whether a folder is guarded.`,
  ]);
}

async function uninstall(host: Host, options: InitOptions): Promise<void> {
  const { installation, replaced } = await installationsFor(host, options);
  const installations = replaced ? [installation, replaced] : [installation];
  const links = installations.flatMap((each) => each.link() ?? []);
  const files: string[] = [];
  for (const each of installations) {
    if (await takeOut(each)) files.push(each.file);
  }
  const revoked = await revokeUnused(links, options);

  const [file = installation.file] = files;
  if (options.json)
    return printJson({ ok: true, host: host.name, file, files, removed: files.length > 0, revoked });
  printLines([
    files.length > 0
      ? `Removed the hooks from ${files.join(" and ")}.`
      : `${file} has no hooks of Gatehouse.`,
  ]);
}

/** Without an option that says where, the user's settings take the place of an installation in this folder. */
async function installationsFor(
  host: Host,
  options: InitOptions,
): Promise<{ installation: Installation; replaced?: Installation }> {
  const installation = await Installation.open(host, options.project ? "project" : "user");
  if (installation.sharedHooks()) {
    throw new CommandFailure(
      `${installation.file} has your team's hooks. They need only \`gatehouse login\`.`,
    );
  }
  if (options.project || options.global || !hasProjectFileOfItsOwn(host)) return { installation };
  const project = await Installation.open(host, "project");
  const isInstalled = project.link() !== undefined || project.hasHooks();
  return isInstalled && !project.sharedHooks() ? { installation, replaced: project } : { installation };
}

/** With neither a server nor a key given, an installation stays with its own, and a new one follows the last login. */
function serverFor(options: InitOptions, [earlier]: Link[]): ReturnType<typeof findConnection> {
  const given = findConnection(options);
  const isGiven = given.apiKey || options.url || process.env.GATEHOUSE_URL || process.env.PORT;
  const known = earlier ?? allLogins()[0];
  return known && !isGiven && URL.canParse(known.baseUrl)
    ? { baseUrl: known.baseUrl, apiKey: undefined }
    : given;
}

/** Whether there were any hooks. */
async function takeOut(installation: Installation): Promise<boolean> {
  const hasHooks = installation.hasHooks();
  if (hasHooks) {
    const trustFault = await installation.removeHooks();
    if (trustFault)
      printNote(
        `warning: ${installation.host.title}'s trust in the removed hooks was not withdrawn. ${trustFault}`,
      );
  }
  if (installation.scope === "project") setExcluded(installation.host.settings.projectFile, false);
  await installation.deleteLink();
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
