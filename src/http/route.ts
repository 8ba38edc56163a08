import * as z from "zod";
import type { Credential } from "../db/schema/accounts.ts";
import type { Caller } from "../decide/caller.ts";
import type { Entitlement } from "../plans/entitlements.ts";
import type { ApiError, ErrorCode } from "../platform/errors.ts";
import type { PlanId } from "../platform/plan-ids.ts";
import type { Role } from "../platform/roles.ts";
import type { CallerContext, DecidingContext, OpenContext } from "./context.ts";
import type { Exchange } from "./exchange.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Anyone, the holder of the admin token, or keys with one of these roles. */
export type Access = "open" | "admin" | readonly Role[];

/** Requests a minute, on top of the global window. */
export interface Limits {
  readonly perAddress?: number;
  readonly perKey?: number | ((plan: PlanId) => number);
  /** Routes that name the same window share it. By default each route has its own. */
  readonly window?: string;
  /** It counts in the global window, but only `perAddress` can refuse it. */
  readonly passesGlobal?: true;
  /** A valid credential that this gives a window counts there, and not in its address's or its plan's. */
  readonly own?: (credential: Credential, url: URL) => OwnWindow | undefined;
}

export interface OwnWindow {
  /** The route's by default. */
  readonly name?: string;
  readonly limit: number;
}

/** What is known of a request that failed before it was read. */
export type FailedExchange = Pick<Exchange, "request" | "requestId">;

interface Description {
  /** The operation's id in the API reference, and its name in the ledger. */
  readonly name: string;
  readonly method: Method;
  /** With parameters in braces: `/api/keys/{id}`. */
  readonly path: string;
  readonly summary: string;
  readonly description?: string;
  /** It keeps a key that is bound to an agent to that agent. Routes that agents may call always must. */
  readonly perAgent?: true;
  readonly requires?: Entitlement;
  /** What a body, not yet validated, needs beyond `requires`. A 403 comes before a 400. */
  readonly requiresFor?: (sentBody: Readonly<Record<string, unknown>>) => Entitlement | undefined;
  /** Throws a 403 that no entitlement describes, before the body is read. */
  readonly guard?: (caller: Caller, exchange: Exchange) => void;
  readonly limits?: Limits;
  /** Each of its decisions draws on the monthly quota. */
  readonly metered?: true;
  /** It honours `Idempotency-Key`. */
  readonly idempotent?: true;
  /** Browsers may call it from any origin. */
  readonly cors?: true;
  /** Further request headers that it reads, with their meaning. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Of success. 200 by default. */
  readonly status?: 201 | 202;
  /** For a foreign protocol: the statuses of its own, with their meaning. Those of success have no body. */
  readonly otherStatuses?: Readonly<Record<number, string>>;
  /** The media types that it can answer in besides JSON, by returning a `Response`. */
  readonly produces?: readonly string[];
  /** Those that its handler raises, beyond the ones that follow from the rest of the declaration. */
  readonly errors?: readonly ErrorCode[];
  /**
   * For a foreign protocol, in place of `body`: the handler reads the body itself, once the credential has
   * passed. The schema only describes it in the API reference.
   */
  readonly ownBody?: z.ZodType;
  /** For a foreign protocol: how every error is answered, the limiter's and the credential's too. */
  readonly renderError?: (error: ApiError, exchange: FailedExchange) => Response | Promise<Response>;
}

/** Deeply read-only, so that a handler may answer with read-only values. */
export type Frozen<Value> = Value extends object
  ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
  : Value;

type ContextOf<Who extends Access, Decides, Params, Query, Body> = Who extends string
  ? OpenContext<Params, Query, Body>
  : Decides extends true
    ? DecidingContext<Params, Query, Body>
    : CallerContext<Params, Query, Body>;

export interface Declaration<Who extends Access, Decides, Params, Query, Body, Reply, Answer>
  extends Description {
  readonly access: Who;
  /** It counts in the plan's rate. */
  readonly decides?: Decides;
  readonly params?: z.ZodType<Params>;
  readonly query?: z.ZodType<Query>;
  readonly body?: z.ZodType<Body>;
  /** Absent where the route never answers in JSON. */
  readonly response?: z.ZodType<Reply>;
  handle(context: ContextOf<Who, Decides, Params, Query, Body>): Answer | Promise<Answer>;
}

export interface Route extends Description {
  readonly access: Access;
  readonly decides?: boolean;
  readonly params?: z.ZodType;
  readonly query?: z.ZodType;
  readonly body?: z.ZodType;
  readonly response?: z.ZodType;
  handle(context: OpenContext): unknown;
}

/**
 * Declares a route. Validation, guards, rate windows, the OpenAPI document and the suite that tries every
 * route without a key, with the wrong role and across accounts all follow from this.
 */
export function route<
  Who extends Access,
  Params,
  Query,
  Body,
  Decides extends boolean = false,
  Reply = never,
  const Answer extends Frozen<Reply> | Response = never,
>(declaration: Declaration<Who, Decides, Params, Query, Body, Reply, Answer>): Route {
  return declaration as Route;
}

/** Every other route is about the whole account. */
export function takesBoundKeys({ access, perAgent }: Route): boolean {
  return perAgent ?? (typeof access === "string" || access.includes("agent"));
}

/** Pages and documents that anyone may load have no rate window and no version. */
export function isPage({ path, access, limits }: Route): boolean {
  return !path.startsWith("/api/") && access === "open" && limits === undefined;
}

/** It speaks someone else's protocol, which decides what may be sent. */
export function isForeign({ renderError, ownBody, body }: Route): boolean {
  const takesAnyField = body instanceof z.ZodObject && body.def.catchall instanceof z.ZodUnknown;
  return renderError !== undefined || ownBody !== undefined || takesAnyField;
}

export function okWith<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ ok: z.ZodLiteral<true> } & Shape> {
  return z.object({ ok: z.literal(true), ...shape });
}

export const idParams = z.object({ id: z.string() });
