import type { SyntaxNode } from "@lezer/common";
import { MAX_TOKENS } from "../../../limits.ts";
import { not } from "../../shell/conditions.ts";
import { derivedFrom, MARK } from "../../shell/marks.ts";
import type { Position } from "../../shell/source.ts";
import { LimitReached, type Shell } from "../../shell/state.ts";
import {
  countOf,
  itemOf,
  resultOnArguments,
  type Start,
  startTermNamed,
  truthOf,
  truthOfOperation,
} from "./arguments.ts";
import { Bindings } from "./bindings.ts";
import { followIf, followSwitch } from "./branches.ts";
import {
  childrenOf,
  type Grammar,
  isAssignmentSign,
  isOperand,
  isSpread,
  moduleNamed,
  splitAt,
  splitAtCommas,
} from "./languages.ts";
import { parseBounded } from "./parse.ts";
import { type Closure, type Entry, listed, positionalIn, Scope, type Term, UNKNOWN } from "./scope.ts";
import type { Script } from "./script.ts";
import {
  combined,
  flattened,
  listingIn,
  resultOf,
  shortened,
  textOf,
  textsOf,
  unescaped,
  type Value,
  valueNamed,
} from "./values.ts";

const IMPORTS = /^(?:require|import|__import__|importlib\.import_module)$/;
const WRAPS = /(?:^|\.)(?:promisify|__import(?:Default|Star))$/;
const REORDERS = /^(?:sorted|list|reversed|tqdm)$/;
const VISITS_ITEMS = /\.(?:forEach|map|flatMap|filter|then)$/;
const EXPORTS = /^(?:export \{|(?:module\.)?exports\b)/;
/** The language or a library calls these. */
const CALLED_UNNAMED =
  /^(?:__\w+__|constructor|setUp\w*|tearDown\w*|test_?\w*|run|handle|do_\w+|on_?[A-Z_]\w*)$/;
const MAX_NAME_LENGTH = 200;
/** Past these, a function or a loop is walked once, with its variables unknown. */
const MAX_REPEATED_STEPS = 20_000;
const MAX_CALL_DEPTH = 8;

/** Follows a script's syntax tree as its interpreter would, and takes every branch that its arguments leave open. */
export class Walker {
  readonly #code: string;
  readonly #grammar: Grammar;
  readonly #shell: Shell;
  readonly #script: Script;
  /** Only an existing file has one. */
  readonly #start: Start | undefined;
  readonly #reader = {
    evaluate: (node: SyntaxNode | undefined): Term => this.#evaluate(node),
    text: (node: SyntaxNode): string => this.#text(node),
    name: (node: SyntaxNode): string => this.#name(node),
    property: (owner: Term, key: string): Term => this.#property(owner, key),
  };
  readonly #bindings = new Bindings(this.#reader);
  /** Each function of the script, by where it begins. */
  readonly #closures = new Map<number, Closure>();
  /** By the name of their class. */
  readonly #initializers = new Map<string, Closure>();
  #callDepth = 0;
  #loopDepth = 0;
  #repeatedSteps = 0;

  constructor(code: string, grammar: Grammar, shell: Shell, script: Script, start?: Start) {
    this.#code = code;
    this.#grammar = grammar;
    this.#shell = shell;
    this.#script = script;
    this.#start = start;
  }

  walk(): void {
    const tree = parseBounded(this.#code, this.#grammar, this.#shell);
    let nodes = 0;
    tree.iterate({
      enter: ({ type, from }) => {
        if (++nodes > MAX_TOKENS) throw new LimitReached("its script is too long to follow");
        if (type.isError) this.#script.broken ??= { text: this.#code, offset: from };
      },
    });
    this.#evaluate(tree.topNode);
    for (const { name, args } of this.#start?.calls ?? []) {
      const { closure } =
        this.#bindings.scope.get(name) ?? this.#bindings.members.get(`.${name.split(".").at(-1)}`) ?? UNKNOWN;
      const entries = args.map(
        (texts): Entry => [undefined, { value: texts.length === 1 ? textOf(texts) : texts }],
      );
      if (closure) this.#followCall(closure, entries);
    }
    this.#followRemaining();
  }

  /** Follows the functions that may be called in ways that the walk has not seen. In a file, one that nothing names is not. */
  #followRemaining(): void {
    const done = new Set<Closure>();
    const isUsed = (name: string): boolean =>
      this.#script.names.has(name) || this.#start?.calls?.some((each) => each.name === name) === true;
    const isReached = ({ isNamed, runsWith }: Closure): boolean =>
      !this.#start || !isNamed || (runsWith !== undefined && isUsed(runsWith));
    const isDue = (closure: Closure): boolean =>
      !done.has(closure) && (closure.escapes || (!closure.wasFollowed && isReached(closure)));
    for (let count = -1; count < done.size; ) {
      count = done.size;
      this.#shell.spend(this.#closures.size >> 4);
      for (const closure of this.#closures.values()) {
        if (!isDue(closure)) continue;
        done.add(closure);
        this.#follow(closure, []);
      }
    }
  }

  #text({ from, to }: SyntaxNode): string {
    return this.#code.slice(from, to);
  }

  #name(node: SyntaxNode): string {
    return this.#text(node).slice(this.#grammar.namePrefix?.length);
  }

  #position({ from }: SyntaxNode): Position {
    return { text: this.#code, offset: from };
  }

  #evaluate(node: SyntaxNode | undefined): Term {
    if (!node) return UNKNOWN;
    this.#shell.spend(1);
    if (this.#callDepth + this.#loopDepth > 0) this.#repeatedSteps++;
    const children = childrenOf(node);
    switch (this.#grammar.roles.get(node.name)) {
      case "name":
        return this.#mention(this.#lookUp(this.#name(node)), node);
      case "member":
        return this.#mention(this.#member(children).member, node);
      case "call":
        return this.#call(node, children);
      case "tagged":
        return this.#invoke(node, this.#evaluate(children[0]), UNKNOWN, [
          [undefined, this.#evaluate(children[1])],
        ]);
      case "string":
        return { value: this.#string(node, children) };
      case "literal":
        return { value: node.name === "Number" ? MARK.unknown : [], name: this.#text(node).toLowerCase() };
      case "opaque": {
        const truth = truthOf(this.#sequence(children));
        return /^(?:!|not\b)/.test(this.#code.slice(node.from, node.from + 4))
          ? { ...UNKNOWN, truth: not(truth) }
          : UNKNOWN;
      }
      case "if":
        return followIf(children, this.#reader);
      case "switch":
        return followSwitch(children, this.#reader);
      case "operation":
        return this.#operation(children);
      case "list":
        return { value: shortened(splitAtCommas(children).flatMap((group) => this.#items(group))) };
      case "mapping":
        return { value: this.#mapping(children) };
      case "assignment":
        return this.#assignment(node, children);
      case "function":
        return this.#define(node, children);
      case "return":
        return this.#return(this.#sequence(children));
      case "import":
        return this.#import(node, children);
      default:
        return this.#sequence(
          children.flatMap((child) => (/^For(?:Of|In)Spec$/.test(child.name) ? childrenOf(child) : child)),
        );
    }
  }

  /** Evaluates nodes in order, as a loop if they hold one, and returns the first. */
  #sequence(nodes: SyntaxNode[]): Term {
    const start = nodes.findIndex(({ name }) => name === "for");
    const end = nodes.findIndex(({ name }, index) => index > start && (name === "in" || name === "of"));
    if (start >= 0 && end >= 0) {
      const body = [...nodes.slice(0, start), ...nodes.slice(end + 2)];
      return this.#loop(
        this.#evaluate(nodes[end + 1]),
        this.#code.slice(nodes[0]?.from, nodes.at(-1)?.to),
        (item) => {
          this.#bindings.bindAll(nodes.slice(start + 1, end), item);
          return this.#sequence(body);
        },
      );
    }
    return this.#statements(nodes);
  }

  #statements(nodes: SyntaxNode[]): Term {
    for (const node of nodes) if (node.name === "FunctionDeclaration") this.#evaluate(node);
    const terms: Term[] = [];
    for (const [index, node] of nodes.entries()) {
      if (node.name === "while") this.#mention({ ...UNKNOWN, name: "while" }, node);
      if (nodes[index - 1]?.name === "as" && node.name === "VariableName")
        this.#bindings.bind(node, terms.at(-1) ?? UNKNOWN);
      else if (isOperand(node)) terms.push(this.#evaluate(node));
      if (terms.at(-1)?.leaves) return UNKNOWN;
    }
    return terms[0] ?? UNKNOWN;
  }

  #loop(items: Term, source: string, body: (item: Term) => Term): Term {
    const value = listingIn(source, items.value, items.madeBy);
    // A text stands for all that it lists, as `dir/…` does. The environment's items are not the whole of it.
    if (typeof value === "string") return body(value.includes(MARK.environment) ? UNKNOWN : { value });
    const results: Value[] = [];
    for (const item of value instanceof Map ? value.keys() : value) {
      const isLast = this.#repeatedSteps > MAX_REPEATED_STEPS;
      const repeats = results.length > 0 ? 1 : 0;
      this.#loopDepth += repeats;
      results.push(body(isLast ? UNKNOWN : { value: item }).value);
      this.#loopDepth -= repeats;
      if (isLast) break;
    }
    return results.length > 0 ? { value: results.map(flattened) } : body(UNKNOWN);
  }

  #mention(term: Term, node: SyntaxNode): Term {
    const { names } = this.#script;
    // To define a class is not to use it.
    if (node.prevSibling?.name === "class") return term;
    if (term.name !== undefined && !names.has(term.name)) names.set(term.name, this.#position(node));
    if (term.closure && node.nextSibling?.name !== "ArgList" && !this.#isExported(node))
      term.closure.escapes = true;
    return term;
  }

  /** To export a function is not to call it. */
  #isExported(node: SyntaxNode): boolean {
    let statement = node.parent;
    while (statement && /^(?:Property|ObjectExpression)$/.test(statement.name)) statement = statement.parent;
    return statement !== null && EXPORTS.test(this.#code.slice(statement.from, statement.from + 16));
  }

  #lookUp(name: string): Term {
    const term = this.#bindings.scope.get(name);
    return term ? { name, ...term } : this.#named(name);
  }

  #named(name: string): Term {
    const term = this.#start && startTermNamed(name, this.#start);
    return { name, value: valueNamed(name, this.#shell.variables) ?? MARK.unknown, ...term };
  }

  #member([object, ...rest]: SyntaxNode[]): { owner: Term; member: Term } {
    const owner = this.#evaluate(object);
    const property = rest.find(({ name }) => name.endsWith("PropertyName"));
    const key = property ? undefined : this.#sequence(rest);
    const name = property ? this.#text(property) : textOf(key?.value);
    const item = key && itemOf(owner, this.#code.slice(rest[0]?.from, rest.at(-1)?.to));
    if (item) return { owner, member: item };
    const isSlice =
      typeof owner.value === "string" &&
      key?.value === MARK.unknown &&
      !owner.value.includes(MARK.environment);
    return {
      owner,
      member: isSlice ? { value: derivedFrom(textOf(owner.value)) } : this.#property(owner, name),
    };
  }

  #property(owner: Term, key: string): Term {
    if (key === "default" && owner.name !== undefined) return owner;
    const name = `${owner.name ?? ""}.${key}`.slice(-MAX_NAME_LENGTH);
    const assigned = this.#bindings.members.get(name);
    if (assigned) return { name, ...assigned };
    const held = owner.value instanceof Map ? owner.value.get(key) : undefined;
    if (held !== undefined) return { name, value: held, isGiven: owner.isGiven };
    const count = key === "length" ? countOf(owner) : undefined;
    if (count) return count;
    if ((key === "parent" || key === "parents") && owner.value !== MARK.unknown)
      return { name, value: combined(owner.value, "/", "..") };
    return { ...this.#named(name), closure: this.#bindings.members.get(`.${key}`)?.closure };
  }

  #call(node: SyntaxNode, children: SyntaxNode[]): Term {
    if (node.name === "DynamicImport")
      return this.#invoke(node, this.#named("import"), UNKNOWN, [[undefined, this.#sequence(children)]]);
    const [callee, list] = children.filter(isOperand);
    if (!callee) return UNKNOWN;
    const { owner, member } =
      callee.name === "MemberExpression"
        ? this.#member(childrenOf(callee))
        : { owner: UNKNOWN, member: this.#evaluate(callee) };
    const entries = splitAtCommas(list ? childrenOf(list).slice(1) : []).flatMap((group) =>
      this.#entry(group, "AssignOp"),
    );
    const initializer = this.#initializers.get(member.name ?? "");
    if (initializer) this.#followCall(initializer, entries);
    const result = this.#invoke(node, this.#mention(member, callee), owner, entries);
    const grows = /\.(?:append|extend|push)$/.test(member.name ?? "") && Array.isArray(owner.value);
    if (grows && callee.firstChild?.name === "VariableName")
      this.#bindings.bind(callee.firstChild, {
        value: combined(owner.value, "+", listed(positionalIn(entries)).value),
      });
    return result;
  }

  #invoke(node: SyntaxNode, { name = "", closure }: Term, owner: Term, entries: readonly Entry[]): Term {
    const args = positionalIn(entries);
    const options = entries.flatMap(([key, { value, name }]): [string, Value][] => {
      if (key !== undefined) return name === "false" ? [] : [[key, value]];
      return value instanceof Map ? [...value] : [];
    });
    const subject = owner.value === MARK.unknown ? undefined : owner.value;
    const values = entries.flatMap(([, { value }]) => textsOf(value));
    this.#shell.spend(values.length);
    const returned = closure && this.#followCall(closure, entries);
    // A method is matched by its name alone, so the call may be a library's after all.
    if (returned && !name.includes(".")) return returned;
    this.#script.calls.push({
      name,
      args: args.filter(({ value }) => !(value instanceof Map)).map(({ value }) => textsOf(value)),
      options: new Map(options.map(([key, value]) => [key, textsOf(value)])),
      values,
      names: entries.flatMap(([, term]) => term.name ?? []),
      receiver: owner.madeBy,
      subject: subject === undefined ? undefined : textOf(subject),
      position: this.#position(node),
    });

    return this.#resultOf(node, name, owner, entries);
  }

  /** What a library's function returns. */
  #resultOf(node: SyntaxNode, name: string, owner: Term, entries: readonly Entry[]): Term {
    const args = positionalIn(entries);
    const subject = owner.value === MARK.unknown ? undefined : owner.value;
    const [first = UNKNOWN] = args;
    if (IMPORTS.test(name)) {
      this.#script.imports.add(textOf(first.value));
      return this.#mention(this.#named(moduleNamed(textOf(first.value))), node);
    }
    if (WRAPS.test(name) || (REORDERS.test(name) && first.madeBy)) return first;
    const visitor = first.closure;
    if (visitor && VISITS_ITEMS.test(name)) {
      const visit = (item: Term): Term => this.#followCall(visitor, [[undefined, item]]);
      const results = name.endsWith(".then") ? visit(owner) : this.#loop(owner, this.#text(node), visit);
      return name.endsWith(".filter") ? { value: owner.value } : results;
    }
    if (name.endsWith(".parse_args")) this.#shell.spend(this.#script.calls.length);
    const onArguments = this.#start && resultOnArguments(name, owner, args, this.#script.calls, this.#start);
    if (onArguments) return onArguments;
    const given = entries.map(([, { value }]) => value);
    return { value: resultOf(name, subject, given, this.#shell.variables), madeBy: name };
  }

  /** Reads `key=value` or `key: value`, or a value alone. */
  #entry(group: SyntaxNode[], separator: string): Entry[] {
    const nodes = group.filter(({ name }) => !/^[(){}]$/.test(name));
    const [key, mark] = nodes;
    if (!key) return [];
    if (mark?.name !== separator) return [[undefined, this.#sequence(nodes)]];
    const isWritten = separator === "AssignOp" || key.name === "PropertyDefinition";
    return [
      [isWritten ? this.#text(key) : textOf(this.#evaluate(key).value), this.#sequence(nodes.slice(2))],
    ];
  }

  #items(group: SyntaxNode[]): (string | readonly string[])[] {
    if (!group.some(isOperand)) return [];
    const { value } = this.#sequence(group);
    return group.some(isSpread) ? textsOf(value) : [flattened(value)];
  }

  #mapping(children: SyntaxNode[]): Value {
    const entries = splitAtCommas(children.slice(1, -1)).flatMap((group) => {
      const nodes = group.flatMap((node) => (node.name === "Property" ? childrenOf(node) : node));
      const shorthand = nodes[0]?.name === "PropertyDefinition" ? this.#text(nodes[0]) : "...";
      const properties = this.#entry(nodes, ":").filter(([, { name }]) => name !== "false");
      return properties.map(([key = shorthand, { value }]) => [key, flattened(value)] as const);
    });
    return new Map(shortened(entries).filter((entry) => typeof entry !== "string"));
  }

  #string(node: SyntaxNode, children: SyntaxNode[]): string {
    const [opening = "", prefix = "", quote = ""] = /^(\w{0,2})("""|'''|.)/.exec(this.#text(node)) ?? [];
    const literal = (from: number, to: number): string => {
      const text = this.#code.slice(from, to);
      const plain = node.name === "FormatString" ? text.replace(/([{}])\1/g, "$1") : text;
      return /r/i.test(prefix) ? plain : unescaped(plain);
    };
    let text = "";
    let from = node.from + opening.length;
    for (const part of children.filter(({ name }) => name !== "Escape")) {
      text = textOf(combined(text + literal(from, part.from), "+", textOf(this.#evaluate(part).value)));
      from = part.to;
    }
    return text + literal(from, node.to - (this.#code.endsWith(quote, node.to) ? quote.length : 0));
  }

  #operation(children: SyntaxNode[]): Term {
    const terms = children.filter(isOperand).map((node) => this.#evaluate(node));
    const token = children.find((node) => !isOperand(node));
    const operator = token ? this.#text(token) : "+";
    const [left = UNKNOWN, ...rest] = terms;
    if (operator === "as" || operator === "satisfies") return left;
    if (operator === "|")
      return {
        ...UNKNOWN,
        name: terms
          .map(({ name }) => name)
          .join("|")
          .slice(-MAX_NAME_LENGTH),
      };
    // Either branch may be the value. The condition is in the middle in Python, and first in JavaScript.
    const branches = { if: [left, terms[2]], "?": rest, or: terms, "||": terms, "??": terms }[operator];
    const truth = truthOfOperation(operator, terms);
    if (branches) return { ...listed(branches), truth };
    return { value: rest.reduce((value, term) => combined(value, operator, term.value), left.value), truth };
  }

  #assignment(node: SyntaxNode, children: SyntaxNode[]): Term {
    let term = UNKNOWN;
    for (const nodes of node.name === "VariableDeclaration" ? splitAtCommas(children) : [children]) {
      const sides = splitAt(nodes, isAssignmentSign);
      const right =
        sides.length > 1 ? splitAtCommas(sides.pop() ?? []).map((group) => this.#sequence(group)) : [];
      term = right.length > 1 ? listed(right) : (right[0] ?? UNKNOWN);
      const update = nodes.find(({ name }) => name === "UpdateOp");
      if (update)
        term = {
          value: combined(this.#evaluate(nodes[0]).value, this.#text(update).slice(0, -1), term.value),
        };
      for (const targets of sides)
        this.#bindings.bindAll(targets, term, node.name === "AssignmentExpression");
    }
    return term;
  }

  #import(node: SyntaxNode, children: SyntaxNode[]): Term {
    const words = children.flatMap((child) => (child.name === "ImportGroup" ? childrenOf(child) : child));
    const texts = words.map((word) => this.#text(word));
    for (const module of this.#grammar.modulesOf(texts)) this.#script.imports.add(module);
    for (const [local, imported] of this.#grammar.importsOf(texts))
      this.#bindings.scope.terms.set(local, this.#mention(this.#named(imported), node));
    return UNKNOWN;
  }

  #define(node: SyntaxNode, children: SyntaxNode[]): Term {
    const closure = this.#closures.get(node.from) ?? { node, scope: this.#bindings.scope };
    closure.scope = this.#bindings.scope;
    this.#closures.set(node.from, closure);
    const [head] = children.filter(isOperand);
    const statement = node.parent?.name === "DecoratedStatement" ? node.parent : node;
    const isMethod =
      node.name === "MethodDeclaration" || statement.parent?.parent?.name === "ClassDefinition";
    const term = { ...UNKNOWN, closure };
    if (head && isMethod) Object.assign(closure, this.#callersOf(head, statement.parent?.parent));
    if (head && closure.runsWith && /^(?:__init__|constructor)$/.test(this.#text(head)))
      this.#initializers.set(closure.runsWith, closure);
    const isPassedOn = node.name === "FunctionExpression" && head?.name === "VariableDefinition";
    if (isPassedOn || (statement !== node && !isMethod)) closure.isNamed = false;
    if (head && isMethod) this.#bindings.members.set(`.${this.#text(head)}`, term);
    else if (head?.name.startsWith("Variable")) {
      // A definition in a branch may not be in force, and then an import of the same name is.
      this.#bindings.bind(head, { ...this.#bindings.scope.terms.get(this.#name(head)), ...term });
    }
    return term;
  }

  /** A method runs where it is named. Some also run wherever their class is used, and a test's always do. */
  #callersOf(method: SyntaxNode, type: SyntaxNode | null | undefined): Partial<Closure> {
    const owner = type?.getChild("VariableName") ?? type?.getChild("VariableDefinition");
    if (!CALLED_UNNAMED.test(this.#text(method))) return { isNamed: true };
    const name = owner ? this.#text(owner) : "";
    return /^$|Test|^Command$/.test(name) ? { isNamed: false } : { isNamed: true, runsWith: name };
  }

  #followCall(closure: Closure, entries: readonly Entry[]): Term {
    if (!closure.isRunning && this.#callDepth < MAX_CALL_DEPTH && this.#repeatedSteps <= MAX_REPEATED_STEPS) {
      this.#callDepth++;
      const returned = this.#follow(closure, entries);
      this.#callDepth--;
      return returned;
    }
    closure.escapes = true;
    return UNKNOWN;
  }

  /** Walks a function's body. A parameter that is not among `entries` has its default, or is unknown. */
  #follow(closure: Closure, entries: readonly Entry[]): Term {
    const caller = this.#bindings.scope;
    const scope = new Scope(closure.scope);
    this.#bindings.scope = scope;
    closure.isRunning = true;
    closure.wasFollowed = true;
    this.#bindings.bindParameters(closure.node.getChildren("ParamList").flatMap(childrenOf), entries);
    this.#sequence(closure.node.getChildren("TypeDef"));
    const body = closure.node.lastChild ?? undefined;
    const result = this.#evaluate(body);
    closure.isRunning = false;
    this.#bindings.scope = caller;
    return /^(?:Body|Block)$/.test(body?.name ?? "") ? (scope.returned ?? UNKNOWN) : result;
  }

  /** A function with several returns has no one result. */
  #return(term: Term): Term {
    this.#bindings.scope.returned = this.#bindings.scope.returned ? UNKNOWN : term;
    return term;
  }
}
