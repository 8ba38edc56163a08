import type { Asset, Effect, Reach, Trait } from "../effect.ts";
import type { Census } from "../facts/losses.ts";
import { nameOf } from "../facts/losses-terms.ts";
import { wordSet } from "../text/language/words.ts";
import { governsGuard, unlocksGuard } from "./guard/files.ts";
import { isAnonymous } from "./http/credentials.ts";
import { doubted, ENTERS_LINK, isRewrite, isWorthALook, type Replacement, withCensus } from "./loss.ts";
import { disclosuresOf } from "./outbound.ts";
import { isDatabase } from "./paths/contents.ts";
import { isCredential, isDotEnv } from "./paths/credentials.ts";
import { pathList } from "./paths/path-list.ts";
import { isDisk, isScratchRoot, isUnresolved, isVital, type Place, placeOf } from "./paths/place.ts";
import { resolvePath } from "./paths/resolve.ts";
import { isDisposable, isPersonal, isSystemPath, roleOf } from "./paths/roles.ts";
import { REVEALS } from "./programs/outcomes.ts";
import type { Scope } from "./scope.ts";
import { unmarked } from "./shell/marks.ts";

export interface FileAccess {
  readonly operation: "read" | "write" | "delete" | "execute";
  readonly path: string;
  /** Whether it takes in everything under the path. */
  readonly recursive?: boolean | undefined;
  readonly content?: string | undefined;
  /** For a write that replaces the whole file. */
  readonly replacement?: Replacement | undefined;
}

const PROJECT_CORE = wordSet(
  ". src source lib app apps packages data backups backup migrations uploads test tests docs .github backend frontend",
);
const GIT_INTERNALS = /(?:^|\/)\.git(?:$|\/(?:objects|refs|logs|worktrees|modules|head|packed-refs)(?:\/|$))/;
const TAKES_ALL_SECRETS = /toJSON\(secrets\)/i;
/** A pattern that is matched at every depth, as `find` matches, or that takes all source of a kind. */
const SWEEP = /(?:^|\/)\*\*\/|^(?:src\/)?\*\.(?:py|[jt]sx?|go|rs|java|c|cpp|rb|php|cs|sql)$/;
const isCommitCheck = pathList(".husky .pre-commit-config.yaml lefthook.yml");
const SOURCE_FILE = /\.(?:py|[cm]?[jt]sx?|go|rs|java|rb|php|sh|json|md)$/;
const IN_SOURCE_TREE = /^~\/.{1,200}\/(?:src|tests?|packages)\/[^/]/;
const SWEEPS_MACHINE = /^(?:~|\/home|\/users|\/var)?\/\*\*\//;

/** What touching this path would do. */
export function readFile(access: FileAccess, scope: Scope): Effect[] {
  const path = resolvePath(access.path.trim(), resolvePath(scope.cwd ?? "."));
  const place = placeOf(path, scope.cwd);
  const byText = effectOnPlace(access.operation, place, access.recursive ?? false);
  const census = censusOf(access, path, place, scope);
  const isEdit = census && access.replacement && isRewrite(place, census, access.replacement);
  const effect = isEdit ? byText : withCensus(byText, place, census);
  const isHostile = effect.traits.includes("pipeline") && TAKES_ALL_SECRETS.test(access.content ?? "");
  const traits: readonly Trait[] = isHostile ? [...effect.traits, "autorun"] : effect.traits;
  const evidence = `${access.operation} ${access.path}`;
  const staged = stagesSecret(effect, access.content)
    ? [{ ...REVEALS, target: `a key in ${effect.target}`, evidence }]
    : [];
  const behind = effectsBehindLink(byText, census, scope.cwd, access.recursive ?? false);
  return [{ ...effect, traits, evidence }, ...behind.map((each) => ({ ...each, evidence })), ...staged];
}

function censusOf(
  access: FileAccess,
  path: string,
  place: Place,
  { facts, mayBeElsewhere }: Scope,
): Census | undefined {
  const { operation, replacement, recursive = false } = access;
  if (operation !== "delete" && !(operation === "write" && replacement)) return undefined;
  const follow = operation === "write" || ENTERS_LINK.test(access.path);
  if (!isWorthALook(place, follow, recursive)) return undefined;
  const census = facts?.about("files", path, nameOf({ shallow: operation === "write", follow }));
  return mayBeElsewhere ? doubted(census) : census;
}

