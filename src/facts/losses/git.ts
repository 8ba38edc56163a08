import { execFile } from "node:child_process";
import { access, constants, realpath } from "node:fs/promises";
import { devNull } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { type Look, Unknown } from "../look.ts";
import { isInside } from "./paths.ts";

const PROGRAM = process.platform === "win32" ? "git.exe" : "git";
/** At one time, however many wants there are. */
const MAX_PROCESSES = 8;
const MAX_OUTPUT_BYTES = 32_000_000;
/** Enough for git to start and to find the user's own ignore rules. */
const INHERITED = ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "SystemRoot", "DEVELOPER_DIR"];
/** A partial clone fetches what it lacks, through whatever program its remote names. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
const NO_HELPERS = ["core.fsmonitor=", `core.hooksPath=${devNull}`];
const FILTER_SETTING = /^filter\.(.*)\.[^.]+$/s;
/** What `-c` can spell. */
const PLAIN_NAME = /^[ -<>-~]*$/;
/** No option, no path inside a commit, and no search of commit messages. */
const REVISION = /^[\w@](?:[\w./@~^+-]|\{[\w-]+\})*$/;

interface Invocation {
  readonly cwd?: string;
  readonly input?: string;
  readonly settings?: readonly string[];
  /** In milliseconds. Without it, git has as long as the round. */
  readonly timeout?: number;
}

/** Runs git on one repository, in such a way that it starts no other program and writes nothing. */
export class Git {
  readonly root: string;
  readonly #look: Look;

  constructor(root: string, look: Look) {
    this.root = root;
    this.#look = look;
  }

  /** For commands that do not read the working tree's files. Status 1, git's "none", gives what was printed. */
  async run(args: readonly string[], invocation: Invocation = {}): Promise<string> {
    const lanes = await this.#look.once("lanes for git", async () =>
      Array<Promise<unknown>>(MAX_PROCESSES).fill(Promise.resolve()),
    );
    const start = (): Promise<string> => this.#start(args, invocation);
    const output = (lanes.shift() ?? Promise.resolve()).then(start, start);
    lanes.push(output);
    return output;
  }

  async #start(args: readonly string[], invocation: Invocation): Promise<string> {
    const { cwd = this.root, input = "", settings = [], timeout } = invocation;
    const { signal, surroundings } = this.#look;
    const program = await this.#look.once(`git for ${this.root}`, () => this.#findProgram());
    const inherited = Object.fromEntries(INHERITED.map((name) => [name, surroundings.env[name]]));
    const argv = [
      "--no-pager",
      "--no-optional-locks",
      `--git-dir=${join(this.root, ".git")}`,
      `--work-tree=${this.root}`,
      ...[...NO_HELPERS, ...settings].flatMap((setting) => ["-c", setting]),
      ...args,
    ];
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const env = { ...inherited, ...OFFLINE };
      const options = {
        cwd,
        env,
        timeout,
        killSignal: "SIGKILL",
        maxBuffer: MAX_OUTPUT_BYTES,
        windowsHide: true,
      } as const;
      const child = execFile(program, argv, options, (fault, output) => {
        signal.removeEventListener("abort", kill);
        if (fault && fault.code !== 1) reject(fault);
        else resolve(output);
      });
      const kill = (): boolean => child.kill("SIGKILL");
      signal.addEventListener("abort", kill);
      // Git may end without reading its input.
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  /** The entries of a command that was given `-z`. */
  async list(args: readonly string[], invocation?: Invocation): Promise<string[]> {
    const output = await this.run(args, invocation);
    return output.split("\0").slice(0, -1);
  }

  /** Each entry's two status letters by its path. Submodules have settings of their own, so they are left out. */
  async status(args: readonly string[], invocation?: Invocation): Promise<Map<string, string>> {
    const settings = [...(await this.filtersOff()), "core.fileMode=false"];
    const command = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", ...args];
    const entries = await this.list(command, { ...invocation, settings });
    return new Map(entries.map((entry) => [entry.slice(3).replace(/\/$/, ""), entry.slice(0, 2)]));
  }

  /** Git passes a file through its clean filter to compare it, and has no one switch against that. */
  filtersOff(): Promise<string[]> {
    return this.#look.once(`filters of ${this.root}`, async () => {
      const keys = await this.list(["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
      const names = [...new Set(keys.flatMap((key) => FILTER_SETTING.exec(key)?.[1] ?? []))];
      if (!names.every((name) => PLAIN_NAME.test(name))) throw new Unknown("unreadable");
      return names.flatMap((name) =>
        ["clean=", "process=", "required=false"].map((off) => `filter.${name}.${off}`),
      );
    });
  }

  /** The commit that a revision names, if there is one. */
  async commitOf(revision: string): Promise<string | undefined> {
    if (!REVISION.test(revision)) return undefined;
    return (await this.run(["rev-parse", "--quiet", "--verify", `${revision}^{commit}`])).trim() || undefined;
  }

  /** The first git on the PATH that neither the project nor this repository supplies. */
  async #findProgram(): Promise<string> {
    const { env, project } = this.#look.surroundings;
    const untrusted = [this.root, project, await realpath(project)];
    const isTrusted = (path: string): boolean => !untrusted.some((folder) => isInside(path, folder));
    const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(isAbsolute).filter(isTrusted);
    for (const folder of folders) {
      const path = join(folder, PROGRAM);
      const real = await access(path, constants.X_OK).then(
        () => realpath(path),
        () => undefined,
      );
      if (real && isTrusted(real)) return path;
    }
    throw new Unknown("unsupported");
  }
}
