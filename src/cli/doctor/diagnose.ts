import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Finding, problem, runInit, warning } from "../../hosts/finding.ts";
import type { Host } from "../../hosts/host.ts";
import { CommandFailure } from "../failure.ts";
import { isSuperseded } from "../hook/duplicates.ts";
import { isSameServer } from "../hook/link.ts";
import { hasProjectFileOfItsOwn, Installation, type Scope } from "../install/installation.ts";
import { examineEntries } from "./entries.ts";
import { examineServer } from "./server.ts";

export interface Diagnosis {
  readonly host: Host;
  readonly status: "live" | "not_live" | "absent";
  readonly findings: readonly Finding[];
}

/** Whether the host's calls are judged when it starts in the current folder. It changes and records nothing. */
export async function diagnose(host: Host): Promise<Diagnosis> {
  const findings: Finding[] = [];
  const installations: Installation[] = [];
  const scopes: Scope[] = hasProjectFileOfItsOwn(host) ? ["user", "project"] : ["user"];
  for (const scope of scopes) {
    try {
      const installation = await Installation.open(host, scope);
      if (installation.hasHooks()) installations.push(installation);
    } catch (fault) {
      if (!(fault instanceof CommandFailure)) throw fault;
      findings.push(problem("settings", fault.message, "Repair that file."));
    }
  }

  if (!isOnPath(host)) {
    if (installations.length === 0 && findings.length === 0) return { host, status: "absent", findings };
    const message = `There is no \`${host.program}\` on the PATH.`;
    findings.push(warning("host", message, "That is no matter if you start it from an editor or an app."));
  }
  if (installations.length === 0) {
    findings.push(problem("settings", `${host.title} has no hooks of Gatehouse here.`, runInit(host)));
  }
  findings.push(...(await examineInstallations(host, installations)));
  return { host, status: findings.some(({ level }) => level === "problem") ? "not_live" : "live", findings };
}

async function examineInstallations(host: Host, installations: Installation[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  const servers: string[] = [];
  for (const installation of installations) {
    const { link, linkFile, findings: ofEntries } = examineEntries(installation);
    findings.push(...ofEntries);
    if (link && (await isSuperseded(host, linkFile, link.baseUrl))) {
      const message = `The hooks in ${installation.file} leave each call to your own.`;
      findings.push(warning("double", message, `\`gatehouse init ${host.name}\` removes them.`));
      continue;
    }
    findings.push(...(await installation.obstacles()));
    if (!link) continue;
    if (servers.some((url) => isSameServer(url, link.baseUrl))) {
      const message =
        "Each call is judged twice, by your own hooks and this folder's, so no approval lets it pass.";
      findings.push(problem("double", message, runInit(host)));
    }
    servers.push(link.baseUrl);
    findings.push(...(await examineServer(host, link)));
  }
  return findings;
}

function isOnPath({ program, editor = program }: Host): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.some((folder) => existsSync(join(folder, program)) || existsSync(join(folder, editor)));
}
