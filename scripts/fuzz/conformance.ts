import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { ERROR_CATALOG } from "../../src/platform/errors.ts";
import { tryParseJson } from "../../src/proof/encoding.ts";
import { isObject, JSON_TYPE, type OpenApiDocument, type Operation, type Schema } from "./document.ts";
import type { Reply } from "./wire.ts";

/** Documented, but no input may cause them: the stand-in never fails, and D1's refusals show as `UNAVAILABLE`. */
const FAILURES: readonly number[] = (["INTERNAL_ERROR", "UPSTREAM_ERROR", "UNAVAILABLE"] as const).map(
  (code) => ERROR_CATALOG[code].status,
);

/** Hooks and MCP tell of the same failures under a 200, and the engine of a reader's in a finding. */
const FAILURE_IN_TEXT = /\((INTERNAL_ERROR|UNAVAILABLE)\)|reader failed with \w+/;

/** Hooks and MCP refuse under a 200. */
export function isSuccess({ status, errorCode, text }: Reply): boolean {
  const body = tryParseJson(text);
  const isRpcError = isObject(body) && "jsonrpc" in body && "error" in body;
  return status < 400 && errorCode === undefined && !isRpcError;
}

/** A reply to a stranger may hold an id of the owner's only if a stranger has sent it. */
export function leakIn({ text }: Reply, sent: string, ownerIds: Iterable<string>): string | undefined {
  const leaked = [...ownerIds].find((id) => text.includes(id) && !sent.includes(id));
  return leaked && `showed ${leaked} to another account`;
}

/** Checks replies against what the document says of them. */
export class Conformance {
  readonly #ajv = addFormats(new Ajv2020({ strict: false }));
  readonly #validators = new Map<Schema, ValidateFunction>();
  readonly #components: object;

  constructor({ components }: OpenApiDocument) {
    this.#components = components;
  }

  flawOf({ operationId, responses }: Operation, { status, type, text }: Reply): string | undefined {
    // A damaged issuer is an address at which there is no provider.
    const isIssuers = operationId === "setSso" && status === ERROR_CATALOG.UPSTREAM_ERROR.status;
    if (FAILURES.includes(status) && !isIssuers) return `failed with ${status}`;
    const [failure] = FAILURE_IN_TEXT.exec(text) ?? [];
    if (failure) return `told of a failure: ${failure}`;
    const documented = responses[status];
    if (!documented) return `answered ${status}, which is not documented`;
    const schema = documented.content?.[type]?.schema;
    if (!schema) return text === "" ? undefined : `answered ${status} as "${type}", which is not documented`;
    if (type !== JSON_TYPE) return undefined;

    const body = tryParseJson(text);
    if (body === undefined) return `answered ${status} with broken JSON`;
    const validate = this.#validatorOf(schema);
    if (validate(body)) return undefined;
    const [first] = validate.errors ?? [];
    const place = first?.instancePath.replaceAll(/\/\d+/g, "/*");
    return `answered ${status} against its schema: body${place} ${first?.message}`;
  }

  #validatorOf(schema: Schema): ValidateFunction {
    const validate =
      this.#validators.get(schema) ?? this.#ajv.compile({ ...schema, components: this.#components });
    this.#validators.set(schema, validate);
    return validate;
  }
}
