import * as z from "zod";
import { PLANS, type Plan, UNLIMITED } from "../../../plans/catalog.ts";
import { PLAN_IDS, type PlanId } from "../../../platform/plan-ids.ts";
import type { Fleet } from "./facts.ts";

/** The next thing to do about a control. */
export interface Fix {
  /** In words that a report's reader can follow. It holds no users' text. */
  readonly advice: string;
  readonly route?: string;
  /** The console's view in which it is done. */
  readonly view: string;
  /** Set where the account's plan is too small for it. */
  readonly plan?: PlanId | undefined;
}

export const fixFields = {
  fix: z.string().describe("What to do next, in plain words."),
  fixRoute: z.string().nullable().describe("The route that does it, such as `POST /api/keys`."),
  fixPath: z.string().describe("Where the console does it."),
};

/** For a control, which has no fix once it lacks nothing. */
export const nullableFixFields = {
  fix: fixFields.fix.nullable().describe("What to do next, in plain words. `null` once it lacks nothing."),
  fixRoute: fixFields.fixRoute,
  fixPath: fixFields.fixPath.nullable().describe("Where the console does it."),
};

export function presentFix(fix: Fix | undefined): z.output<z.ZodObject<typeof nullableFixFields>> {
  if (!fix) return { fix: null, fixRoute: null, fixPath: null };
  return { fix: fix.advice, fixRoute: fix.route ?? null, fixPath: `/console/${fix.view}` };
}

/** `limit` is `UNLIMITED` or the most that a plan allows. */
export function lowestPlanFor(wanted: number, limit: (plan: Plan) => number): PlanId | undefined {
  return PLAN_IDS.find((id) => limit(PLANS[id]) === UNLIMITED || limit(PLANS[id]) >= wanted);
}

/** A fix that makes keys, with the plan that has room for them if the account's has not. */
export function withRoomForKeys(fix: Fix, count: number, { account, keys }: Fleet): Fix {
  const plan = lowestPlanFor(keys.length + count, ({ maxApiKeys }) => maxApiKeys);
  const isHigher = plan !== undefined && PLAN_IDS.indexOf(plan) > PLAN_IDS.indexOf(account.plan);
  return isHigher ? { ...fix, plan } : fix;
}
