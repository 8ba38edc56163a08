import type { Command } from "commander";
import { describeFinding } from "../../hosts/finding.ts";
import type { Host } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/index.ts";
import { type Diagnosis, diagnose } from "../doctor/diagnose.ts";
import { EXIT } from "../failure.ts";
import { hostArgument } from "../install/host-argument.ts";
import { printJson, printLines } from "../output.ts";
import { commandOf, type JsonOption } from "../program.ts";

const HEADINGS: Record<Diagnosis["status"], string> = {
  live: "guarded in this folder",
  not_live: "NOT working in this folder",
  absent: "not found on this machine",
};

const OBSERVED = "only observed in this folder";

export function declare(): Command {
  return commandOf("doctor")
    .addArgument(hostArgument("[host]", "the coding agent (default: each that is on this machine)"))
    .addHelpText(
      "after",
      "\nThe exit code is 0 if each of them is guarded or observed, and 1 if not, or if there is none.",
    )
    .action(report);
}

async function report(named: Host | undefined, { json }: JsonOption): Promise<void> {
  const hosts = await Promise.all((named ? [named] : HOSTS).map(diagnose));
  const present = hosts.filter(({ status }) => status !== "absent");
  const live = present.length > 0 && present.every(({ status }) => status === "live");
  process.exitCode = live ? EXIT.ok : EXIT.negative;
  if (json) {
    const byName = hosts.map((each) => ({ ...each, host: each.host.name }));
    return printJson({ ok: true, live, folder: process.cwd(), hosts: byName });
  }
  printLines(
    hosts.flatMap(({ host, status, findings }) => [
      `${host.title}: ${status === "live" && findings.some(({ check }) => check === "mode") ? OBSERVED : HEADINGS[status]}`,
      ...findings.map(
        (finding) => `  ${finding.level.padEnd("problem".length)}  ${describeFinding(finding)}`,
      ),
    ]),
  );
}
