import { wordSet } from "../../text/language/words.ts";

// Verbs.

export const DESTROYING = wordSet(`
  delete del destroy drop purge wipe erase terminate truncate remove rm rmr rb rmdir nuke obliterate expunge prune
  flush flushall flushdb deregister unregister revoke teardown decommission deprovision undeploy unpublish yank
  forget shred deleteall removeall dropdb annihilate offboard uninstall unprovision zap
`);
/** These destroy only when their object holds data. */
export const EMPTYING = wordSet(
  "reset clear clean empty fresh overwrite restore expire reinit reinitialize discard",
);
/** These replace what is there, which matters when it holds state. */
export const REPLACING = wordSet(
  "rollback revert undo downgrade rebuild recreate reinstall reimage reprovision rotate rekey regenerate switchover demote",
);
/** These ask before they lose data, unless they are forced. */
export const FORCEABLE = wordSet("push update apply sync import load");
export const ASSIGNING = wordSet("add assign set make create attach reset change");
export const RECONFIGURING = wordSet(
  `set unset add create modify change update apply select reset clear enable disable stop off offline down kill leave
  unload write flash erase format lock unlock`,
);
export const PAYING = wordSet("refund payout pay withdraw transfer");
export const STOPPING = wordSet(
  "disable deactivate suspend shutdown poweroff halt drain evict failover seal unsubscribe ban disassociate shelve fence",
);
/** These interrupt only when their object is hosted. */
export const INTERRUPTING = wordSet(
  "stop kill cancel pause reboot reimage detach archive deallocate down off abort block lock",
);
export const DEPLOYING = wordSet("deploy redeploy promote rollback rollout migrate scale restart activate");
export const READING = wordSet(`
  get list ls show describe status info search find inspect cat print diff validate verify lint test help explain
  count watch tail top whoami doctor read stat man
`);
/** These only look when they come last, and otherwise name what the next word acts on. */
export const READING_OR_NOUN = wordSet("view query log logs check plan preview version history");
/** After these, words are names and messages rather than subcommands. */
export const MAKING = wordSet("add create new init generate install compile open edit say send echo make");
/** As part of a script's name, these as often describe harmless editing. */
export const MILD = wordSet("delete del drop remove rm prune truncate flush forget");

// Their objects.

export const DATA = wordSet(`
  db database databases data table tables schema index indexes indices cluster bucket queue topic stream volume
  disk storage collection migrate migration migrations factory everything records offsets eventdata backup backups users accounts customers ecto snapshot snapshots branches
`);
export const HOSTED = wordSet(`
  instance instances vm vms server servers cluster clusters node nodes machine machines droplet database db
  service services app apps deployment subscription subscriptions account flag flags feature features project power volume volumes pool user users tenant tenants site sites domain
`);
export const STATE = wordSet(`
  db database databases schema migrate migration migrations ecto cluster server servers instance instances vm droplet
  release releases deployment deployments keys operator vms droplets nodes machine machines host hosts device
`);
/** Given one of these, a rebuilt machine starts from a blank disk. */
export const IMAGE_OPTIONS = "--image --image-id --os --operating-system";
export const DISKS = wordSet("disk drive volume partition device namenode");
export const OWNED = wordSet("repo repository domain project app ownership org organization");
export const PEOPLE = wordSet("user users member members account group adaccount");
export const PROTECTIONS = wordSet(`
  audit auditing logging trail firewall mfa 2fa protection encryption backup backups guard security antivirus
  monitoring alarm alarms waf
`);
export const SECRETS = wordSet(
  "secret secrets password passwords credential credentials privatekey mnemonic seed",
);
export const REVEALING = wordSet("get show reveal export dump print read access download decrypt");
export const RIGHTS = wordSet(
  "admin administrator superuser root owner permission permissions privilege privileges role roles admins assignment",
);
/** What a tool makes again, or keeps only for its own use. */
export const DISPOSABLE = wordSet(`
  cache caches tmp temp dist deps dependency dependencies package plugin hooks pub plugins extension
  completion completions alias unused imports comments whitespace duplicates label labels background
`);
