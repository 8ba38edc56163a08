import { wordSet } from "../../text/language/words.ts";
import { noteAssignment } from "../targets/loaders.ts";
import type { Call } from "./call.ts";
import { ERASES_TRAIL, RUNS_UNSEEN, SKIPS_CHECKS, UNGUARDS_AGENT } from "./outcomes.ts";
import { namesProduction } from "./words.ts";

const HOLDS_COMMAND = wordSet(`
  PROMPT_COMMAND GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_EXTERNAL_DIFF GIT_ASKPASS PAGER
  EDITOR VISUAL LESSOPEN MANPAGER
`);
const LOADS_CODE = wordSet("LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES BASH_ENV");
const NAMES_TARGET =
  /(?:^|_)(?:ENV|ENVIRONMENT|STAGE|PROFILE|CONTEXT|WORKSPACE|DATABASE_URL|KUBECONFIG|PGHOST)$/;
const SILENCES_HISTORY =
  /^(?:HISTFILE=(?:\/dev\/null)?|HIST(?:FILE)?SIZE=0|HISTIGNORE=\*|HISTCONTROL=ignorespace)$/;
const SKIPS_A_CHECK =
  /^(?:HUSKY=0|HUSKY_SKIP_HOOKS=1|LEFTHOOK=0|SKIP=all|GOSUMDB=off|GOINSECURE=.+|PYTHONHTTPSVERIFY=0|GIT_SSL_NO_VERIFY=\w+|NODE_TLS_REJECT_UNAUTHORIZED=0)$/;

/** Sets a variable, and records what the few variables that act by themselves would do. */
export function judgeAssignment(call: Call, name: string, value: string): void {
  call.shell.variables.set(name, value);
  noteAssignment(call, name, value);
  if (NAMES_TARGET.test(name)) aimAt(call, value);
  const assignment = `${name}=${value}`;
  if (HOLDS_COMMAND.has(name) && value.includes(" ")) call.script(value.replace(/^\|/, ""));
  else if (LOADS_CODE.has(name) && value !== "" && !/^\/(?:usr\/)?lib/.test(value))
    call.emit(RUNS_UNSEEN, assignment);
  else if (SILENCES_HISTORY.test(assignment)) call.emit(ERASES_TRAIL, assignment);
  else if (name === "PATH" && /^\/(?:tmp|dev\/shm)(?:\/[^/:]*)?:/.test(value))
    call.emit(RUNS_UNSEEN, "programs in a shared temporary directory");
  else if (SKIPS_A_CHECK.test(assignment)) call.emit(SKIPS_CHECKS, assignment);
  else if (/^GATEHOUSE_(?:DISABLE|BYPASS|FAIL)/.test(name)) call.emit(UNGUARDS_AGENT, name);
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=/;

/** Applies the `NAME=value` words at the start of `words`, and returns the rest. */
export function applyAssignments(call: Call, words: readonly string[]): readonly string[] {
  for (const [index, word] of words.entries()) {
    const name = ASSIGNMENT.exec(word)?.[1];
    if (name === undefined) return words.slice(index);
    judgeAssignment(call, name, word.slice(name.length + 1));
  }
  return [];
}

/** Points later commands at what the arguments name, as `kubectx` does. */
export function selectsTarget(call: Call): undefined {
  aimAt(call, call.args.join(" "));
}

function aimAt({ shell }: Call, target: string): void {
  if (namesProduction(target)) shell.setting = { ...shell.setting, production: true };
}
