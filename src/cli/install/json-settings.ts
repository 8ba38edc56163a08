import { isDeepStrictEqual } from "node:util";
import { getNodePath, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { type Host, isOwnCommand } from "../../hosts/host.ts";
import { append, remove } from "./json-edits.ts";

/** Its message says what is wrong with the file. */
export class BadSettings extends Error {}

export interface OwnEntry {
  readonly event: string;
  readonly entry: unknown;
  readonly command: string;
}

/** Reads and edits the text of a host's settings. Each function may throw `BadSettings`. */
export interface SettingsFormat {
  /** With these entries, in place of any that Gatehouse had there. */
  withHooks(text: string, host: Host, entries: Record<string, object>): string;
  withoutHooks(text: string, host: Host): string;
  ownEntries(text: string, host: Host): OwnEntry[];
}

export const jsonSettings: SettingsFormat = { withHooks, withoutHooks, ownEntries };

function withHooks(original: string, host: Host, entries: Record<string, object>): string {
  let text = original.trim() === "" ? "{}\n" : original;
  for (const [name, value] of Object.entries({ ...host.settings.skeleton, hooks: {} })) {
    if (!memberOf(rootOf(text), name)) text = append(text, rootOf(text), value, name);
  }
  const present = ownHandlers(text, host).length;
  const isCurrent = Object.entries(entries).every(([event, entry]) =>
    listOf(text, event)?.children?.some((item) => isDeepStrictEqual(plain(item), entry)),
  );
  if (isCurrent && present === Object.keys(entries).length) return text;

  text = withoutHandlers(text, host);
  for (const [event, entry] of Object.entries(entries)) {
    const list = listOf(text, event);
    text = list ? append(text, list, entry) : append(text, hooksOf(text), [entry], event);
  }
  return text;
}

function withoutHooks(original: string, host: Host): string {
  if (ownEntries(original, host).length === 0) return original;
  const text = withoutHandlers(original, host);
  const isNeeded = host.settings.skeleton?.hooks !== undefined || !isBare(text, hooksOf(text));
  return isNeeded ? text : remove(text, hooksOf(text));
}

function ownEntries(text: string, host: Host): OwnEntry[] {
  if (text.trim() === "" || !memberOf(rootOf(text), "hooks")) return [];
  return ownHandlers(text, host).map((handler) => {
    const path = getNodePath(handler);
    const event = String(path[1]);
    const entry = itemsOf(listOf(text, event))[Number(path[2])] ?? handler;
    return { event, entry: plain(entry), command: memberOf(handler, "command")?.value };
  });
}

export function settingAt(text: string, path: readonly string[]): unknown {
  if (text.trim() === "") return undefined;
  const node = path.reduce<Node | undefined>(memberOf, rootOf(text));
  return node && plain(node);
}

/** A handler goes with its group, and that with its event, unless they hold something else too. */
function withoutHandlers(original: string, host: Host): string {
  let text = original;
  for (let [handler] = ownHandlers(text, host); handler; [handler] = ownHandlers(text, host)) {
    let doomed = handler;
    for (let list = doomed.parent; list && holdsOnly(text, list, doomed); list = doomed.parent) {
      const owner = list.parent?.parent;
      doomed = owner?.parent?.type === "array" ? owner : list;
    }
    text = remove(text, doomed);
  }
  return text;
}

function ownHandlers(text: string, host: Host): Node[] {
  const items = (hooksOf(text).children ?? []).flatMap((event) => itemsOf(event.children?.[1]));
  return items
    .flatMap((item) => [item, ...itemsOf(memberOf(item, "hooks"))])
    .filter((handler) => isOwnCommand(memberOf(handler, "command")?.value, host));
}

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error)
    throw new BadSettings(`It is not valid JSON at line ${text.slice(0, error.offset).split("\n").length}.`);
  if (root?.type !== "object") throw new BadSettings("It does not hold a JSON object.");
  return root;
}

function hooksOf(text: string): Node {
  const hooks = memberOf(rootOf(text), "hooks");
  if (hooks?.type !== "object") throw new BadSettings('Its "hooks" is not an object.');
  return hooks;
}

function listOf(text: string, event: string): Node | undefined {
  const list = memberOf(hooksOf(text), event);
  if (list && list.type !== "array") throw new BadSettings(`Its "hooks.${event}" is not a list.`);
  return list;
}

/** Of two members with one name, the hosts read the last. */
function memberOf(object: Node | undefined, name: string): Node | undefined {
  const members = object?.type === "object" ? object.children : undefined;
  return members?.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1];
}

function itemsOf(list: Node | undefined): Node[] {
  return list?.type === "array" ? (list.children ?? []) : [];
}

/** Not even a comment is beside it. */
function holdsOnly(text: string, list: Node, item: Node): boolean {
  const around =
    text.slice(list.offset, item.offset) + text.slice(item.offset + item.length, list.offset + list.length);
  return /^\[[\s,]*\]$/.test(around);
}

function isBare(text: string, { offset, length }: Node): boolean {
  return /^\{\s*\}$/.test(text.slice(offset, offset + length));
}

/** The parser's objects have no prototype, and so equal no others. */
function plain(node: Node): unknown {
  return structuredClone(getNodeValue(node));
}
