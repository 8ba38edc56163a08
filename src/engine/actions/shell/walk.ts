import type {
  ArithmeticFor,
  Command,
  Function as FunctionNode,
  ParsedScript,
  Pipeline,
  Redirected,
  While,
} from "unbash";
import { Call } from "../programs/call.ts";
import { EXHAUSTS } from "../programs/outcomes.ts";
import { runCommand } from "./command.ts";
import { not, truthOfExpression } from "./conditions.ts";
import { ControlFlow, type Node } from "./control.ts";
import { Expander } from "./expand.ts";
import { spawnsWithoutEnd } from "./loops.ts";
import { MARK } from "./marks.ts";
import { isTooDeep } from "./parse.ts";
import { withRedirections } from "./redirect.ts";
import type { Shell } from "./state.ts";

export const BROKEN_SYNTAX = "its syntax is broken";

/** Follows a syntax tree as the shell would. Each step returns what it prints. */
export class Walker {
  readonly #shell: Shell;
  readonly #expander: Expander;
  readonly #flow: ControlFlow;
  readonly #definitions: FunctionNode[] = [];

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#expander = new Expander(shell, (script, stdin) => this.#substitute(script, stdin));
    this.#flow = new ControlFlow(shell, this.#expander, (node, stdin) => this.#node(node, stdin));
  }

  script(script: ParsedScript, source: string, stdin: string): string {
    const shell = this.#shell;
    const outer = shell.source;
    shell.source = source;
    // A trap may name a function that is defined further down.
    for (const { command } of shell.sources.isInFile ? script.commands : [])
      if (command.type === "Function" && !shell.functions.has(command.name.value)) this.#step(command, "");
    const output = this.#flow.all(script.commands, stdin);
    // The shell may outlive this command line, so a function that nothing calls yet is judged too.
    for (const definition of shell.sources.isInFile ? [] : this.#definitions.splice(0)) {
      if (!shell.calledFunctions.has(definition)) shell.child(() => this.#body(definition, ""));
    }
    shell.source = outer;
    reportErrors(script, source, shell);
    return output;
  }

  #substitute(script: ParsedScript, stdin: string): string {
    const shell = this.#shell;
    shell.variables.noteGuess();
    // It would not run, and each broken level inside it would be parsed anew.
    if (reportErrors(script, script.source ?? shell.source, shell)) return MARK.unknown;
    return shell.nested(() =>
      shell.child(() => new Walker(shell).script(script, script.source ?? shell.source, stdin)),
    );
  }

  #node(node: Node, stdin: string): string {
    const shell = this.#shell;
    const { tokensHeld } = shell;
    const definitions = shell.functionSources.size;
    const output = shell.sources.at({ text: shell.source, offset: node.pos }, () => this.#step(node, stdin));
    // A function keeps the tree that defined it in memory.
    if (shell.functionSources.size === definitions) shell.tokensHeld = tokensHeld;
    return output;
  }

  #step(node: Node, stdin: string): string {
    const shell = this.#shell;
    const flow = this.#flow;
    shell.spend(1);
    switch (node.type) {
      case "Statement":
        if (!node.background) return this.#node(node.command, stdin);
        return this.#concurrently(node.command, stdin);
      case "Command":
        return this.#feedSinks(this.#command(node, stdin));
      case "Pipeline":
        return this.#pipeline(node, stdin);
      case "AndOr":
        return flow.andOr(node, stdin);
      case "CompoundList":
        return flow.all(node.commands, stdin);
      case "BraceGroup":
        return this.#node(node.body, stdin);
      case "Subshell":
      case "Coproc":
        return flow.enclosed(() => shell.child(() => this.#node(node.body, stdin)));
      case "Redirected":
        return this.#redirected(node, stdin);
      case "If":
        return flow.branches(node, stdin);
      case "While":
        this.#checkSpawning(node);
        return flow.whileLoop(node, stdin);
      case "For":
      case "Select":
        return flow.forLoop(node, stdin);
      case "ArithmeticFor":
        this.#checkSpawning(node);
        for (const part of [node.initialize, node.test, node.update]) this.#expander.arithmetic(part);
        flow.doubtAssignedIn(node);
        return flow.perhaps(node.body, stdin);
      case "Case":
        return flow.cases(node, stdin);
      case "Function":
        shell.functions.set(node.name.value, node);
        shell.functionSources.set(node, shell.source);
        this.#definitions.push(node);
        return "";
      case "TestCommand":
        flow.status = flow.decided(() =>
          truthOfExpression(node.expression, (word, operator = "") => {
            const text = this.#expander.text(word);
            shell.noteTest(operator, text);
            return text;
          }),
        );
        return "";
      case "ArithmeticCommand":
        this.#expander.arithmetic(node.expression);
        flow.doubtAssignedIn(node);
        flow.status = undefined;
        return "";
    }
  }

  #command(node: Command, stdin: string): string {
    const runBody = (definition: FunctionNode, input: string): string => this.#body(definition, input);
    return this.#flow.command((report) =>
      runCommand(node, this.#shell, this.#expander, stdin, runBody, report),
    );
  }

  /** A function may be called from another text than the one that defined it. */
  #body(definition: FunctionNode, stdin: string): string {
    const shell = this.#shell;
    const caller = shell.source;
    shell.source = shell.functionSources.get(definition) ?? caller;
    const run = (): string => this.#flow.enclosed(() => this.#node(definition.body, stdin), "return");
    const path = shell.sources.isInFile ? undefined : shell.sources.pathOf(shell.source);
    const output =
      path === undefined ? run() : this.#flow.enclosed(() => shell.inFile(path, shell.source, run));
    shell.source = caller;
    return output;
  }

  #concurrently(node: Node, stdin: string): string {
    const shell = this.#shell;
    const before = shell.concurrent;
    shell.concurrent = true;
    const output = this.#flow.enclosed(() => shell.child(() => this.#node(node, stdin)));
    shell.concurrent = before;
    return output;
  }

  #pipeline({ commands, prefixes }: Pipeline, stdin: string): string {
    if (commands.length === 1) {
      const output = this.#flow.all(commands, stdin);
      for (const { type } of prefixes) if (type === "Negation") this.#flow.status = not(this.#flow.status);
      return output;
    }
    return commands.reduce((input, command, index) => {
      const run = (): string => this.#concurrently(command, input);
      return index === 0 ? run() : this.#shell.withoutKeyboard(run);
    }, stdin);
  }

  #checkSpawning(loop: While | ArithmeticFor): void {
    if (!spawnsWithoutEnd(loop)) return;
    const call = new Call(this.#shell, [], "", this.#shell.source.slice(loop.pos, loop.end));
    call.emit(EXHAUSTS, "an endless loop that starts background jobs");
  }

  #redirected(node: Redirected, stdin: string): string {
    const call = new Call(this.#shell, [], stdin, this.#shell.source.slice(node.pos, node.end));
    const output = withRedirections(node.redirects, call, this.#expander, (input) =>
      this.#node(node.command, input),
    );
    return this.#feedSinks(output);
  }

  #feedSinks(output: string): string {
    for (const sink of this.#expander.outputSinks.splice(0))
      this.#shell.withoutKeyboard(() => this.#substitute(sink, output));
    return output;
  }
}

/** Returns whether the script has any. */
function reportErrors({ errors, pos, end }: ParsedScript, source: string, shell: Shell): boolean {
  const [error] = errors ?? [];
  if (!error) return false;
  if (errors?.some(isTooDeep)) shell.cutShort("it nests too deeply to follow", source.slice(pos, end));
  shell.sources.at({ text: source, offset: error.pos }, () =>
    shell.giveUp(`${BROKEN_SYNTAX} (${error.message})`, source.slice(pos, end)),
  );
  return true;
}
