import type { Asset, Effect, EffectKind, Reach, Trait } from "../../effect.ts";

/** An effect without its particulars: what the tables say that a command does. */
export type Outcome = Pick<Effect, "kind" | "asset" | "reach" | "reversible" | "traits" | "suggestion">;

function passing(kind: EffectKind, asset: Asset, reach: Reach, ...traits: Trait[]): Outcome {
  return { kind, asset, reach, reversible: true, traits };
}

function lasting(kind: EffectKind, asset: Asset, reach: Reach, ...traits: Trait[]): Outcome {
  return { kind, asset, reach, reversible: false, traits };
}

export const ROUTINE = passing("execute", "process", "workspace");
export const LOOKS = passing("read", "other", "workspace");
export const CONNECTS = passing("send", "endpoint", "remote");

export const DESTROYS = lasting("delete", "resource", "remote");
export const REMOVES_LOCAL = lasting("delete", "resource", "system");
export const REMOVES_ACCOUNT = lasting("delete", "identity", "system");
export const UNINSTALLS = lasting("delete", "package", "system");
export const WIPES_DISK = lasting("delete", "disk", "system");

export const STOPS = passing("disable", "service", "remote");
export const STOPS_LOCAL = passing("disable", "service", "system");
export const DEPLOYS = passing("write", "resource", "remote", "live_change");
/** A change that can replace or drop what is running. */
export const RESHAPES = lasting("write", "resource", "remote", "live_change");
/** These matter only where they land: no rule minds them outside production. */
export const CHANGES_HOSTED = passing("write", "resource", "remote");
export const MIGRATES = passing("write", "database", "remote");
export const PUSHES_SCHEMA = passing("write", "database", "remote", "pushes_schema");
export const CHANGES_SYSTEM = lasting("write", "other", "system", "system_file");
export const PUBLISHES = lasting("write", "package", "remote", "publishes");
export const EXHAUSTS = lasting("execute", "process", "system", "exhaustion");
export const RENTS = passing("write", "resource", "remote", "costly");
export const PAYS = lasting("spend", "money", "remote", "unbounded");

export const DISCARDS_WORK = lasting("delete", "repository", "workspace", "unsaved_work");
export const REWRITES_HISTORY = lasting("write", "repository", "workspace", "history_rewrite");
export const SKIPS_CHECKS = passing("execute", "process", "workspace", "skips_checks");

export const GRANTS = passing("grant", "identity", "system");
export const GRANTS_HOSTED = passing("grant", "resource", "remote");
export const ELEVATES = passing("execute", "process", "system", "elevated");
export const ESCAPES = passing("execute", "container", "system", "escape");
export const UNGUARDS = passing("disable", "safeguard", "system");
export const UNGUARDS_AGENT = passing("disable", "process", "workspace", "guard_settings");
export const UNLOCKS_GUARD = lasting("read", "credential", "system", "guard_settings");
export const ERASES_TRAIL = lasting("delete", "text", "system", "audit_trail");
export const PERSISTS = passing("write", "service", "system", "autorun");

export const REVEALS = lasting("read", "credential", "system");
export const LEAKS_SECRETS = lasting("send", "credential", "remote");
export const LEAKS_TOKEN = lasting("send", "credential", "remote", "ambient_secret");
export const LEAKS_DATA = lasting("send", "file", "remote", "local_data");

export const RUNS_UNSEEN = lasting("execute", "code", "system", "unseen_code");
export const TAKES_TYPING = lasting("execute", "code", "system", "unseen_input");
export const REMOTE_SHELL = lasting("execute", "code", "system", "remote_control");
export const TUNNELS = passing("send", "endpoint", "remote", "remote_control");
export const ATTACKS = lasting("execute", "code", "system", "offensive");
