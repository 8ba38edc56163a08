import type { Redirect, Redirection } from "unbash";
import { wordSet } from "../../text/language/words.ts";
import type { Call } from "../programs/call.ts";
import { isLoopback, socketHostOf } from "../programs/flow.ts";
import { EXHAUSTS, REMOTE_SHELL, TUNNELS } from "../programs/outcomes.ts";
import type { Expander } from "./expand.ts";
import { MARK } from "./marks.ts";

const TERMINAL = /^\/dev\/(?:stdout|stderr|tty|fd\/[12])$/;
const PRINTS_NOTHING = /^(?::|true|cat \/dev\/null|echo(?: -n)?(?: ""| '')?)? ?>/;
const PRINTS_FOR_EVER = /^(?:yes(?: |$)|(?:cat|head -c ?\d{2,9}G) \/dev\/(?:zero|u?random))/;
const SHELLS = wordSet("sh bash zsh dash ksh ash exec");
/** Where the shell starts numbering the descriptors that it picks itself. */
const FIRST_FREE_DESCRIPTOR = 10;

interface Output {
  readonly path: string;
  readonly appends: boolean;
  readonly descriptor: number;
}

/** Runs `body` with its input and output redirected, and returns what is still printed. */
export function withRedirections(
  redirections: readonly Redirection[],
  call: Call,
  expander: Expander,
  body: (stdin: string) => string,
): string {
  let stdin: string | undefined;
  const outputs: Output[] = [];
  for (const redirection of redirections) {
    const text = textOf(redirection, expander);
    const descriptor = descriptorOf(redirection, call);
    if (redirection.type === "Redirect" && !redirection.operator.startsWith("<")) {
      outputs.push(openOutput(pathOf(text, redirection), descriptor, redirection, call));
      continue;
    }
    const content = redirection.type === "Redirect" ? inputFrom(pathOf(text, redirection), call) : text;
    if (descriptor === 0) stdin = content;
    else call.shell.files.set(`/dev/fd/${descriptor}`, content);
  }

  const printed = stdin === undefined ? body(call.stdin) : call.shell.withoutKeyboard(() => body(stdin));
  for (const output of outputs) deliver(output.descriptor === 1 ? printed : "", output, call);
  return outputs.some(({ descriptor, path }) => descriptor === 1 && !TERMINAL.test(path)) ? "" : printed;
}

/** A here-document's body, or any other redirection's target. */
function textOf(redirection: Redirection, expander: Expander): string {
  if (redirection.type !== "HereDoc") return redirection.target ? expander.text(redirection.target) : "";
  const { parts, text } = redirection.body;
  return parts ? expander.joined(parts) : text;
}

function descriptorOf({ descriptor, operator }: Redirection, { shell }: Call): number {
  if (!descriptor) return operator.startsWith("<") ? 0 : 1;
  if (descriptor.type === "FileDescriptor") return descriptor.value;
  const number = FIRST_FREE_DESCRIPTOR + shell.links.size + shell.files.size;
  shell.variables.set(descriptor.name, String(number));
  return number;
}

/** Descriptors are followed as the files under /dev/fd. */
function pathOf(target: string, { operator }: Redirect): string {
  if (!operator.endsWith("&")) return target;
  if (target === "-") return "/dev/null";
  return /^\d+$/.test(target) ? `/dev/fd/${target}` : target;
}

function inputFrom(path: string, call: Call): string {
  const host = socketHostOf(call.shell.resolve(path));
  if (host === undefined) return call.read(path);
  if (!isLoopback(host)) call.emit(SHELLS.has(call.program) ? REMOTE_SHELL : TUNNELS, host);
  return MARK.downloaded;
}

function openOutput(path: string, descriptor: number, { operator }: Redirect, { shell }: Call): Output {
  if (descriptor > 2) shell.links.set(`/dev/fd/${descriptor}`, shell.resolve(path));
  return { path, appends: operator.endsWith(">>") || path.startsWith("/dev/fd/"), descriptor };
}

function deliver(content: string, { path, appends, descriptor }: Output, call: Call): void {
  if (path === "/dev/null" || TERMINAL.test(path)) return;
  // `> file` alone empties the file, which loses as much as deleting it.
  const empties = descriptor === 1 && !appends && PRINTS_NOTHING.test(call.command);
  if (empties && socketHostOf(path) === undefined) call.empty(path);
  if (PRINTS_FOR_EVER.test([call.program, ...call.args.slice(0, 3)].join(" ")) && !path.startsWith("/dev/"))
    call.emit(EXHAUSTS, `it writes to ${path} until the disk is full`);
  if (SHELLS.has(call.program) && socketHostOf(path) !== undefined) call.emit(REMOTE_SHELL, path);
  else if (descriptor === 1) call.write(path, content, appends);
  else if (appends) call.write(path, "", true);
  else call.write(path, call.written(path) ?? MARK.unknown);
}
