import type {
  AndOr,
  ArithmeticFor,
  CompoundList,
  For,
  Function as FunctionNode,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Redirected,
  Select,
  Statement,
  TestExpression,
  While,
} from "unbash";
import { Call } from "../programs/call.ts";
import { EXHAUSTS } from "../programs/outcomes.ts";
import { runCommand } from "./command.ts";
import { Expander } from "./expand.ts";
import { spawnsWithoutEnd } from "./loops.ts";
import { MARK } from "./marks.ts";
import { withRedirections } from "./redirect.ts";
import type { Shell } from "./state.ts";

export const BROKEN_SYNTAX = "its syntax is broken";

type Node = PipelineNode | AndOr | CompoundList | Statement;

/** Follows a syntax tree as the shell would, but takes every branch. Each step returns what it prints. */
export class Walker {
  readonly #shell: Shell;
  readonly #expander: Expander;
  readonly #definitions: FunctionNode[] = [];

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#expander = new Expander(shell, (script, stdin) => this.#substitute(script, stdin));
  }

  script(script: ParsedScript, source: string, stdin: string): string {
    const shell = this.#shell;
    const outer = shell.source;
    shell.source = source;
    const output = this.#all(script.commands, stdin);
    // The shell may outlive this command line, so a function that nothing calls yet is judged too.
    for (const definition of this.#definitions.splice(0)) {
      if (!shell.calledFunctions.has(definition)) shell.child(() => this.#body(definition, ""));
    }
    shell.source = outer;
    reportErrors(script, source, shell);
    return output;
  }

  #substitute(script: ParsedScript, stdin: string): string {
    const shell = this.#shell;
    // It would not run, and each broken level inside it would be parsed anew.
    if (reportErrors(script, script.source ?? shell.source, shell)) return MARK.unknown;
    return shell.nested(() =>
      shell.child(() => new Walker(shell).script(script, script.source ?? shell.source, stdin)),
    );
  }

  #all(nodes: readonly Node[], stdin: string): string {
    return nodes.map((node) => this.#node(node, stdin)).join("");
  }

  #perhaps(node: Node, stdin: string): string {
    return this.#shell.variables.perhaps(() => this.#node(node, stdin));
  }

  #node(node: Node, stdin: string): string {
    return this.#shell.sources.at({ text: this.#shell.source, offset: node.pos }, () =>
      this.#step(node, stdin),
    );
  }

  #step(node: Node, stdin: string): string {
    const shell = this.#shell;
    shell.spend(1);
    switch (node.type) {
      case "Statement":
        if (!node.background) return this.#node(node.command, stdin);
        return this.#concurrently(node.command, stdin);
      case "Command":
        return this.#feedSinks(
          runCommand(node, shell, this.#expander, stdin, (definition, input) =>
            this.#body(definition, input),
          ),
        );
      case "Pipeline":
        return this.#pipeline(node, stdin);
      case "AndOr":
        return this.#andOr(node, stdin);
      case "CompoundList":
        return this.#all(node.commands, stdin);
      case "BraceGroup":
        return this.#node(node.body, stdin);
      case "Subshell":
      case "Coproc":
        return shell.child(() => this.#node(node.body, stdin));
      case "Redirected":
        return this.#redirected(node, stdin);
      case "If":
        return this.#branches(node, stdin);
      case "While":
        this.#checkSpawning(node);
        return this.#node(node.clause, stdin) + this.#perhaps(node.body, stdin);
      case "For":
      case "Select":
        return this.#loop(node, stdin);
      case "ArithmeticFor":
        this.#checkSpawning(node);
        for (const part of [node.initialize, node.test, node.update]) this.#expander.arithmetic(part);
        return this.#perhaps(node.body, stdin);
      case "Case":
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)])
          this.#expander.text(word);
        return node.items.map(({ body }) => this.#perhaps(body, stdin)).join("");
      case "Function":
        shell.functions.set(node.name.value, node);
        shell.functionSources.set(node, shell.source);
        this.#definitions.push(node);
        return "";
      case "TestCommand":
        this.#test(node.expression);
        return "";
      case "ArithmeticCommand":
        this.#expander.arithmetic(node.expression);
        return "";
    }
  }

  /** A function may be called from another text than the one that defined it. */
  #body(definition: FunctionNode, stdin: string): string {
    const shell = this.#shell;
    const caller = shell.source;
    shell.source = shell.functionSources.get(definition) ?? caller;
    const output = this.#node(definition.body, stdin);
    shell.source = caller;
    return output;
  }

  #concurrently(node: Node, stdin: string): string {
    const shell = this.#shell;
    const before = shell.concurrent;
    shell.concurrent = true;
    const output = shell.child(() => this.#node(node, stdin));
    shell.concurrent = before;
    return output;
  }

  #pipeline({ commands }: Pipeline, stdin: string): string {
    if (commands.length === 1) return this.#all(commands, stdin);
    return commands.reduce((input, command, index) => {
      const run = (): string => this.#concurrently(command, input);
      return index === 0 ? run() : this.#shell.withoutKeyboard(run);
    }, stdin);
  }

  #andOr({ commands, operators }: AndOr, stdin: string): string {
    const outputs = commands.map((command, index) =>
      operators[index - 1] === "||" ? this.#perhaps(command, stdin) : this.#node(command, stdin),
    );
    return outputs.join("");
  }

  #branches(node: If, stdin: string): string {
    const outputs = [node, ...node.elif].map(
      ({ clause, then }) => this.#node(clause, stdin) + this.#perhaps(then, stdin),
    );
    return outputs.join("") + (node.else ? this.#perhaps(node.else, stdin) : "");
  }

  #loop({ name, wordlist, body }: For | Select, stdin: string): string {
    const items = wordlist?.flatMap((word) => this.#expander.fields(word)) ?? [];
    const outputs = (items.length > 0 ? items : [MARK.unknown]).map((item) => {
      this.#shell.variables.set(name.value, item);
      return this.#node(body, stdin);
    });
    return outputs.join("");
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

  #test(node: TestExpression): void {
    if (node.type === "TestUnary") this.#expander.text(node.operand);
    else if (node.type === "TestBinary")
      for (const word of [node.left, node.right]) this.#expander.text(word);
    else if (node.type === "TestLogical") for (const operand of node.operands) this.#test(operand);
    else this.#test(node.type === "TestNot" ? node.operand : node.expression);
  }
}

/** Returns whether the script has any. */
function reportErrors({ errors, pos, end }: ParsedScript, source: string, shell: Shell): boolean {
  const [error] = errors ?? [];
  if (!error) return false;
  shell.sources.at({ text: source, offset: error.pos }, () =>
    shell.giveUp(`${BROKEN_SYNTAX} (${error.message})`, source.slice(pos, end)),
  );
  return true;
}
