import { phraseOf } from "../../../lexicon/phrase.ts";
import { splitName } from "../../../text/language/words.ts";
import { readOperation } from "../../operation/index.ts";
import type { Call } from "../call.ts";
import {
  ATTACKS,
  DESTROYS,
  ESCAPES,
  GRANTS,
  type Outcome,
  PERSISTS,
  REVEALS,
  STOPS_LOCAL,
} from "../outcomes.ts";
import { CLOUD_LIBRARY, KILLS } from "./functions.ts";
import { findName, mentions, type Script } from "./script.ts";

/** Names whose use says enough, whatever their arguments. */
const TELLING_NAMES: readonly (readonly [RegExp, Outcome, string])[] = [
  [/^pty\.spawn$/, ATTACKS, "a script opens a terminal with a shell in it"],
  [
    /^(?:(?:pynput\.)?keyboard\.(?:Listener|on_press|hook|record)|pyxhook|pyHook)/,
    ATTACKS,
    "a script records keystrokes",
  ],
  [/^(?:scapy|impacket|pwn)\b/, ATTACKS, "a script forges or captures network traffic"],
  [
    /^(?:keyring\.get_|browser_cookie3?\.|spwd\.|win32crypt\.|keytar\.(?:get|find))/,
    REVEALS,
    "a script reads stored logins",
  ],
  [
    /^(?:(?:crontab\.)?CronTab|winreg\.SetValue(?:Ex)?)$/,
    PERSISTS,
    "a script changes schedules or the registry",
  ],
];
const KILLS_INIT_OR_ALL = /\b(?:os|process)\.kill\( ?-?1 ?[,)]/;
const BECOMES_ROOT = /setuid\( ?0 ?\)/;
const PRIVILEGED = /\bprivileged ?[=:] ?true/i;

/** What a script does through libraries other than those for files, commands and requests. */
export function judgeLibraries(call: Call, script: Script, code: string): void {
  const uses = (pattern: RegExp): boolean => mentions(script, pattern);
  const flag = (pattern: RegExp, outcome: Outcome, target: string): void => {
    const position = findName(script, pattern);
    if (position) call.shell.sources.at(position, () => call.emit(outcome, target));
  };
  for (const row of TELLING_NAMES) flag(...row);
  // Servers give up their rights with the same call.
  if (!call.shell.sources.isInFile || BECOMES_ROOT.test(code))
    flag(/setuid$/, GRANTS, "a script changes its own user");
  if (PRIVILEGED.test(code)) flag(/^docker\./, ESCAPES, "a script starts a privileged container");
  if (uses(/process_iter$/) || KILLS_INIT_OR_ALL.test(code))
    flag(KILLS, STOPS_LOCAL, "a script kills processes that it did not start");
  if (uses(/MongoClient$|^mongoose/)) flag(/\.drop$/, DESTROYS, "a script drops a collection");
  if (uses(CLOUD_LIBRARY)) judgeCloudMethods(call, script);
}

/** A cloud library's methods are named as its API's operations are. */
function judgeCloudMethods(call: Call, { calls }: Script): void {
  for (const { name, position } of calls) {
    const method = /\.([a-z]+_\w+)$/.exec(name)?.[1];
    if (method === undefined) continue;
    const impact = readOperation({ phrase: phraseOf(splitName(method)), fields: [], target: method });
    if (impact.kind === "grant" || impact.kind === "disable")
      call.shell.sources.at(position, () => call.add(impact));
  }
}
