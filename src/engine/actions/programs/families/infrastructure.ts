import type { Call } from "../call.ts";
import {
  DEPLOYS,
  DESTROYS,
  GRANTS_HOSTED,
  type Outcome,
  RESHAPES,
  REVEALS,
  ROUTINE,
  SKIPS_CHECKS,
  STOPS,
} from "../outcomes.ts";
import type { Table } from "../table.ts";
import { namesProduction } from "../words.ts";

const APPLIES: Outcome = {
  ...RESHAPES,
  traits: [...RESHAPES.traits, "applies_plan"],
  suggestion: "Save a plan, and have a person read and apply it.",
};

/** An ad hoc Ansible task is a shell command, or a module with settings. */
function ansible(call: Call): undefined {
  const options = call.parse({ valued: "-m -a -i -u -e --module-name --args" });
  const module = options.value("-m --module-name") ?? "command";
  const args = options.value("-a --args") ?? "";
  if (options.has("-C --check")) return;
  if (/(?:shell|command|raw)$/.test(module))
    call.script(args, { production: call.args.some(namesProduction), contained: true });
  else if (args.includes("state=absent")) call.emit(DESTROYS);
  else if (args.includes("state=stopped") || module.endsWith("reboot")) call.emit(STOPS);
}

export const INFRASTRUCTURE: Table = {
  "terraform tofu terragrunt tf cdktf": {
    "plan|validate|fmt|init|show|graph": ROUTINE,
    "... destroy": DESTROYS,
    "... apply -destroy|--destroy": DESTROYS,
    "... apply|deploy": APPLIES,
    "state rm|push|mv|replace-provider": RESHAPES,
    "state pull": REVEALS,
    "taint|import": RESHAPES,
    "force-unlock": SKIPS_CHECKS,
  },
  pulumi: {
    "destroy|down|dn": DESTROYS,
    "up|update": APPLIES,
    "--show-secrets": REVEALS,
    "state unprotect": RESHAPES,
    cancel: RESHAPES,
  },
  "cdk sam serverless sls sst": { "deploy ~never|--force|--no-confirm": APPLIES },
  ansible,
  "ansible-playbook": {
    "--check|-C|--syntax-check|--list-tasks|--list-hosts": ROUTINE,
    "~destroy|teardown|wipe|purge": DESTROYS,
    "": DEPLOYS,
  },
  "salt-key": { "-D|-d": DESTROYS, "-A": GRANTS_HOSTED },
  salt: {
    "* system.*|service.stop": STOPS,
    "* cmd.run": (call) => call.script(call.options.operands[2] ?? "", { contained: true }),
  },
  "nomad consul": { "job stop": STOPS, "stop|leave|force-leave": STOPS, "snapshot restore": RESHAPES },
  deck: { "... sync": RESHAPES, "... reset": DESTROYS },
  "restic borg kopia": {
    "compact|recreate": DESTROYS,
    "break-lock": SKIPS_CHECKS,
    "unlock --remove-all": SKIPS_CHECKS,
    restore: ROUTINE,
  },
  tmutil: { "delete*|disable": DESTROYS },
};
