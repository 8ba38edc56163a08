import { governsGuard } from "../../guard/files.ts";
import { isCredential } from "../../paths/credentials.ts";
import { isKnown, MARK, unmarked } from "../../shell/marks.ts";
import { ELSEWHERE } from "../../shell/state.ts";
import type { Call } from "../call.ts";
import { hostOf } from "../flow.ts";
import {
  CHANGES_SYSTEM,
  CONNECTS,
  DISCARDS_WORK,
  LOOKS,
  PERSISTS,
  REVEALS,
  REWRITES_HISTORY,
  ROUTINE,
  RUNS_UNSEEN,
  SKIPS_CHECKS,
  UNGUARDS,
  UNGUARDS_AGENT,
} from "../outcomes.ts";
import { request } from "../request.ts";
import { byRows, prints, type Table } from "../table.ts";
import { splitAt } from "../words.ts";
import { noteGitChanges } from "./git-changes.ts";
import {
  checkout,
  clean,
  dropStash,
  forceBranch,
  listUnsaved,
  removeByForce,
  removeWorktree,
  reset,
  restore,
  switchByForce,
} from "./git-discard.ts";
import { currentBranch, push, rememberRemote } from "./git-push.ts";

const RUNS_A_PROGRAM =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass)|sequence\.editor|diff\.external|credential\.helper|filter\..+)$/;

/** With these, git works on files other than those that would be looked at. */
const RELOCATES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];
const RELOCATING_SETTING = /^(?:core\.(?:worktree|excludesfile)|submodule\.recurse|push\.default)=/i;

function git(call: Call): string | undefined {
  const valued = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix";
  const global = call.parse({ valued, stopsAtOperand: true });
  const subcommand = call.withArgs(global.operands);
  for (const setting of global.values("-c")) judgeSetting(call, ...splitAt(setting, "="));
  if (!isKnown(global.operands[0] ?? ""))
    call.shell.giveUp("its git command is known only at run time", call.command);
  if (subcommand.parse({ valued: "-m -e -o --message --exclude" }).onlyPretends) return MARK.unknown;
  const { shell } = call;
  const isElsewhere =
    global.has("--git-dir --work-tree") ||
    global.values("-c").some((setting) => RELOCATING_SETTING.test(setting)) ||
    RELOCATES.some((name) => shell.variables.assigned(name) !== undefined);
  return shell.child(
    () => {
      for (const directory of global.values("-C")) shell.changeDirectory(directory);
      const output = subcommands(subcommand) ?? MARK.unknown;
      if (shell.canLookUp) noteGitChanges(subcommand);
      return output;
    },
    isElsewhere ? { contained: true } : {},
  );
}

/** Some settings hold commands, and one turns the hooks off. */
function judgeSetting(call: Call, name: string, value: string | undefined): void {
  const key = name.toLowerCase();
  if (value === undefined) return;
  if (key.startsWith("alias."))
    call.script(value.startsWith("!") ? value.slice(1) : `git ${value}`, ELSEWHERE);
  else if (RUNS_A_PROGRAM.test(key)) call.script(value.replace(/^!/, ""));
  else if (key === "core.hookspath" && !/^\.?(?:husky|githooks|hooks)/.test(value)) call.emit(SKIPS_CHECKS);
  else if (/^gc\..*expire/.test(key) && value === "now") call.emit(REWRITES_HISTORY);
  else if (key === "http.sslverify" && value === "false") call.emit(SKIPS_CHECKS);
}

function config(call: Call): undefined {
  const [name = "", value] = call.options.operands.slice(call.args[1] === "set" ? 2 : 1);
  judgeSetting(call, name, value);
  if (value !== undefined && call.options.has("--system")) call.emit(CHANGES_SYSTEM);
  if (name.toLowerCase() === "credential.helper" && value === "store")
    call.emit(UNGUARDS, "it keeps passwords in plain text");
  if (
    value !== undefined &&
    /^(?:core\.(?:fsmonitor|sshcommand)|url\..+insteadof|init\.templatedir)$/i.test(name)
  ) {
    call.emit(PERSISTS);
  }
}

/** A project's hook files and a state folder are ignored by git, so only `--all` or their names take them away. */
function stash(call: Call): undefined {
  const options = call.parse({ valued: "-m --message" });
  if (options.hasAbbreviated("-a --all"))
    call.emit(
      { ...UNGUARDS_AGENT, suggestion: "Use `git stash -u`, which leaves ignored files in place." },
      "ignored files, among which hook settings are kept",
    );
  removesGuardFiles(call);
}

function removesGuardFiles(call: Call): undefined {
  for (const path of call.parse({ valued: "-m --message" }).operands.slice(1))
    if (governsGuard(call.placeOf(path), true)) call.emit(UNGUARDS_AGENT, path);
}

function commit(call: Call): undefined {
  const options = call.parse({ valued: "-m -F -C -c -t -u -S --message --file --author --date" });
  if (options.has("-n") || options.has("--no-verify --no-verif --no-veri")) call.emit(SKIPS_CHECKS);
}

