import { createHash } from "node:crypto";
import { lstat } from "node:fs/promises";
import { delimiter, join, resolve } from "node:path";
import { namePointer, stageOf, urlPointer } from "../../engine/actions/targets/address.ts";
import type { ValueOf } from "../../engine/facts/fact.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Look, Unknown } from "../look.ts";
import { nullIfMissing, readText, refuseHardLink } from "../read-text.ts";
import { isInside, isProjectSetting, readSettings } from "./places.ts";

type Context = ValueOf<"kube_context">;

/** Each cluster of a kubeconfig comes with a few kilobytes of certificates. */
const MAX_BYTES = 1_000_000;
const MAX_KUBECONFIGS = 20;

function contextOf(chosen: unknown, ...otherNames: (string | undefined)[]): Context {
  if (typeof chosen !== "string" || chosen.trim() === "") return null;
  const { name } = namePointer(chosen.trim());
  if (name === undefined) throw new Unknown("unreadable");
  return { name, stage: stageOf(name, ...otherNames) };
}

async function readJson<Shape>(path: string): Promise<Partial<Shape> | null> {
  return JSON.parse((await readText(path, MAX_BYTES)) ?? "null");
}

interface Kubeconfig {
  readonly "current-context"?: string;
  readonly contexts?: { name?: string; context?: { cluster?: string; namespace?: string } }[];
  readonly clusters?: { name?: string; cluster?: { server?: string } }[];
}

function kubeconfigsAt(path: string, look: Look): string[] {
  const { home, project, env } = look.surroundings;
  if (path !== home) {
    if (isInside(path, join(home, ".kube")) || isProjectSetting(path, look)) return [path];
    throw new Unknown("not_allowed");
  }
  const listed = (env.KUBECONFIG ?? "").split(delimiter).filter(Boolean);
  if (listed.length > MAX_KUBECONFIGS) throw new Unknown("too_large");
  return listed.length > 0 ? listed.map((file) => resolve(project, file)) : [join(home, ".kube", "config")];
}

async function readKubeconfig(path: string): Promise<Kubeconfig> {
  const text = await readText(path, MAX_BYTES);
  if (text === null) return {};
  const { parseYaml } = await import("./yaml.ts");
  return parseYaml<Kubeconfig>(text) ?? {};
}

/** Files are merged as kubectl merges them: the first to set or define something wins. */
export async function kubeContextOf({ path, name }: Want, look: Look): Promise<Context> {
  const files = kubeconfigsAt(look.pathOf(path), look);
  const configs = await Promise.all(
    files.map((file) => look.once(`kube ${file}`, () => readKubeconfig(file))),
  );
  const wanted = name ?? configs.map((config) => config["current-context"]).find(Boolean);
  const context = configs
    .flatMap(({ contexts }) => contexts || [])
    .find((each) => each.name === wanted)?.context;
  if (!context) return name === undefined ? contextOf(wanted) : null;
  const cluster = configs
    .flatMap(({ clusters }) => clusters || [])
    .find((each) => each.name === context.cluster);
  const { host, stage } = urlPointer(cluster?.cluster?.server ?? "");
  const found = contextOf(wanted, context.cluster, context.namespace, stage);
  return found && { ...found, host };
}

export async function gcloudProjectOf(
  { name }: Want,
  { surroundings: { home, env } }: Look,
): Promise<Context> {
  const usual = env.APPDATA ? join(env.APPDATA, "gcloud") : join(home, ".config", "gcloud");
  const folder = env.CLOUDSDK_CONFIG || usual;
  const configuration =
    name ?? (await readText(join(folder, "active_config"), MAX_BYTES))?.trim() ?? "default";
  if (!/^[\w-]+$/.test(configuration)) throw new Unknown("not_allowed");
  const text = await readText(join(folder, "configurations", `config_${configuration}`), MAX_BYTES);
  const core = text?.split(/^\[/m).find((section) => section.startsWith("core]")) ?? "";
  return contextOf(/^project[ \t]*[=:][ \t]*(\S+)/m.exec(core)?.[1], configuration);
}

export async function azureSubscriptionOf(
  _want: Want,
  { surroundings: { home, env } }: Look,
): Promise<Context> {
  const path = join(env.AZURE_CONFIG_DIR || join(home, ".azure"), "azureProfile.json");
  const profile = await readJson<{ subscriptions: { name?: string; isDefault?: boolean }[] }>(path);
  return contextOf(profile?.subscriptions?.find(({ isDefault }) => isDefault)?.name);
}

export async function terraformWorkspaceOf({ path }: Want, look: Look): Promise<Context> {
  const file = resolve(look.pathOf(path), look.surroundings.env.TF_DATA_DIR || ".terraform", "environment");
  // This file's whole text is told, so it must not be a link to another.
  await refuseLink(file);
  return contextOf((await readSettings(file, look))?.trim() || "default");
}

async function refuseLink(path: string): Promise<void> {
  const stats = await lstat(path).catch(nullIfMissing);
  if (stats?.isSymbolicLink()) throw new Unknown("not_allowed");
  if (stats) refuseHardLink(stats);
}

/** Pulumi keeps a project's stack in a file that is named after the project, and a hash of its path. */
export async function pulumiStackOf({ path }: Want, look: Look): Promise<Context> {
  const { home, env } = look.surroundings;
  const file = join(look.pathOf(path), "Pulumi.yaml");
  const project = /^name:[ \t]*["']?([\w.-]+)/m.exec((await readSettings(file, look)) ?? "")?.[1];
  if (project === undefined) return null;
  const hash = createHash("sha1").update(file).digest("hex");
  const folder = join(env.PULUMI_HOME || join(home, ".pulumi"), "workspaces");
  return contextOf(
    (await readJson<{ stack: string }>(join(folder, `${project}-${hash}-workspace.json`)))?.stack,
  );
}

export async function dockerContextOf(_want: Want, { surroundings: { home, env } }: Look): Promise<Context> {
  const path = join(env.DOCKER_CONFIG || join(home, ".docker"), "config.json");
  return contextOf((await readJson<{ currentContext: string }>(path))?.currentContext);
}
