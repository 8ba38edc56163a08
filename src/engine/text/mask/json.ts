import { maySecretBeNamed } from "./names.ts";

const FLAG = /^--[\w-]+$/;
const HEADER_OR_FLAG = /^(?:\w*-[\w-]+|authorization|cookie)$/i;
/** Members that hold the very thing that their parent is named for. */
const CONTENTS = /^(?:value|data|raw|text|old|new|current|previous)$/;
/** Headers, environments and the fields of a form are often given as a label and a value. */
const LABELS = new Map([
  ["value", ["name", "key", "field", "label", "selector", "element"]],
  ["Value", ["Name", "Key"]],
  ["ParameterValue", ["ParameterKey"]],
  ["text", ["selector", "element"]],
]);

type Members = Record<string, unknown>;
type Copy = (item: unknown, name?: string) => unknown;

/** Gets a string, a number's digits or a member's name, and the name of a secret that it may stand under. */
export type TextMapper = (text: string, name: string | undefined) => string;

/** A copy of a JSON value, of the same shape, with its text mapped. A number stays one unless it changes. */
export function mapJson<Value>(value: Value, map: TextMapper): Value {
  // Containers wait in a list, so that no depth of nesting can overflow the stack.
  const pending: (() => void)[] = [];
  const copy: Copy = (item, name) => {
    if (typeof item === "string") return map(item, name);
    const digits = digitsOfNumber(item);
    if (digits !== undefined) {
      const mapped = map(digits, name);
      return mapped === digits ? item : mapped;
    }
    if (typeof item !== "object" || item === null || item instanceof Date) return item;
    const container = Array.isArray(item) ? [] : {};
    pending.push(() => {
      if (Array.isArray(item)) copyItems(item, container as unknown[], copy, name);
      else copyMembers(item as Members, container, copy, name);
    });
    return container;
  };

  const copied = copy(value);
  for (let fill = pending.pop(); fill; fill = pending.pop()) fill();
  return copied as Value;
}

function digitsOfNumber(value: unknown): string | undefined {
  return typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

/** In a list of arguments, a flag names the item after it. So does the first of a header's pair. */
function copyItems(items: readonly unknown[], target: unknown[], copy: Copy, parent?: string): void {
  const naming = items.length === 2 ? HEADER_OR_FLAG : FLAG;
  let previous: unknown;
  for (const item of items) {
    const name = typeof previous === "string" && naming.test(previous) ? previous : "";
    target.push(copy(item, maySecretBeNamed(name) ? name : parent));
    previous = item;
  }
}

function nameOfMember(name: string, members: Members, parent?: string): string | undefined {
  const labels = LABELS.get(name)?.map((label) => members[label]) ?? [name];
  const own = labels.find((label): label is string => typeof label === "string" && maySecretBeNamed(label));
  return own ?? (CONTENTS.test(name) ? parent : undefined);
}

function copyMembers(members: Members, target: Members, copy: Copy, parent?: string): void {
  let renamed = 0;
  for (const [name, member] of Object.entries(members)) {
    const value = copy(member, nameOfMember(name, members, parent));
    const mappedName = String(copy(name));
    let freeName = mappedName;
    while (freeName !== name && (Object.hasOwn(target, freeName) || Object.hasOwn(members, freeName))) {
      renamed += 1;
      freeName = `${mappedName} ${renamed}`;
    }
    // Assigning to `__proto__` would set the prototype and lose the member.
    if (freeName !== "__proto__") target[freeName] = value;
    else
      Object.defineProperty(target, freeName, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
  }
}
