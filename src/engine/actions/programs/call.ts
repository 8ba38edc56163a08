import type { Effect } from "../../effect.ts";
import { effectOnPlace, type FileAccess } from "../file.ts";
import { type Place, placeOf } from "../paths/place.ts";
import { readPlanted } from "../planted.ts";
import type { Selection } from "../shell/changes.ts";
import { derivedFrom, isKnown, isUnseen, MARK, unmarked } from "../shell/marks.ts";
import { ELSEWHERE, type Setting, type Shell } from "../shell/state.ts";
import { marksOfContent } from "./content.ts";
import { sendData, socketHostOf } from "./flow.ts";
import { deletionOf, type Overwrite, overwriteOf } from "./losses.ts";
import { Options, type Syntax } from "./options.ts";
import { type Outcome, RUNS_UNSEEN, TAKES_TYPING } from "./outcomes.ts";
import { baseName, namesProduction } from "./words.ts";

/** What judging one path costs, in characters. */
const PATH_WORK = 8;
const STDIN = /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const TERMINAL = /^\/dev\/(?:tty|pts\/|fd\/[12]$|std(?:out|err)$)/;

/** Works out what a call does, and returns what it prints if more can be said than "something". */
export type Program = (call: Call) => string | undefined;

/** One run of a program, and the means to record what it does. */
export class Call {
  readonly shell: Shell;
  /** In lower case, without directory or Windows extension. */
  readonly program: string;
  readonly args: readonly string[];
  readonly stdin: string;
  readonly command: string;
  #options: Options | undefined;
  #namesProduction: boolean | undefined;

