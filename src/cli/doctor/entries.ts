import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Finding, fine, problem, runInit, warning } from "../../hosts/finding.ts";
import { findLink, type Link } from "../hook/link.ts";
import { entriesFor, pathsIn } from "../install/command.ts";
import type { Installation } from "../install/installation.ts";

interface Examination {
  readonly findings: Finding[];
  /** The one that the installed command names. */
  readonly linkFile: string;
  readonly link: Link | undefined;
}

/** Holds the installed entries against those that `init` writes, and looks for the files that they name. */
export function examineEntries(installation: Installation): Examination {
  const { host, file, linkFile } = installation;
  const fix = runInit(host);
  const installed = installation.ownEntries();
  const [paths] = installed.flatMap(({ command }) => pathsIn(command, host) ?? []);
  if (!paths) {
    const message = `The hooks in ${file} were written by hand, and depend on the host's environment.`;
    return { findings: [problem("events", message, fix)], linkFile, link: undefined };
  }

  const link = findLink(paths.link);
  if (!link || !URL.canParse(link.baseUrl)) {
    const message = `${paths.link} is missing or damaged, so every call is denied.`;
    return { findings: [problem("link", message, fix)], linkFile, link: undefined };
  }

  const differingFrom = (entries: Record<string, object>): string[] =>
    Object.keys(entries).filter((name) => {
      const found = installed.filter(({ event }) => event === name).map(({ entry }) => entry);
      return !isDeepStrictEqual(found, [entries[name]]);
    });
  const findings: Finding[] = [];
  const differing = differingFrom(entriesFor(host, paths, link.baseUrl));
  if (differing.length === 0) findings.push(fine("events", `${file} has all of the hooks.`));
  else if (differingFrom(entriesFor(host, paths)).length === 0) {
    findings.push(warning("events", `The hooks in ${file} work, but an earlier version wrote them.`, fix));
  } else {
    findings.push(
      problem("events", `In ${file}, these hooks are missing or changed: ${differing.join(", ")}.`, fix),
    );
  }

  for (const path of [paths.node, paths.program].filter((each) => !existsSync(each))) {
    findings.push(problem("paths", `The hooks run ${path}, which is gone, so every call is denied.`, fix));
  }
  return { findings, linkFile: paths.link, link };
}
