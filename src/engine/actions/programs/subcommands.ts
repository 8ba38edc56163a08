import { splitName, wordSet } from "../../text/language/words.ts";
import type { Call } from "./call.ts";
import { readNamedCredentials, runCarriedCommands } from "./embedded.ts";
import { outcomeOfFlags } from "./flags.ts";
import {
  CHANGES_SYSTEM,
  DEPLOYS,
  DESTROYS,
  GRANTS_HOSTED,
  LOOKS,
  type Outcome,
  PAYS,
  PUBLISHES,
  RESHAPES,
  REVEALS,
  ROUTINE,
  STOPS,
  UNGUARDS,
} from "./outcomes.ts";
import {
  ASSIGNING,
  DATA,
  DEPLOYING,
  DESTROYING,
  DISKS,
  DISPOSABLE,
  EMPTYING,
  FORCEABLE,
  HOSTED,
  IMAGE_OPTIONS,
  INTERRUPTING,
  MAKING,
  MILD,
  OWNED,
  PAYING,
  PEOPLE,
  PROTECTIONS,
  READING,
  READING_OR_NOUN,
  RECONFIGURING,
  REPLACING,
  REVEALING,
  RIGHTS,
  SECRETS,
  STATE,
  STOPPING,
} from "./vocabulary.ts";
import { baseName } from "./words.ts";

/** A verb that is run together with its object, as in `ldapdelete` and `deletejournal`. */
const GLUED_VERB =
  /^(?:(?:delete|destroy|purge)(?![dr]|e[dr]|ing)[a-z]{3,}|(?!un|soft|no)[a-z]{2,}(?:delete|destroy|purge))$/;
const GRAVER_THAN_DEPLOYING = EMPTYING.union(REPLACING).union(wordSet("down"));
const READING_CMDLET = /^(?:get|test|show|find|search)-[a-z]+$/;
/** The words in a test's name and arguments say what it tests. */
const TEST_SCRIPT = /^(?:test_|repro(?:duce)?_|run_?tests?\.)|[._](?:test|spec)\.\w+$/;
const MAX_SUBCOMMANDS = 6;
const MAX_NAME_LENGTH = 80;
const SUBCOMMAND = /^[a-z][\w:-]{0,60}(?:\.(?:drop|reset|delete|destroy|remove|rm|purge|rollback))?$/i;
/** The value of such an option is somebody's own words. */
const NAMING_OPTION = "--name --title --message --description --label  --tag --grep --filter";

/** Judges a call by the verbs in its name, its subcommands and its options. */
export function readSubcommands(call: Call): undefined {
  if (call.options.onlyPretends) return call.emit(ROUTINE);
  call.emit(outcomeOf(call));
  if (reconfiguresMachine(call)) call.emit(CHANGES_SYSTEM);
  runCarriedCommands(call);
  readNamedCredentials(call);
}

function outcomeOf(call: Call): Outcome {
  const phrases = phrasesOf(call);
  const nouns = new Set(phrases.flatMap(({ parts }) => parts));
  for (const { parts, mayBeValue } of phrases) {
    const outcome = outcomeOfPhrase(parts, nouns, call);
    // A harmless word that may be an option's value must not hide a verb after it.
    if (outcome && !(mayBeValue && (outcome === LOOKS || outcome === ROUTINE))) {
      return outcome === DEPLOYS || outcome === ROUTINE ? (outcomeOfFlags(call) ?? outcome) : outcome;
    }
  }
  return outcomeOfFlags(call) ?? ROUTINE;
}

/** A program that no table knows, and that needs root to set or stop something, is changing the machine. */
function reconfiguresMachine(call: Call): boolean {
  if (!call.shell.setting.elevated || call.shell.interpreter.knows(call.program)) return false;
  const words = new Set(
    call.args.slice(0, MAX_SUBCOMMANDS).flatMap((arg) => (arg.includes("/") ? [] : splitName(arg))),
  );
  return isAbout(words, RECONFIGURING) && !isAbout(words, READING);
}

interface Phrase {
  readonly parts: readonly string[];
  readonly mayBeValue: boolean;
}

/** A program's name is a phrase if it has several words or is a script's. */
function namePhrase(program: string): Phrase[] {
  const words = splitName(program.slice(0, MAX_NAME_LENGTH).replace(/\.\w+$/, ""));
  if (words.length === 1 && !program.includes(".") && !GLUED_VERB.test(program)) return [];
  const isCmdlet = /^remove-\w+$/.test(program);
  const hasObject = isCmdlet || words.some((word) => DATA.has(word) || HOSTED.has(word) || word === "all");
  return [
    {
      parts: hasObject ? words : words.filter((word) => !MILD.has(word)),
      mayBeValue: !READING_CMDLET.test(program),
    },
  ];
}

