import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { HOST_TITLES, type Host } from "../../../features/adapters/hooks/hosts.ts";
import { CommandFailure } from "../../failure.ts";
import { LAYOUTS } from "../layouts.ts";
import { isSameServer } from "../link.ts";
import { hasProjectFileOfItsOwn, type Scope, Site } from "../site.ts";
import { isSuperseded } from "../superseded.ts";
import { examineEntries } from "./entries.ts";
import { type Finding, problem, runInit, warning } from "./finding.ts";
import { examineHost } from "./host.ts";
import { examineServer } from "./server.ts";

export interface Diagnosis {
  readonly host: Host;
  readonly status: "live" | "not_live" | "absent";
  readonly findings: readonly Finding[];
}

/** Whether the host's calls are judged when it starts in the current folder. It changes and records nothing. */
export async function diagnose(host: Host): Promise<Diagnosis> {
  const findings: Finding[] = [];
  const sites: Site[] = [];
  const scopes: Scope[] = hasProjectFileOfItsOwn(host) ? ["user", "project"] : ["user"];
  for (const scope of scopes) {
    try {
      const site = await Site.open(host, scope);
      if (site.hasHooks()) sites.push(site);
    } catch (fault) {
      if (!(fault instanceof CommandFailure)) throw fault;
      findings.push(problem("settings", fault.message, "Repair that file."));
    }
  }

  const { programs } = LAYOUTS[host];
  if (!programs.some(isOnPath)) {
    if (sites.length === 0 && findings.length === 0) return { host, status: "absent", findings };
    const message = `There is no \`${programs[0]}\` on the PATH.`;
    findings.push(warning("host", message, "That is no matter if you start it from an editor or an app."));
  }
  if (sites.length === 0) {
    findings.push(problem("settings", `${HOST_TITLES[host]} has no hooks of Gatehouse here.`, runInit(host)));
  }
  findings.push(...(await examineSites(host, sites)));
  return { host, status: findings.some(({ level }) => level === "problem") ? "not_live" : "live", findings };
}

async function examineSites(host: Host, sites: Site[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  const servers: string[] = [];
  for (const site of sites) {
    const { link, linkFile, findings: ofEntries } = examineEntries(site);
    findings.push(...ofEntries);
    if (link && isSuperseded(host, linkFile, link.baseUrl)) {
      const message = `The hooks in ${site.file} leave each call to your own.`;
      findings.push(warning("double", message, `\`gatehouse init ${host}\` removes them.`));
      continue;
    }
    findings.push(...(await examineHost(host, site.file)));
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

function isOnPath(program: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)));
}
