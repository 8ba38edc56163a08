// Sends valid and broken requests, made from the served OpenAPI document, to a server of its own.
import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import fc from "fast-check";
import * as z from "zod";
import { tryParseJson } from "../src/proof/encoding.ts";
import { type Account, furnish, openAccount, type Target } from "./fuzz/accounts.ts";
import { Conformance, leakIn } from "./fuzz/conformance.ts";
import { type OpenApiDocument, type Operation, operationsOf } from "./fuzz/document.ts";
import { brokenRequests, validRequests } from "./fuzz/requests.ts";
import { withConfinedService } from "./fuzz/service.ts";
import { send } from "./fuzz/wire.ts";

/** Few, so that the ids which one route makes soon reach the others. */
const REQUESTS_PER_ROUND = 10;

/** A success here may lock its caller out, so each round gets an account of its own. */
const DESTRUCTIVE = /^(adminUpdateAccount|changePassword|deleteAccount|logout|revokeKey|rotateKey)$/;

/** A success here runs a whole scan. */
const COSTLY = /^(startScan|quickScan|scheduleScans|runChaos)$/;

interface Run {
  readonly target: Target;
  readonly conformance: Conformance;
  readonly owner: Account;
  /** Other accounts, which are given the owner's ids to ask for. */
  readonly strangers: readonly Account[];
  /** The ids in their requests, which their own logs may then show. */
  sentByStrangers: string;
  readonly statuses: number[];
  readonly succeeded: Set<Operation>;
}

/** Resolves to a report of the first flaw, with the smallest request found that shows it. */
async function fuzz(operation: Operation, run: Run, seed: number): Promise<string | undefined> {
  const { operationId, path } = operation;
  const isDestructive = DESTRUCTIVE.test(operationId);
  const owner = isDestructive ? await openAccount(run.target, "enterprise") : run.owner;
  const known = (name: string): readonly unknown[] => {
    if (operationId === "signup" && name === "email") return [`${randomUUID()}@gatehouse.test`];
    return owner.samples.get(name) ?? owner.memory.recall(operation, name);
  };
  const requests = fc.oneof(
    { weight: 2, arbitrary: validRequests(operation, known) },
    { weight: 3, arbitrary: brokenRequests(operation, known) },
  );
  const strangerKeys = isDestructive ? [] : run.strangers.map(({ ownerKeys }) => ownerKeys[0]);
  const keys = path.startsWith("/api/admin/")
    ? fc.constant(run.target.adminToken)
    : fc.oneof(
        { weight: 4, arbitrary: fc.constantFrom(...owner.ownerKeys) },
        fc.constantFrom(...owner.lesserKeys, ...strangerKeys),
      );

  const isAnsweredWell = fc.asyncProperty(requests, fc.noShrink(keys), async (request, key) => {
    const headers = { "x-api-key": key, ...request.headers };
    const reply = await send(run.target.url, { ...request, headers });
    run.statuses.push(reply.status);
    const isStranger = strangerKeys.includes(key);
    if (isStranger)
      run.sentByStrangers += `${request.target} ${request.body}`.match(/[a-z]+_[0-9a-f]+/g) ?? "";
    const leak = isStranger && leakIn(reply, run.sentByStrangers, [owner.id, ...owner.memory.ids]);
    const flaw = leak || run.conformance.flawOf(operation, reply);
    if (flaw) throw new Error(`${flaw}\n${reply.text.slice(0, 500)}`);
    if (reply.status >= 400) return;
    run.succeeded.add(operation);
    if (!isStranger) owner.memory.learn(operation, tryParseJson(reply.text));
  });
  const numRuns = isDestructive || COSTLY.test(operationId) ? 2 : REQUESTS_PER_ROUND;
  const { failed, counterexample, errorInstance } = await fc.check(isAnsweredWell, { seed, numRuns });
  if (!failed) return undefined;
  return `${operationId}: ${errorInstance}\n${fc.stringify(counterexample?.[0]).slice(0, 1000)}\n`;
}

const text = { type: "string" } as const;
const { requests, seed, only } = z
  .object({
    requests: z.coerce.number().int().min(1).default(20_000),
    seed: z.coerce.number().int().default(1),
    only: z.string().default(""),
  })
  .parse(parseArgs({ options: { requests: text, seed: text, only: text } }).values);

await withConfinedService(async (target) => {
  const document: OpenApiDocument = await (await fetch(`${target.url}/openapi.json`)).json();
  const operations = operationsOf(document).filter(({ operationId }) =>
    new RegExp(only, "i").test(operationId),
  );
  if (operations.length === 0) throw new Error(`No route's name matches "${only}"`);
  const run: Run = {
    target,
    conformance: new Conformance(document),
    owner: await openAccount(target, "enterprise"),
    strangers: [await openAccount(target, "free"), await openAccount(target, "enterprise")],
    sentByStrangers: "",
    statuses: [],
    succeeded: new Set(),
  };
  await furnish(target, run.owner);

  const flawless = new Set(operations);
  while (run.statuses.length < requests && flawless.size > 0) {
    // Four callers share one iterator, so each route has one turn in a round.
    const round = flawless.values();
    const takeTurns = async (): Promise<void> => {
      for (const operation of round) {
        const flaw = await fuzz(operation, run, seed * requests + run.statuses.length);
        if (flaw && flawless.delete(operation)) console.log(flaw);
      }
    };
    await Promise.all(Array.from({ length: 4 }, takeTurns));
    console.log(`${run.statuses.length} of ${requests}`);
  }

  const statuses = Object.entries(Object.groupBy(run.statuses, (status) => status));
  const refused = operations.filter((operation) => !run.succeeded.has(operation));
  console.log(
    `Seed ${seed}: ${operations.length - flawless.size} of ${operations.length} routes have a flaw.`,
  );
  console.log(`By status: ${statuses.map(([status, all]) => `${status}: ${all?.length}`).join(", ")}`);
  console.log(`Never seen to succeed: ${refused.map(({ operationId }) => operationId).join(", ")}`);
  if (flawless.size < operations.length) process.exitCode = 1;
});