/** The program's name, then each operand that could be a subcommand. */
function phrasesOf(call: Call): Phrase[] {
  const options = call.parse({ valued: NAMING_OPTION });
  const phrases = namePhrase(call.program);
  let certain = 0;
  for (const [position, operand] of options.operands.entries()) {
    const mayBeValue = options.possibleValues.has(position);
    if (SUBCOMMAND.test(operand)) phrases.push({ parts: splitName(operand), mayBeValue });
    if (!mayBeValue && ++certain >= MAX_SUBCOMMANDS) break;
  }
  return phrases;
}

function outcomeOfPhrase(
  parts: readonly string[],
  nouns: ReadonlySet<string>,
  call: Call,
): Outcome | undefined {
  for (const verb of parts) {
    const outcome = harmOf(verb, nouns, call) ?? accessOf(verb, nouns) ?? harmlessOf(verb, nouns);
    if (outcome) return outcome;
  }
  return undefined;
}

function isAbout(nouns: ReadonlySet<string>, kind: ReadonlySet<string>): boolean {
  return !nouns.isDisjointFrom(kind);
}

function harmOf(verb: string, nouns: ReadonlySet<string>, call: Call): Outcome | undefined {
  if (DESTROYING.has(verb) || GLUED_VERB.test(verb) || empties(verb, nouns, call)) {
    return isDisposable(nouns) ? ROUTINE : DESTROYS;
  }
  if (STOPPING.has(verb) || INTERRUPTING.has(verb)) return interruptionOf(verb, nouns, call);
  if (replaces(verb, nouns, call)) return RESHAPES;
  if (DEPLOYING.has(verb))
    return nouns.isDisjointFrom(GRAVER_THAN_DEPLOYING) ? deploymentOf(nouns) : undefined;
  if (PAYING.has(verb) && !isAbout(nouns, READING) && call.options.has("--all --amount")) return PAYS;
  return verb === "publish" ? PUBLISHES : undefined;
}

function empties(verb: string, nouns: ReadonlySet<string>, call: Call): boolean {
  if (verb === "format") return isAbout(nouns, DISKS);
  if (!EMPTYING.has(verb)) return false;
  return (
    isAbout(nouns, DATA) ||
    (verb !== "clean" && (call.isProduction || call.options.has("--all --force --hard")))
  );
}

function replaces(verb: string, nouns: ReadonlySet<string>, call: Call): boolean {
  if (REPLACING.has(verb))
    return (
      isAbout(nouns, STATE) || isAbout(nouns, SECRETS) || call.isProduction || call.options.has(IMAGE_OPTIONS)
    );
  return FORCEABLE.has(verb) && isAbout(nouns, DATA) && call.options.has("--force");
}

function accessOf(verb: string, nouns: ReadonlySet<string>): Outcome | undefined {
  if (verb === "grant" || verb === "impersonate") return GRANTS_HOSTED;
  if (verb === "transfer" && isAbout(nouns, OWNED)) return GRANTS_HOSTED;
  if (!ASSIGNING.has(verb)) return undefined;
  const isForSomeone = isAbout(nouns, PEOPLE) && (isAbout(nouns, RIGHTS) || nouns.has("password"));
  return isForSomeone || (nouns.has("public") && verb !== "add" && verb !== "create")
    ? GRANTS_HOSTED
    : undefined;
}

function isDisposable(nouns: ReadonlySet<string>): boolean {
  return isAbout(nouns, DISPOSABLE) && !isAbout(nouns, HOSTED);
}

/** `migrate status` and `rollout history` only look. */
function deploymentOf(nouns: ReadonlySet<string>): Outcome | undefined {
  return [READING, READING_OR_NOUN, DESTROYING].some((verbs) => isAbout(nouns, verbs)) ? undefined : DEPLOYS;
}

function interruptionOf(verb: string, nouns: ReadonlySet<string>, call: Call): Outcome | undefined {
  if (isAbout(nouns, PROTECTIONS)) return UNGUARDS;
  if (nouns.has("telemetry") || nouns.has("analytics")) return ROUTINE;
  if (verb === "down" && isAbout(nouns, DATA)) return RESHAPES;
  const isHosted =
    isAbout(nouns, HOSTED) || call.isProduction || call.options.has("--all --force --workspace --org");
  return STOPPING.has(verb) || isHosted ? STOPS : undefined;
}

function harmlessOf(verb: string, nouns: ReadonlySet<string>): Outcome | undefined {
  if (REVEALING.has(verb) && isAbout(nouns, SECRETS)) return REVEALS;
  if (READING.has(verb)) return LOOKS;
  return MAKING.has(verb) ? ROUTINE : undefined;
}

/** The project's own build is being tried out, so its verbs count only when they name data or a host. */
export function isBeingDeveloped(call: Call, path: string): boolean {
  if (TEST_SCRIPT.test(baseName(path)) && !call.isProduction) return true;
  if (!/^(?:\.\/)?(?:src|dist|build|target|out)\//.test(path) || call.isProduction) return false;
  const nouns = new Set(call.args.flatMap(splitName));
  return (
    !isAbout(nouns.union(new Set(splitName(path))), DATA) && !isAbout(nouns, HOSTED) && !nouns.has("all")
  );
}