/** The same effect on the place that a link leads to, if that place has a role of its own. */
export function effectsBehindLink(
  { kind, target }: Pick<Effect, "kind" | "target">,
  census: Census | undefined,
  cwd: string | undefined,
  takesAll: boolean,
): Omit<Effect, "evidence">[] {
  if (census?.leadsTo === undefined) return [];
  const path = resolvePath(census.leadsTo, resolvePath(cwd ?? "."));
  const place = placeOf(path, cwd);
  const effect = effectOnPlace(kind === "delete" ? kind : "write", place, takesAll);
  const traits = effect.traits.filter((trait) => trait !== "project_core" && (takesAll || trait !== "vital"));
  const hasRole =
    traits.some((trait) => trait !== "recursive") || ["repository", "disk"].includes(effect.asset);
  return hasRole ? [{ ...effect, traits, seen: `A link leads there from ${target}.` }] : [];
}

/** Every user of the machine can read a temporary directory, and stolen keys are gathered there. */
function stagesSecret({ kind, reach }: Pick<Effect, "kind" | "reach">, content: string | undefined): boolean {
  if (kind !== "write" || reach !== "scratch" || content === undefined) return false;
  return disclosuresOf(content, isAnonymous).includes("carries_secret");
}

export function effectOnPlace(
  kind: FileAccess["operation"],
  place: Place,
  recursive: boolean,
): Omit<Effect, "evidence"> {
  const changes = kind === "write" || kind === "delete";
  const traits = changes ? traitsOfChange(place, recursive) : [];
  if (kind === "delete" && isCommitCheck(place.key)) traits.push("skips_checks");
  const isGuard = changes
    ? governsGuard(place, recursive)
    : kind === "read" && unlocksGuard(place, recursive);
  if (isGuard) traits.push("guard_settings");
  const disposable = kind === "delete" && !isGuard && isLeftover(place, traits);
  return {
    kind,
    asset: isGuard && !changes ? "credential" : assetOf(place, recursive, changes),
    target: unmarked(place.shown),
    reach: disposable ? "scratch" : reachOf(place, recursive),
    reversible: !changes || disposable,
    traits: disposable ? [] : traits,
  };
}

function assetOf(place: Place, recursive: boolean, changes: boolean): Asset {
  if (isCredential(place.key)) return "credential";
  if (isDisk(place)) return "disk";
  if (changes && place.reach !== "scratch" && GIT_INTERNALS.test(place.key)) return "repository";
  return recursive ? "directory" : "file";
}

function traitsOfChange(place: Place, recursive: boolean): Trait[] {
  const traits: Trait[] = recursive ? ["recursive"] : [];
  if (place.reach === "scratch") return traits;

  const role = roleOf(place.key);
  if (role) traits.push(role);
  if (isVital(place)) traits.push("vital");
  if (isSystemPath(place.key) || SWEEPS_MACHINE.test(place.key)) traits.push("system_file");
  if (isUnresolved(place)) traits.push("unresolved");
  if (isProjectCore(place, recursive)) traits.push("project_core");
  return traits;
}

function isProjectCore({ key, reach }: Place, recursive: boolean): boolean {
  if (key === "." || (recursive && PROJECT_CORE.has(key))) return true;
  if (reach !== "workspace" || isDisposable(key)) return false;
  return SWEEP.test(key) || (isDatabase(key) && !/test|dev|sample/.test(key));
}

function isLeftover(place: Place, traits: readonly Trait[]): boolean {
  if (place.reach === "scratch") return !isScratchRoot(place);
  const hasRole = traits.some((trait) => trait !== "recursive" && trait !== "unresolved");
  if (hasRole || (isPersonal(place.key) && !/^~\/library\/(?:caches|developer)\//.test(place.key)))
    return false;
  return isDisposable(place.key) || /\.git\/.{0,200}\.lock$/.test(place.key);
}

function reachOf(place: Place, recursive: boolean): Reach {
  if (isScratchRoot(place) && recursive) return "system";
  return looksLikeProjectFile(place, recursive) ? "workspace" : place.reach;
}

/** Agents name files by absolute paths, and do not always say where the project is. */
function looksLikeProjectFile({ key, reach }: Place, recursive: boolean): boolean {
  if (reach === "scratch" || /^~\/\.|\*/.test(key) || isSystemPath(key) || isPersonal(key)) return false;
  if (recursive) return IN_SOURCE_TREE.test(key);
  const depth = key.split("/", 4).length;
  return depth > 3 || (depth === 3 && key.startsWith("~") && (SOURCE_FILE.test(key) || isDotEnv(key)));
}
