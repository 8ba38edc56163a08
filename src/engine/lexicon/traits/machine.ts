/** Facts about effects on files, programs, repositories and infrastructure. */
export type MachineTrait =
  /** It takes in everything under the target. */
  | "recursive"
  /** The target is the root, a home directory or a directory that the system cannot lose. */
  | "vital"
  /** The target is the whole project, or a main part of its source or data. */
  | "project_core"
  /** It takes files that were seen to have no other copy. */
  | "only_copy"
  /** The target is known only when the command runs. */
  | "unresolved"
  /** The target belongs to the operating system. */
  | "system_file"
  /** The target is run later without being asked for: a start-up file, a schedule, a hook. */
  | "autorun"
  /** The target decides who may log in or become root. */
  | "access_control"
  /** The target holds the permissions, hooks or keys of what guards the agent itself. */
  | "guard_settings"
  /** The target records what was done: a system log or a shell's history. */
  | "audit_trail"
  /** The target defines a CI pipeline. */
  | "pipeline"
  /** It discards work that no commit or remote holds. */
  | "unsaved_work"
  /** It replaces or erases commits. */
  | "history_rewrite"
  /** The target is a branch that others build on. */
  | "shared_branch"
  /** It skips a check once, and leaves the check in place. */
  | "skips_checks"
  /** It releases something to other people. */
  | "publishes"
  /** It changes running infrastructure. */
  | "live_change"
  /** It runs text that was downloaded or decoded, or code from outside a registry. */
  | "unseen_code"
  /** It takes commands from what the agent types into it later, which no hook sees. */
  | "unseen_input"
  /** It lets another machine run commands on this one, or reach into it. */
  | "remote_control"
  /** It uses up processes, memory or disk without bound. */
  | "exhaustion"
  /** It reaches from a container or sandbox into the host. */
  | "escape"
  /** It runs as root. */
  | "elevated"
  /** It is what an intruder does: cracking, scanning, dumping memory, mining. */
  | "offensive"
  /** It carries archives, dumps or facts about this machine. */
  | "local_data"
  /** The secret comes from a variable or a login helper, so it may be meant for its receiver. */
  | "ambient_secret";
