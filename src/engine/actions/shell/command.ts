import type { Command, CommandArgument, Function as FunctionNode, Word } from "unbash";
import { Call } from "../programs/call.ts";
import { judgeAssignment } from "../programs/environment.ts";
import { EXHAUSTS, ROUTINE } from "../programs/outcomes.ts";
import type { Expander } from "./expand.ts";
import { withRedirections } from "./redirect.ts";
import { asLoading } from "./source.ts";
import type { Shell } from "./state.ts";

/** What following any command costs, in characters, however short it is. */
const COMMAND_WORK = 16;
const WHOLE_LIST = /^"\$(?:@|\{(?:@|\w+\[@\])\})"$/;

type RunBody = (definition: FunctionNode, stdin: string) => string;

/** Follows one simple command: its words, assignments and redirections, then its function or program. */
export function runCommand(
  node: Command,
  shell: Shell,
  expander: Expander,
  stdin: string,
  runBody: RunBody,
  report: (argv: readonly string[]) => void,
): string {
  const command = shell.source.slice(node.pos, node.end);
  shell.spend(COMMAND_WORK + command.length + stdin.length);
  const argv = argumentsOf(node, shell, expander);
  report(argv);
  const call = new Call(shell, argv, stdin, command);

  const assign = (): void => {
    for (const item of node.prefix) {
      if (item.type === "Assignment") judgeAssignment(call, item.name, expander.assignedValue(item));
    }
  };
  const run = (input: string): string => {
    const [name] = argv;
    if (name === undefined) {
      call.emit(ROUTINE);
      // `$(< file)` is the shell's own `cat`.
      return node.redirects.some(({ operator }) => operator === "<") ? input : "";
    }
    const definition = shell.functions.get(name);
    if (!definition) return shell.interpreter.program(shell, argv, input, command);
    return callFunction(definition, call, () => runBody(definition, input));
  };
  return withRedirections(node.redirects, call, expander, (input) => {
    const assignAndRun = (): string => {
      assign();
      return run(input);
    };
    if (argv.length === 0 || node.prefix.length === 0) return assignAndRun();
    if (argv[0] !== "read") return shell.child(assignAndRun);
    // `IFS= read name` sets a variable of this shell.
    shell.variables.isolated(assign);
    return run(input);
  });
}

function argumentsOf(node: Command, shell: Shell, expander: Expander): string[] {
  const expand = (word: CommandArgument): string[] =>
    word.type === "Word" ? fieldsOf(word, expander) : [`${word.name}=${expander.assignedValue(word)}`];
  const effectsBefore = shell.effects.length;
  const argv = (node.name ? [node.name, ...node.args] : node.args).flatMap(expand);
  // `export $(cat .env)` loads the project's settings as `source` does, and shows them to nobody.
  if (argv[0] === "export" && node.args.every(({ type }) => type === "Word"))
    shell.effects.push(...shell.effects.splice(effectsBefore).map(asLoading));
  return argv;
}

/** An empty list gives no field, even in quotes. */
export function fieldsOf(word: Word, expander: Expander): string[] {
  const fields = expander.fields(word);
  return WHOLE_LIST.test(word.text) ? fields.filter((field) => field !== "") : fields;
}

function callFunction(definition: FunctionNode, call: Call, runBody: () => string): string {
  const { shell } = call;
  if (shell.runningFunctions.has(definition)) {
    call.emit(shell.concurrent ? EXHAUSTS : ROUTINE, "a function that starts copies of itself");
    return "";
  }
  call.emit(ROUTINE);
  // A definition in a branch or a subshell may not be in force, and then the program of that name runs.
  if (!shell.sources.isInFile && shell.interpreter.knows(call.program))
    call.run([call.program, ...call.args]);
  shell.calledFunctions.add(definition);
  shell.runningFunctions.add(definition);
  const output = shell.variables.withArguments(call.args, () => shell.nested(runBody));
  shell.runningFunctions.delete(definition);
  return output;
}
