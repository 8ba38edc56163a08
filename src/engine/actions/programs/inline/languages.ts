import type { SyntaxNode } from "@lezer/common";
import { parser as javascriptParser } from "@lezer/javascript";
import { parser as pythonParser } from "@lezer/python";

export type Language = "python" | "javascript" | "typescript" | "perl" | "ruby" | "php" | "other";

/** What the walker does with a node. One that has no role is searched for others that do. */
export type Role =
  | "name"
  | "member"
  | "call"
  | "tagged"
  | "string"
  | "literal"
  | "opaque"
  | "operation"
  | "list"
  | "mapping"
  | "assignment"
  | "function"
  | "return"
  | "if"
  | "switch"
  | "import";

type Import = [local: string, imported: string];

export interface Grammar {
  readonly parser: typeof pythonParser;
  readonly roles: ReadonlyMap<string, Role>;
  /** What was put in front of each name when the script was respelled. */
  readonly namePrefix?: string;
  /** The names that an import statement binds, each with the dotted name that it stands for. */
  importsOf(words: readonly string[]): Import[];
  /** The modules that an import statement loads, as it writes them. */
  modulesOf(words: readonly string[]): string[];
}

function rolesOf(nodes: Partial<Record<Role, string>>): Map<string, Role> {
  const entries = Object.entries(nodes) as [Role, string][];
  return new Map(entries.flatMap(([role, names]) => names.split(" ").map((name) => [name, role] as const)));
}

export const PYTHON: Grammar = {
  parser: pythonParser,
  roles: rolesOf({
    name: "VariableName",
    member: "MemberExpression",
    call: "CallExpression",
    string: "String FormatString",
    literal: "Number Boolean",
    opaque: "UnaryExpression",
    operation: "BinaryExpression ContinuedString ConditionalExpression",
    list: "ArrayExpression TupleExpression SetExpression",
    mapping: "DictionaryExpression",
    assignment: "AssignStatement UpdateStatement NamedExpression",
    function: "FunctionDefinition LambdaExpression",
    return: "ReturnStatement",
    if: "IfStatement",
    import: "ImportStatement",
  }),
  importsOf(words): Import[] {
    const start = words.indexOf("import");
    const module = words[0] === "from" ? `${words.slice(1, start).join("")}.` : "";
    const items = words.slice(start + 1).filter((word) => word !== "(" && word !== ")");
    return splitAt(items, (word) => word === ",").map((item) => {
      const [first = ""] = item;
      if (item.at(-2) !== "as") return [first, module + first];
      return [item.at(-1) ?? "", module + item.slice(0, -2).join("")];
    });
  },
  modulesOf(words): string[] {
    if (words[0] === "from") return [words.slice(1, words.indexOf("import")).join("")];
    const items = splitAt(words.slice(1), (word) => word === ",");
    return items.map((item) => (item.at(-2) === "as" ? item.slice(0, -2) : item).join(""));
  },
};

export const JAVASCRIPT: Grammar = {
  parser: javascriptParser,
  roles: rolesOf({
    name: "VariableName PropertyDefinition this ImportMeta",
    member: "MemberExpression",
    call: "CallExpression NewExpression DynamicImport",
    tagged: "TaggedTemplateExpression",
    string: "String TemplateString",
    literal: "Number BooleanLiteral",
    opaque: "UnaryExpression",
    operation: "BinaryExpression ConditionalExpression",
    list: "ArrayExpression",
    mapping: "ObjectExpression",
    assignment: "VariableDeclaration AssignmentExpression",
    function: "FunctionDeclaration FunctionExpression ArrowFunction MethodDeclaration",
    return: "ReturnStatement",
    if: "IfStatement",
    switch: "SwitchStatement",
    import: "ImportDeclaration",
  }),
  importsOf(words): Import[] {
    const end = words.lastIndexOf("from");
    const module = moduleNamed(words[end + 1]?.slice(1, -1) ?? "");
    return splitAt(words.slice(1, Math.max(end, 0)), (word) => word === ",").map((item, index, items) => {
      const isMember = words.includes("{") && (index > 0 || items[0]?.includes("{") === true);
      const names = item.filter((word) => word !== "{" && word !== "}");
      return [names.at(-1) ?? "", isMember && names[0] !== "default" ? `${module}.${names[0]}` : module];
    });
  },
  modulesOf: (words) =>
    words[1] === "type" ? [] : words.flatMap((word) => (/^["']/.test(word) ? word.slice(1, -1) : [])),
};

export const TYPESCRIPT: Grammar = { ...JAVASCRIPT, parser: javascriptParser.configure({ dialect: "ts" }) };

/** The dotted name of a module, so that `node:fs/promises` is `fs.promises`. */
export function moduleNamed(specifier: string): string {
  return specifier.replace(/^node[:-]/, "").replaceAll("/", ".");
}

/** The nodes directly inside one, without comments. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.name.endsWith("Comment")) children.push(child);
  }
  return children;
}

/** Punctuation, keywords, operators and types, which have no value. */
const TOKEN =
  /^(?:(?!this$)[^A-Z⚠].*|\w+Op|Equals|Spread|Arrow|Optional|Interpolation(?:Start|End)|Type(?:Annotation|ArgList))$/;

export function isOperand({ name }: SyntaxNode): boolean {
  return !TOKEN.test(name);
}

export function isAssignmentSign({ name }: SyntaxNode): boolean {
  return name === "AssignOp" || name === "UpdateOp" || name === "Equals";
}

export function isSpread({ name }: SyntaxNode): boolean {
  return name === "Spread" || name === "*";
}

export function splitAtCommas(nodes: readonly SyntaxNode[]): SyntaxNode[][] {
  return splitAt(nodes, ({ name }) => name === ",");
}

export function splitAt<Item>(items: readonly Item[], isSeparator: (item: Item) => boolean): Item[][] {
  const groups: Item[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) groups.push([]);
    else groups.at(-1)?.push(item);
  }
  return groups.filter((group) => group.length > 0);
}
