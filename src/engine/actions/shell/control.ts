import type {
  AndOr,
  Case,
  Command,
  CompoundList,
  For,
  If,
  PipelineNode,
  Select,
  Statement,
  While,
} from "unbash";
import { fieldsOf } from "./command.ts";
import { anyOf, fitsPattern, not, type Truth, truthOfTest } from "./conditions.ts";
import type { Expander } from "./expand.ts";
import { mayNotHaveEntered } from "./failed-cd.ts";
import { isKnown, MARK } from "./marks.ts";
import type { Shell } from "./state.ts";

export type Node = PipelineNode | AndOr | CompoundList | Statement;
type Jump = "exit" | "return" | "break" | "continue";

const JUMP = /^(?:exit|return|break|continue)$/;
const MAX_TURNS = 32;
const MAX_LINES = 200;
const ASSIGNED_NAME = /\b([A-Za-z_]\w{0,80}) ?(?:[-+*]?=|\+\+|--)/g;
const RAISED_FLAG = /\b([A-Za-z_]\w{0,80})=["']?(?:1|true|yes)\b/g;

/**
 * Branches and loops. On a command line every branch is taken. In an existing script, a branch is left out where
 * the arguments make it certain that it does not run. Each method returns what is printed.
 */
export class ControlFlow {
  /** Whether the last command succeeded. */
  status: Truth;
  /** The jump that is certainly under way. */
  #jump: Jump | undefined;
  readonly #shell: Shell;
  readonly #expander: Expander;
  readonly #run: (node: Node, stdin: string) => string;

  constructor(shell: Shell, expander: Expander, run: (node: Node, stdin: string) => string) {
    this.#shell = shell;
    this.#expander = expander;
    this.#run = run;
  }

  /** The result of `work`, if a branch may be left out because of it. */
  decided(work: () => Truth): Truth {
    const [truth, isCertain] = this.#shell.variables.tracked(work);
    return isCertain && this.#shell.sources.isInFile ? truth : undefined;
  }

  /** Runs a simple command. `body` reports the words that it expands to. */
  command(body: (report: (argv: readonly string[]) => void) => string): string {
    let output = "";
    let argv: readonly string[] = [];
    this.status = this.decided(() => {
      output = body((words) => {
        argv = words;
      });
      const [name = "", ...args] = argv;
      if (name === "[" || name === "test") return truthOfTest(name === "[" ? args.slice(0, -1) : args);
      return /^(?:true|false|:)$/.test(name) ? name !== "false" : undefined;
    });
    const [name = ""] = argv;
    if (JUMP.test(name) && this.#shell.sources.isInFile) this.#jump = name as Jump;
    return output;
  }

  all(nodes: readonly Node[], stdin: string): string {
    const outputs = nodes.map((node, index) => {
      if (index > 0) this.#shell.changes.noteUnchecked();
      if (this.#jump) return "";
      const output = this.#run(node, stdin);
      if (node.type === "Statement" && mayNotHaveEntered(node, this.#shell))
        this.#inPreviousFolder(nodes.slice(index + 1), stdin);
      return output;
    });
    return outputs.join("");
  }

  #inPreviousFolder(nodes: readonly Node[], stdin: string): void {
    const shell = this.#shell;
    this.enclosed(() =>
      shell.child(() => {
        shell.variables.set("PWD", shell.variables.get("OLDPWD"));
        return this.all(nodes, stdin);
      }),
    );
  }

  /** Runs a subshell, or a function with `until` set to `return`. Those jumps end only the `body`. */
  enclosed(body: () => string, until?: Jump): string {
    const output = body();
    if (until === undefined || this.#jump !== "exit") this.#jump = undefined;
    this.status = undefined;
    return output;
  }

  perhaps(node: Node, stdin: string): string {
    return this.enclosed(() => this.#shell.variables.perhaps(() => this.#run(node, stdin)));
  }

  andOr({ commands, operators }: AndOr, stdin: string): string {
    let status: Truth = true;
    const outputs = commands.map((command, index) => {
      const isAlternative = operators[index - 1] === "||";
      if (isAlternative) this.#shell.changes.noteUnchecked();
      const runs = isAlternative ? not(status) : status;
      if (runs === false || this.#jump) return this.#skip(command);
      if (runs) {
        const output = this.#run(command, stdin);
        status = this.status;
        return output;
      }
      // What follows `&&` is expected to run, so its assignments stand.
      if (isAlternative) return this.perhaps(command, stdin);
      const output = this.enclosed(() => this.#run(command, stdin));
      this.doubtAssignedIn(command);
      return output;
    });
    this.status = status;
    return outputs.join("");
  }

  branches(node: If, stdin: string): string {
    let isTaken: Truth = false;
    let output = "";
    for (const { clause, then } of [node, ...node.elif]) {
      if (isTaken !== true) output += this.#run(clause, stdin);
      const holds = this.status;
      output += this.#branch(then, holds, isTaken, stdin);
      isTaken = anyOf([isTaken, holds]);
    }
    if (node.else) output += this.#branch(node.else, true, isTaken, stdin);
    this.status = undefined;
    return output;
  }

  cases({ word, items }: Case, stdin: string): string {
    const [value, isCertain] = this.#shell.variables.tracked(() => this.#expander.text(word));
    const canDecide = isCertain && items.every(({ terminator }) => !terminator?.endsWith("&"));
    let isTaken: Truth = false;
    const outputs = items.map(({ pattern, body }) => {
      const fits = this.decided(() =>
        anyOf(pattern.map((each) => fitsPattern(value, this.#expander.text(each)))),
      );
      const holds = canDecide ? fits : undefined;
      const output = this.#branch(body, holds, isTaken, stdin);
      isTaken = anyOf([isTaken, holds]);
      return output;
    });
    this.status = undefined;
    return outputs.join("");
  }

  forLoop({ name, wordlist, body }: For | Select, stdin: string): string {
    const { variables, sources } = this.#shell;
    const [items = [MARK.unknown], isCertain] = variables.tracked(() =>
      wordlist ? wordlist.flatMap((word) => fieldsOf(word, this.#expander)) : variables.arguments,
    );
    const isExact =
      isCertain && sources.isInFile && items.every((item) => isKnown(item) && !item.includes("*"));
    return this.#turns(body, isExact || items.length > 0 ? items : [MARK.unknown], isExact, (item) => {
      variables.set(name.value, item);
      if (!isExact) variables.doubt(name.value);
      return this.#run(body, stdin);
    });
  }

  whileLoop(loop: While, stdin: string): string {
    const { clause, body, kind } = loop;
    const reader = leadingCommandOf(clause);
    const lines = reader?.name?.value === "read" ? this.#linesOf(stdin) : [];
    if (lines.length > 1)
      return this.#turns(body, lines, false, (line) => this.#run(clause, line) + this.perhaps(body, ""));
    const given = this.#shell.variables.arguments;
    if (reader?.name?.value === "getopts" && given) return this.#options(reader, given, body);

    let output = "";
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const before = this.#shell.variables.assigned("@");
      output += this.#run(clause, stdin);
      const goesOn = kind === "while" ? this.status : not(this.status);
      if (goesOn === false) return output;
      if (goesOn === undefined) break;
      output += this.#run(body, stdin);
      if (this.#endsLoop()) return output;
      // Only a loop that works through the arguments is followed turn by turn.
      if (this.#shell.variables.assigned("@") === before) break;
    }
    this.doubtAssignedIn(loop);
    return output + this.perhaps(body, stdin);
  }

  /** A later turn of a loop, or arithmetic, may give these variables other values. */
  doubtAssignedIn({ pos, end }: Node): void {
    if (!this.#shell.sources.isInFile) return;
    const text = this.#shell.source.slice(pos, end);
    this.#shell.spend(text.length >> 4);
    for (const [, name = ""] of text.matchAll(ASSIGNED_NAME)) this.#shell.variables.doubt(name);
  }

  #branch(body: Node, holds: Truth, isTaken: Truth, stdin: string): string {
    if (holds === false || isTaken === true) return this.#skip(body);
    return holds && isTaken === false ? this.#run(body, stdin) : this.perhaps(body, stdin);
  }

  /** A flag that only a branch which is not taken would raise stays down. */
  #skip({ pos, end }: Node): string {
    const { source, variables } = this.#shell;
    this.#shell.spend((end - pos) >> 4);
    for (const [, name = ""] of source.slice(pos, end).matchAll(RAISED_FLAG)) {
      if (variables.assigned(name) === undefined) variables.tracked(() => variables.set(name, ""));
    }
    return "";
  }

  /** Runs `turn` for each item. Unless the items are exactly the real ones, a jump in it is not certain. */
  #turns<Item>(body: Node, items: readonly Item[], isExact: boolean, turn: (item: Item) => string): string {
    let output = "";
    if (!isExact) this.doubtAssignedIn(body);
    for (const item of items) {
      output += isExact ? turn(item) : this.enclosed(() => turn(item));
      if (this.#endsLoop()) break;
    }
    if (!isExact) this.doubtAssignedIn(body);
    this.status = undefined;
    return output;
  }

  #endsLoop(): boolean {
    const jump = this.#jump;
    if (jump === "break" || jump === "continue") this.#jump = undefined;
    this.status = undefined;
    return jump !== undefined && jump !== "continue";
  }

  #linesOf(stdin: string): string[] {
    const lines = this.#shell.contents.listed(stdin).split("\n", MAX_LINES + 1);
    return lines.length > MAX_LINES ? [] : lines.filter((line) => line.trim() !== "");
  }

  /** `while getopts LETTERS NAME`, with known arguments. */
  #options({ args }: Command, given: readonly string[], body: Node): string {
    const { variables } = this.#shell;
    const [letters = "", name = ""] = args.map((word) =>
      word.type === "Word" ? this.#expander.text(word) : "",
    );
    const { options, next } = shortOptionsIn(given, letters);
    const output = this.#turns(body, options, true, ([letter, value]) => {
      variables.tracked(() => {
        variables.set(name, letter);
        variables.set("OPTARG", value);
      });
      return this.#run(body, "");
    });
    variables.set("OPTIND", `${next + 1}`);
    return output;
  }
}

function leadingCommandOf({ commands: [first] }: CompoundList): Command | undefined {
  const node = first?.command.type === "AndOr" ? first.command.commands[0] : first?.command;
  return node?.type === "Command" ? node : undefined;
}

function shortOptionsIn(
  args: readonly string[],
  letters: string,
): { options: [string, string][]; next: number } {
  const options: [string, string][] = [];
  let next = 0;
  while (/^-[^-]/.test(args[next] ?? "")) {
    const cluster = args[next++] ?? "";
    const end = [...cluster].findIndex((letter) => letters.includes(`${letter}:`));
    for (const letter of cluster.slice(1, end < 0 ? undefined : end)) options.push([letter, ""]);
    if (end >= 0) options.push([cluster.charAt(end), cluster.slice(end + 1) || (args[next++] ?? "")]);
  }
  return { options, next };
}
