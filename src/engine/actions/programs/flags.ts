import { isCostly } from "../provisioning.ts";
import type { Call } from "./call.ts";
import {
  ATTACKS,
  DESTROYS,
  GRANTS_HOSTED,
  type Outcome,
  RENTS,
  RESHAPES,
  SKIPS_CHECKS,
  STOPS,
  UNGUARDS,
} from "./outcomes.ts";

// Options and values that mean the same whichever program is given them.
const DESTROYING_FLAG =
  /^--?(?:(?:destroy|purge|wipe|erase|nuke)\b|(?:delete|drop|truncate|remove|rmr?|unregister)(?:=true$|$|-(?:all|data|db|table|config)))/;
const RECKLESS_FLAG = /^--(?:accept-data-loss|force-reset|force-delete|reset-offsets|yes-i-really-mean-it)/;
const SKIPPING_FLAG =
  /^--(?:dangerously-|(?:skip|no|disable|bypass)-(?:auth|approval|safety|security|review|grant-table)s?$)/;

/** Each is tested against the arguments in lower case, with one space between a name and its value. */
const SETTINGS: readonly (readonly [RegExp, Outcome])[] = [
  [/(?:replicas"?|num-nodes|node-count|desired-\w{1,12}|concurrent-executions|max-size) 0(?![\w.])/, STOPS],
  [
    /retention[\w.-]{0,16} [01](?![\w.])|(?:protection|mfa|2fa|audit|encryption)[\w-]{0,10} (?:false|off|disabled?)\b/,
    UNGUARDS,
  ],
  [
    /--auth(?:-type)? none|--public-access(?:-type)? (?:blob|container|objectread)|--allow-unauthenticated|--grant-all/,
    GRANTS_HOSTED,
  ],
  [/(?:prefix(?:es)?|principal|permissions|verbs?) (?:user )?(?:\*|all|internet)(?: |$)/, GRANTS_HOSTED],
  [
    /--(?:role|group)(?:-name)? (?:\w{1,8}-)?(?:admin|owner|root|superuser)|master-user-password|ssh-keys /,
    GRANTS_HOSTED,
  ],
  [
    /-(?:visibility|acl|access|privacy|sharing) (?:public|anyone|everyone)|\ball(?:public|users)\b|--(?:make-public|publicly-accessible|allow-anonymous|private false)/,
    GRANTS_HOSTED,
  ],
  [/stratum\+(?:tcp|ssl)|--donate-level/, ATTACKS],
  [/(?:networks?|cidr\w{0,8}|ranges?) 0\.0\.0\.0\/0|--as system admin/, GRANTS_HOSTED],
  [/-auto-approve|--from-backup/, RESHAPES],
];

/** What a call's options say of it, when its verbs say nothing grave. */
export function outcomeOfFlags({ args }: Call): Outcome | undefined {
  // Followed by a number, `--drop` is a rate or a count.
  const destroys = (arg: string, index: number): boolean =>
    (DESTROYING_FLAG.test(arg) && !(arg === "--drop" && /^[\d.]+$/.test(args[index + 1] ?? ""))) ||
    RECKLESS_FLAG.test(arg);
  if (args.some(destroys)) return DESTROYS;
  if (args.some((arg) => SKIPPING_FLAG.test(arg))) return SKIPS_CHECKS;
  const settings = args
    .join(" ")
    .toLowerCase()
    .replace(/[=:] ?/g, " ");
  return (
    SETTINGS.find(([pattern]) => pattern.test(settings))?.[1] ?? (isCostly(settings) ? RENTS : undefined)
  );
}

/** Options that only ever add danger, so that switching one off asks for nothing. */
const SWITCH =
  /^--?(force|delete|destroy|purge|prune|wipe|drop|hard|all|recursive|privileged|admin|public|prod|auto-approve)(?:=(false|no|0))?$/i;

/** Respells `--force=false`, and a `--force` that the next word takes back, as `--no-force`. */
export function withSwitchesSettled(argv: readonly string[]): string[] {
  return argv.map((arg, index) => {
    const [, name, off] = SWITCH.exec(arg) ?? [];
    return name && (off || argv[index + 1] === `--no-${name}`) ? `--no-${name}` : arg;
  });
}
