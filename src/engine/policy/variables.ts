import { parseJson, stringifyJson } from "../../json/exact.ts";
import { isJsonNumber } from "../../json/numbers.ts";
import type { Effect } from "../effect.ts";
import { type Action, usualTypeOf } from "../input.ts";
import { membersOf } from "./vocabulary.ts";

/** A field whose value cannot be told. Reading it fails the condition, so that it slips past no test. */
export class UnreadableField extends Error {}

export const EFFECT_FIELDS = membersOf("effect");
export const ACTION_FIELDS = membersOf("action");

const NO_LOSS = { files: 0, bytes: 0 };

function deletesFiles({ kind, asset, reversible }: Effect): boolean {
  return kind === "delete" && !reversible && (asset === "file" || asset === "directory");
}

/** What a condition sees as `effect`. */
export class EffectVariable {
  readonly kind: string;
  readonly asset: string;
  readonly target: string;
  readonly reach: string;
  readonly reversible: boolean;
  readonly host: string;
  readonly program: string;
  readonly command: string;
  readonly evidence: string;
  readonly currency: string;
  readonly file: string;
  readonly branch: string;
  readonly context: string;
  readonly lossKnown: boolean;
  readonly #loss: Effect["loss"];
  readonly #amount: number | undefined;

  constructor(effect: Effect) {
    this.kind = effect.kind;
    this.asset = effect.asset;
    this.target = effect.target;
    this.reach = effect.reach;
    this.reversible = effect.reversible;
    this.host = effect.host ?? "";
    this.program = effect.program ?? "";
    this.command = effect.command ?? "";
    this.evidence = effect.evidence;
    this.currency = effect.currency ?? "";
    this.#amount = effect.amount ?? (effect.kind === "spend" ? undefined : 0);
    this.file = effect.source?.path ?? "";
    this.branch = effect.branch ?? "";
    this.context = effect.context ?? "";
    this.lossKnown = effect.loss !== undefined;
    this.#loss = effect.loss ?? (deletesFiles(effect) ? undefined : NO_LOSS);
  }

  get lostFiles(): bigint {
    return BigInt(this.#knownLoss().files);
  }

  get lostBytes(): bigint {
    return BigInt(this.#knownLoss().bytes);
  }

  #knownLoss(): NonNullable<Effect["loss"]> {
    if (this.#loss) return this.#loss;
    throw new UnreadableField("what would be lost is not known");
  }

  get amount(): number {
    if (this.#amount !== undefined && Number.isFinite(this.#amount)) return this.#amount;
    throw new UnreadableField("the amount that is spent is not known");
  }
}

/** What a condition sees as `action`. A field is converted when it is first read: most never are. */
export class ActionVariable {
  readonly #action: Action;
  readonly #converted = new Map<string, unknown>();

  constructor(action: Action = { type: "" }) {
    this.#action = action;
  }

  static {
    for (const field of Object.keys(ACTION_FIELDS)) {
      Object.defineProperty(ActionVariable.prototype, field, {
        get(this: ActionVariable): unknown {
          return this.#read(field);
        },
      });
    }
  }

  #read(field: string): unknown {
    if (!this.#converted.has(field)) this.#converted.set(field, convert(this.#action, field));
    const value = this.#converted.get(field);
    if (value === undefined) throw new UnreadableField(`action.${field} is not ${expected(field)}`);
    return value;
  }
}

function expected(field: string): string {
  if (ACTION_FIELDS[field] === "string") return "text";
  return ACTION_FIELDS[field] === "double" ? "a plain number" : "an object";
}

/** Undefined when the field was sent in a form that has no safe reading. */
function convert(action: Action, field: string): unknown {
  const value = action[field];
  switch (field) {
    case "type":
      return usualTypeOf(action) ?? action.type;
    case "amount":
      return numberOf(value ?? 0);
    case "command":
      return textOf(value) ?? joined(value, " ");
    case "to":
      return textOf(value) ?? joined(value, ", ");
    case "method":
    case "currency":
      return textOf(value)?.trim().toUpperCase();
    case "operation":
      return textOf(value)?.trim().toLowerCase();
    case "body":
    case "content":
    case "query":
      return textOf(value) ?? stringifyJson(value);
    case "headers":
      return withLowerCaseKeys(objectOf(value));
    case "arguments":
      return objectOf(value);
    default:
      return textOf(value);
  }
}

function textOf(value: unknown): string | undefined {
  const present = value ?? "";
  return typeof present === "object" ? undefined : String(present);
}

function joined(value: unknown, separator: string): string | undefined {
  const isTextList = Array.isArray(value) && value.every((item) => typeof item === "string");
  return isTextList ? value.join(separator) : undefined;
}

const DECIMAL = /^[+-]?\d+(?:\.\d+)?$/;

function numberOf(value: unknown): number | undefined {
  const isNumeric = isJsonNumber(value) || (typeof value === "string" && DECIMAL.test(value.trim()));
  return isNumeric && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

/** Model APIs hand over a tool's arguments as JSON text. */
function objectOf(value: unknown): object | undefined {
  try {
    const parsed: unknown = typeof value === "string" ? parseJson(value || "{}") : (value ?? {});
    return typeof parsed === "object" && parsed !== null && !Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function withLowerCaseKeys(headers: object | undefined): object | undefined {
  return headers && new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

export interface Variables {
  readonly effect: EffectVariable;
  readonly action: ActionVariable;
  readonly agentId: string;
  readonly customerId: string;
}
