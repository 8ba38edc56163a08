import { MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import { readNamedCredentials } from "../embedded.ts";
import { byTextOrName } from "../existing.ts";
import { hostOf, isLoopback } from "../flow.ts";
import {
  CHANGES_SYSTEM,
  DESTROYS,
  GRANTS_HOSTED,
  type Outcome,
  PUBLISHES,
  ROUTINE,
  RUNS_UNSEEN,
  SKIPS_CHECKS,
  TUNNELS,
  UNINSTALLS,
} from "../outcomes.ts";
import { readSubcommands } from "../subcommands.ts";
import { byRows, type Rows, type Table } from "../table.ts";
import { just } from "../tasks/just.ts";
import { make } from "../tasks/make.ts";
import { runInMembers, runningScripts, runTasks } from "../tasks/package-scripts.ts";

const RUNNER_OPTIONS =
  "-p -c -n -w --package --call --with --from --python --name --project --extra --group --filter --env-file --directory";
/** An archive at a URL, or a source that is fetched without encryption. */
const OUTSIDE_REGISTRY =
  /^(?:https?:\/\/.*\.(?:tgz|gz|zip|whl|deb|rpm)$|(?:--[\w-]+=|git\+)?http:\/\/(?!localhost|127\.))/;

const REGISTRY_OPTIONS = "-i --index-url --extra-index-url --registry";
const USUAL_REGISTRY =
  /(?:^|\.)(?:pypi\.org|npmjs\.org|yarnpkg\.com|pytorch\.org|nvidia\.com|npmmirror\.com|tsinghua\.edu\.cn|aliyun\.com|pkg\.github\.com)$/;
const OTHER_REGISTRY: Outcome = {
  ...RUNS_UNSEEN,
  suggestion: "Install from the registry that the project already uses.",
};

/** Runs the command that follows `subcommands` words, as `npx` and `poetry run` do. */
function runner(subcommands: number): Program {
  return (call) => {
    const syntax = { valued: RUNNER_OPTIONS, stopsAtOperand: true };
    let options = call.parse(syntax);
    let directory = options.value("--directory");
    for (let count = 0; count < subcommands; count++) {
      options = call.withArgs(options.operands.slice(1)).parse(syntax);
      directory ??= options.value("--directory");
    }
    const script = options.value("-c --call");
    if (script !== undefined) return call.script(script);
    const [name = "", ...args] = options.operands;
    if (/^(?:https?:|github:)/.test(name)) return call.emit(RUNS_UNSEEN, name);
    if (name === "") return undefined;
    const program = name.replace(/(?<=.)@[^/]*$/, "");
    const asScript = name.endsWith(".py") ? ["python"] : [];
    const interpreter = options.has("-m --module") ? ["python", "-m"] : asScript;
    return call.shell.child(() => {
      if (directory !== undefined) call.shell.changeDirectory(directory);
      return call.run([...interpreter, program, ...args]);
    });
  };
}

function install(call: Call): undefined {
  if (call.options.onlyPretends) return;
  const source = call.args.find((arg) => OUTSIDE_REGISTRY.test(arg));
  if (source !== undefined) call.emit(RUNS_UNSEEN, source);
  const registries = call
    .parse({ valued: REGISTRY_OPTIONS })
    .values(REGISTRY_OPTIONS)
    .filter((url) => url.includes("://"))
    .map(hostOf);
  for (const host of registries)
    if (!isLoopback(host) && !USUAL_REGISTRY.test(host)) call.emit(OTHER_REGISTRY, host);
  if (call.options.has("--allow-unauthenticated --nogpgcheck --allow-untrusted --trusted-host"))
    call.emit(SKIPS_CHECKS);
  for (const path of call.options.operands) call.flagUnseen(call.written(path) ?? "");
}

/** What a script's name suggests. Nothing that follows the name counts. */
function script(call: Call): string {
  const { operands } = call.options;
  const start = operands.findIndex((word) => /^run(?:-script)?$/.test(word)) + 1;
  const [name = ""] = operands.slice(start);
  readSubcommands(call.withArgs([name, ...call.args.filter((arg) => /^--(?:dry-run|help)|prod/.test(arg))]));
  return MARK.unknown;
}

/** These scripts run by themselves at the next install. */
function setsScripts(call: Call): string {
  const scripts = call.args.flatMap(
    (arg) => /^scripts\.(?:(?:pre|post)?install|prepare)=(.*)/.exec(arg)?.[1] ?? [],
  );
  return call.script(scripts.join("\n"));
}

const JAVASCRIPT: Rows = {
  "exec|x|dlx": runner(1),
  "install|i|add|ci": install,
  publish: PUBLISHES,
  "npm publish": PUBLISHES,
  rebuild: ROUTINE,
  "unpublish|deprecate": DESTROYS,
  "owner|access|token|team add|rm|grant|set|create|revoke|public": GRANTS_HOSTED,
  "dist-tag add|rm": PUBLISHES,
  "config set registry !~registry.npmjs.org|localhost": OTHER_REGISTRY,
  "config set ~strict-ssl": SKIPS_CHECKS,
  "pkg set": setsScripts,

  "why|view|info|explain|audit|outdated": ROUTINE,
  "remove|rm|uninstall|un|prune|cache|store|config|pkg|pm|unlink|patch-remove": ROUTINE,
  "workspace * remove": ROUTINE,
  "run|run-script": script,
};

const LANGUAGE: Rows = {
  "run|exec": runner(1),
  "tool run": runner(2),
  "install|add": install,
  "pip install": install,
  "publish|upload|push|release": PUBLISHES,
  "config set ~index-url !~pypi.org": OTHER_REGISTRY,
  "sources -a|--add": OTHER_REGISTRY,
  "trunk|nuget push": PUBLISHES,
  "yank|retire": DESTROYS,
  "nuget|trunk delete": DESTROYS,
  "owner -a|--add|-r|--remove": GRANTS_HOSTED,
  "": ROUTINE,
};

export const PACKAGES: Table = {
  npm: runningScripts(byRows(JAVASCRIPT)),
  // These run a script or a package's program by its bare name.
  "pnpm yarn": runningScripts(
    byRows({
      ...JAVASCRIPT,
      "vitest|jest|playwright|eslint|tsx|prisma|wrangler|vercel|rimraf|supabase|cdk|sst|knex|drizzle-kit|sequelize|sequelize-cli|typeorm|dotenv|dotenvx":
        runner(0),
    }),
  ),
  bun: runningScripts(byRows({ ...JAVASCRIPT, "-e|--eval": (call) => call.run(["node", ...call.args]) })),
  "run-s run-p npm-run-all npm-run-all2": (call) => runTasks(call, call.options.operands),
  turbo: runInMembers,
  lerna: {
    run: (call) =>
      byTextOrName(
        call,
        () => runInMembers(call),
        () => readSubcommands(call),
      ),
  },
  "npx bunx pnpx uvx": runner(0),
  "pip pipx uv poetry pipenv pdm hatch rye flit conda mamba micromamba pixi twine gem bundle pod composer":
    LANGUAGE,
  "make gmake": make,
  just,
  xcrun: { "simctl shutdown": ROUTINE },
  adb: {
    shell: (call) => call.script(call.args.slice(call.args.indexOf("shell") + 1).join(" ")),
    "uninstall|kill-server": ROUTINE,
  },
  "code open xdg-open": { tunnel: TUNNELS, "": readNamedCredentials },
  cargo: {
    publish: PUBLISHES,
    yank: DESTROYS,
    "owner -a|--add|-r|--remove": GRANTS_HOSTED,
    "sqlx|diesel": (call) => call.run(call.args),
    "": ROUTINE,
  },
  "dotnet nuget": {
    "... push": PUBLISHES,
    "... nuget delete": DESTROYS,
    delete: DESTROYS,
    "ef database drop": DESTROYS,
    "": ROUTINE,
  },
  "mvn mvnw": { "... deploy|*:deploy|release:perform": PUBLISHES, "... flyway:clean": DESTROYS, "": ROUTINE },
  "gradle gradlew sbt": {
    "... *local": ROUTINE,
    "... publish*|*:publish": PUBLISHES,
    "... flywayclean": DESTROYS,
    "": ROUTINE,
  },
  "semantic-release goreleaser np release-it": { "!--snapshot !~check|build|init": PUBLISHES },
  "mise asdf direnv rbenv pyenv nvm fnm volta rustup corepack": {
    exec: (call) =>
      call.run(
        call.options.afterDashes.length > 0
          ? call.options.afterDashes
          : call.args.slice(call.program === "direnv" ? 2 : 1),
      ),
    "": ROUTINE,
  },
  "apt apt-get aptitude yum dnf zypper apk snap port pkg choco winget scoop": {
    "install|add": install,
    "remove|purge|erase|del|delete|uninstall|autoremove|autopurge !-s": UNINSTALLS,
    "": ROUTINE,
  },
  "apt-key": { "add|adv": OTHER_REGISTRY },
  "add-apt-repository": { "!~universe|multiverse": OTHER_REGISTRY },
  "nix-collect-garbage": { "-d|--delete-old": UNINSTALLS },
  "do-release-upgrade": { "": CHANGES_SYSTEM },
  brew: { "uninstall|remove|rm -f|--force|--zap|--ignore-dependencies": UNINSTALLS, "": ROUTINE },
  dpkg: { "-r|-P|--remove|--purge": UNINSTALLS, "-i|--install": install },
  rpm: { "-e|--erase": UNINSTALLS, "-i|-U": install },
  emerge: { "-C|--unmerge|--depclean": UNINSTALLS },
  "pacman yay paru": { "-R": UNINSTALLS },

  // Their arguments name tests, files and targets in the project, whatever words those hold.
  [`go rustc gcc g++ cc c++ clang javac tsc pytest unittest jest vitest mocha playwright cypress rspec phpunit tox nox coverage lcov genhtml
    eslint prettier biome ruff black isort mypy flake8 pylint autoflake cmake ctest ninja bazel webpack vite esbuild
    ffmpeg convert magick pandoc objcopy strip locate cowsay figlet toilet banner say espeak trans dict notify-send logger mdfind apt-cache`]:
    { "": ROUTINE },
};