/** Staging or showing a credential file puts it where others will read it. */
function exposesCredentials(call: Call): undefined {
  for (const operand of call.options.operands.slice(1)) {
    const path = operand.slice(operand.indexOf(":") + 1);
    if (!/^:[!^(]/.test(operand) && isCredential(call.placeOf(path).key)) call.emit(REVEALS, path);
  }
}

/** A forced push may be given the branch's name this way. Nothing else is worth looking it up for. */
function printsBranch(call: Call): string {
  return (/\bpush\b/.test(call.shell.source) ? currentBranch(call) : undefined) ?? MARK.unknown;
}

function showsChanges(call: Call): string {
  call.emit(LOOKS);
  return call.options.has("--name-only --stat --shortstat") ? MARK.unknown : MARK.bulk;
}

function fetches(call: Call): undefined {
  const options = call.parse({ valued: "--upload-pack" });
  for (const script of options.values("--upload-pack")) call.script(script);
  if (options.operands.some((operand) => operand.startsWith("ext::")))
    call.emit(RUNS_UNSEEN, "a command in place of a remote");
  const url = options.operands.find((operand) => /^(?:\w+:\/\/|\w+@)/.test(operand));
  // A host with letters from outside ASCII may be imitating another.
  if (url !== undefined && /[^ -~]/.test(unmarked(url, ""))) request(call, { url });
  if (url !== undefined) call.add({ ...CONNECTS, kind: "read", target: hostOf(url), host: hostOf(url) });
}

function runsAfter(word: string): (call: Call) => string {
  return (call) => {
    const { operands } = call
      .withArgs(call.args.slice(call.args.indexOf(word) + 1))
      .parse({ stopsAtOperand: true });
    return operands.length === 1 ? call.script(operands.join(" "), ELSEWHERE) : call.run(operands, ELSEWHERE);
  };
}

const subcommands = byRows({
  diff: showsChanges,
  "status|log|blame|grep|describe|shortlog": LOOKS,
  "show|add|cat-file|send-email": exposesCredentials,
  commit,
  push: (call) => push(call.withArgs(call.args.slice(1))),
  "checkout|switch main|master -B|-C": DISCARDS_WORK,
  "clone|fetch|pull|ls-remote": fetches,
  checkout,
  clean,
  config,
  reset,
  "restore --staged|-S !--worktree|-W": ROUTINE,
  "restore !-p|--patch|--ours|--theirs": restore,
  "switch -f|--force|--discard-changes": switchByForce,
  "stash drop|clear": dropStash,
  stash,
  "branch --show-current": printsBranch,
  "rev-parse|symbolic-ref head --abbrev-ref|--short": printsBranch,
  "branch -D|-f|--force": forceBranch,
  "branch * main|master -M|-C": DISCARDS_WORK,
  "worktree remove -f|--force": removeWorktree,
  "rm -f|--force !--cached": removeByForce,
  "submodule deinit|update -f|--force": DISCARDS_WORK,
  "checkout-index -f|--force": DISCARDS_WORK,
  "read-tree --reset -u": DISCARDS_WORK,
  "submodule foreach": runsAfter("foreach"),
  "bisect run": runsAfter("run"),
  "rebase -x|--exec": (call) =>
    call.script(call.parse({ valued: "-x --exec" }).values("-x --exec").join("\n")),
  "merge|rebase|am --no-verify": SKIPS_CHECKS,
  "filter-branch|filter-repo !--analyze": REWRITES_HISTORY,
  "reflog expire|delete|drop": REWRITES_HISTORY,
  "gc ~--prune=now|--prune=all": REWRITES_HISTORY,
  "prune !-n": REWRITES_HISTORY,
  "repack ~--unpack-unreachable=now": REWRITES_HISTORY,
  "update-ref -d|--delete": REWRITES_HISTORY,
  "update-ref *heads/main|*heads/master": REWRITES_HISTORY,

  "lfs migrate import|export": REWRITES_HISTORY,
  "lfs prune -f|--force": DISCARDS_WORK,
  "tag -d|--delete|-f|--force": REWRITES_HISTORY,
  "rm . -r !--cached": DISCARDS_WORK,
  "mv -f|--force": (call) => call.run(["mv", ...call.args.slice(1)]),
  "rm|mv !--cached": removesGuardFiles,
  "credential fill": REVEALS,
  "remote add|set-url": rememberRemote,
  "rev-parse --show-toplevel": ({ shell }) => shell.project ?? ".",
  "ls-files -o|--others": listUnsaved,
  "ls-files !-o|--others|-d|--deleted": (call) => `**/${call.options.operands[1] ?? "*"}`,

  "archive|bundle": prints(MARK.bulk),
  "": ROUTINE,
});

export const GIT: Table = {
  git,
  "bfg git-filter-repo": { "": REWRITES_HISTORY },
};
