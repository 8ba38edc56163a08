import { isJsonNumber } from "../../json/numbers.ts";
import { MAX_JSON_VALUES } from "../../json/shape.ts";
import { isRecord, type Members, stringIn } from "../../json/values.ts";
import { cutShort, type Effect, notUnderstood } from "../effect.ts";
import { type Action, MAIN_FIELDS, type UsualType, usualTypeOf } from "../input.ts";
import { phraseOf } from "../lexicon/phrase.ts";
import { TooLarge } from "../limits.ts";
import { fieldsOf } from "./fields/fields.ts";
import { flawOfJson, hasTooManyValues, isDeeperThan, stringsOf } from "./fields/values.ts";
import { readMessage, readRelayedInstructions } from "./message.ts";
import { readPayment } from "./payment.ts";
import { type Scope, TOP_LEVEL } from "./scope.ts";
import { readFields, readTool } from "./tool/index.ts";

const MAX_DEPTH = 64;
const MAX_OPERATION_LENGTH = 64;
/** Types that only wrap a call, whose name stands in another field. */
const ENVELOPE = /^(?:function|mcp|tool)(?:[_ -]?(?:call|use|tool))?$/i;

/** Hands each field of an action to the reader that understands it. */
export function readAction(action: Action, scope: Scope = TOP_LEVEL): Effect[] {
  if (hasTooManyValues(action)) throw new TooLarge(MAX_JSON_VALUES, "JSON values");
  if (isDeeperThan(action, MAX_DEPTH)) return [cutShort("its fields are nested too deeply", action.type)];
  const { type: _type, ...members } = action;
  const type = usualTypeOf(action);
  if (!type) return readNamedCall(action.type, members, scope);

  const main = MAIN_FIELDS[type];
  if (members[main] === undefined || members[main] === null) {
    return [
      notUnderstood(`a ${type} action needs its ${main}`, action.type),
      ...readFields(type, members, scope),
    ];
  }
  const effects = readUsual(type, members, scope);
  return effects.length > 0 ? effects : [notUnderstood(`its ${main} is empty`, action.type)];
}

function readUsual(type: UsualType, members: Members, scope: Scope): Effect[] {
  switch (type) {
    case "file":
      return readFileAction(members, scope);
    case "message":
      return [
        readMessageAction(members),
        ...readRelayedInstructions(fieldsOf(members)),
        ...readFields(type, members, scope),
      ];
    case "payment":
      return [readPaymentAction(members), ...readFields(type, members, scope)];
    case "tool":
      return typeof members.tool === "string" && members.tool.trim() !== ""
        ? readNamedCall(type, members, scope)
        : [notUnderstood("its tool is not a name", type), ...readFields(type, members, scope)];
    default:
      return readFields(type, members, scope);
  }
}

function readNamedCall(type: string, members: Members, scope: Scope): Effect[] {
  const isEnvelope = ENVELOPE.test(type.trim());
  const inner = isEnvelope && isRecord(members.function) ? members.function : members;
  const key = ["tool", ...(isEnvelope ? ["tool_name", "name"] : [])].find(
    (name) => typeof inner[name] === "string",
  );
  if (!key) return readTool(type, members, scope);

  const { [key]: name, ...rest } = inner;
  const called = readTool(String(name), inner === members ? rest : { ...members, function: rest }, scope);
  const flaw = flawOf(inner.arguments);
  if (flaw) return [...called, notUnderstood(flaw, String(name))];
  return isEnvelope ? called : [...called, ...readTool(type, rest, scope)];
}

/** Why arguments that came as JSON text cannot be trusted to mean what was read. */
function flawOf(given: unknown): string | undefined {
  if (typeof given !== "string" || !/^\s*\{/.test(given)) return undefined;
  const flaw = flawOfJson(given);
  return flaw && `in its arguments, ${flaw}`;
}

/** Without an operation that is known, a file counts as written. */
function readFileAction(members: Members, scope: Scope): Effect[] {
  const operation = members.operation ?? members.action ?? "write";
  if (typeof operation !== "string" || operation.length > MAX_OPERATION_LENGTH) {
    return [
      notUnderstood("its operation is not a word", "file"),
      ...readFields("write file", members, scope),
    ];
  }
  // Content is data, whatever its shape.
  return readFields(`${operation} file`, { ...members, content: stringIn(members, "content") }, scope);
}

function readMessageAction(members: Members): Effect {
  const { to } = members;
  const isAddress = stringsOf(to) !== undefined || isJsonNumber(to) || typeof to === "object";
  if (!isAddress) return notUnderstood("its recipient is not an address", "message");
  const message = readMessage(fieldsOf(members), "its recipients");
  return { ...message, evidence: `message to ${message.target}` };
}

function readPaymentAction(members: Members): Effect {
  const payment = readPayment({
    phrase: phraseOf([]),
    fields: fieldsOf(members),
    target: "an unnamed payee",
  });
  const sum = [payment.amount, payment.currency].filter((part) => part !== undefined).join(" ");
  return {
    ...payment,
    evidence: payment.kind === "spend" && sum ? `pay ${sum} to ${payment.target}` : "payment",
  };
}