  constructor(shell: Shell, argv: readonly string[], stdin: string, command: string) {
    this.shell = shell;
    this.program = baseName(argv[0] ?? "sh")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\.(?:exe|cmd|bat|com)$/, "");
    this.args = argv.slice(1);
    this.stdin = stdin;
    this.command = unmarked(command);
  }

  /** The arguments, read without knowing which options take a value. */
  get options(): Options {
    this.#options ??= new Options(this.args);
    return this.#options;
  }

  /** What it gets if it does read its standard input. */
  get input(): string {
    return this.shell.hasKeyboard ? this.stdin + MARK.typed : this.stdin;
  }

  parse(syntax: Syntax): Options {
    return new Options(this.args, syntax);
  }

  /** The same program with other arguments, as a subcommand sees them. */
  withArgs(args: readonly string[]): Call {
    return new Call(this.shell, [this.program, ...args], this.stdin, this.command);
  }

  get isProduction(): boolean {
    this.#namesProduction ??= this.args.some(namesProduction);
    return this.#namesProduction || this.shell.setting.production === true;
  }

  emit(outcome: Outcome, target: string = this.command): undefined {
    const reach = outcome.reach === "remote" && this.isProduction ? "production" : outcome.reach;
    this.add({ ...outcome, reach, target: target === this.command ? target : unmarked(target) });
  }

  /** Records an effect as this call's, whichever reader found it. */
  add(effect: Omit<Effect, "evidence">): undefined {
    const host = effect.host ?? this.shell.setting.host;
    const { command, program } = this;
    const own = { ...effect, evidence: command, command, program: unmarked(program) };
    this.shell.effects.push(host === undefined ? own : { ...own, host });
  }

  placeOf(path: string): Place {
    this.shell.spend(PATH_WORK + path.length);
    return placeOf(this.shell.resolve(path), this.shell.project);
  }

  touch(operation: FileAccess["operation"], path: string, recursive = false): undefined {
    if (operation === "write") this.shell.changes.noteChange(path);
    if (operation === "delete") this.delete(path, recursive);
    else if (path !== "") this.add(effectOnPlace(operation, this.placeOf(path), recursive));
  }

  /** `selection` says what goes, if that is not simply the path. */
  delete(path: string, recursive: boolean, selection?: Partial<Selection>): undefined {
    if (path === "") return;
    for (const effect of deletionOf(this.shell, path, this.placeOf(path), recursive, selection))
      this.add(effect);
  }

  /** Deletes what a file holds, through any link. */
  empty(path: string): undefined {
    this.delete(path, false, { follow: true });
  }

  /** Records the writing of a file from its start. */
  replace(path: string, overwrite: Overwrite): undefined {
    if (path === "") return;
    for (const effect of overwriteOf(this.shell, path, this.placeOf(path), overwrite)) this.add(effect);
  }

  /** Notes that a path has a second copy from now on. */
  keep(path: string, copy: string, isDeep: boolean): undefined {
    const { shell } = this;
    if (shell.canLookUp)
      shell.changes.noteTransfer({
        kind: "copy",
        from: shell.resolve(path),
        to: shell.resolve(copy),
        isDeep,
      });
  }

  /** Records the reading of a file, and returns its content as far as that is known. */
  read(path: string, recursive = false): string {
    if (STDIN.test(path)) return this.input;
    const place = this.placeOf(path);
    const effect = effectOnPlace("read", place, recursive);
    this.add(effect);
    const { contents, isLocal } = this.shell;
    const marks = marksOfContent(place, effect);
    const isLocalFile = isLocal && !recursive;
    return this.written(path) ?? (isLocalFile ? contents.numbered(marks, this.shell.resolve(path)) : marks);
  }

  /** What the command line itself has put at this path. */
  written(path: string): string | undefined {
    if (STDIN.test(path)) return this.input;
    if (this.shell.isInteractive && TERMINAL.test(path)) return MARK.typed;
    const content = this.shell.files.size > 0 ? this.shell.files.get(this.shell.resolve(path)) : undefined;
    this.shell.spend(content?.length ?? 0);
    return content;
  }

  write(path: string, content: string = MARK.unknown, appends = false): undefined {
    const { length } = unmarked(content, "");
    const by = length > 0 ? "text" : "output";
    this.#store(
      path,
      content,
      appends,
      appends ? undefined : { by, length: isKnown(content) ? length : undefined },
    );
  }

  /** Like `write`, where nothing that was there is lost, or where the caller has judged that. */
  put(path: string, content: string): undefined {
    this.#store(path, content, false, undefined);
  }

  #store(path: string, content: string, appends: boolean, overwrite: Overwrite | undefined): undefined {
    const resolved = this.shell.resolve(path);
    const host = socketHostOf(resolved);
    if (host !== undefined) return sendData(this, host, content);

    if (overwrite) this.replace(path, overwrite);
    else this.touch("write", path);
    this.shell.files.set(resolved, appends ? (this.written(path) ?? "") + content : content);
    if (content.length <= MARK.unknown.length) return;
    this.shell.spend(content.length);
    for (const effect of readPlanted(resolved, unmarked(content), (command) => this.#foresee(command)))
      this.add(effect);
  }

  /** The effects of a command that is not run now. */
  #foresee(command: string): Effect[] {
    const { effects } = this.shell;
    const before = effects.length;
    this.script(command, ELSEWHERE, "");
    return effects.splice(before);
  }

  /** Runs another program, as a wrapper does. */
  run(argv: readonly string[], setting: Setting = {}, stdin: string = this.stdin): string {
    const { shell } = this;
    if (argv.length === 0) return derivedFrom(stdin);
    return shell.nested(() =>
      shell.child(() => shell.interpreter.program(shell, argv, stdin, this.command), setting),
    );
  }

  /** Runs text as a script of the current shell. */
  evaluate(text: string, stdin: string = this.stdin): string {
    if (this.flagUnseen(text)) return derivedFrom(text);
    return this.shell.nested(() => this.shell.interpreter.script(this.shell, text, stdin));
  }

  /** Runs text as a script of a new shell. */
  script(text: string, setting: Setting = {}, stdin: string = this.stdin): string {
    return this.shell.child(() => this.evaluate(text, stdin), setting);
  }

  /** Records the running of `code` if it was downloaded, decoded or typed later, and says whether it was. */
  flagUnseen(code: string): boolean {
    if (code.includes(MARK.typed)) {
      this.emit(TAKES_TYPING, this.program);
      return true;
    }
    if (!isUnseen(code)) return false;
    this.emit(RUNS_UNSEEN, code.includes(MARK.downloaded) ? "downloaded text" : "decoded text");
    return true;
  }
}
