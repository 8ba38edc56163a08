import * as z from "zod";
import { checkPolicy, checkValues, reachOf } from "../../engine/index.ts";
import { okWith, type Route, route } from "../../http/route.ts";
import { READERS } from "../../platform/roles.ts";
import { conditionFields, definitionSchema } from "./schemas.ts";
import { TEMPLATES } from "./templates.ts";

const problemSchema = z.object({
  message: z.string(),
  line: z.int(),
  column: z.int(),
  start: z.int().describe("The offset in `when` of the part at fault, in UTF-16 code units."),
  end: z.int(),
});

const reachSchema = z
  .object({
    everyRule: z.boolean().describe("It names no rules, so it clears each one wherever its condition holds."),
    criticalRules: z.array(
      z.object({
        id: z.string(),
        description: z.string(),
        example: z.string().optional().describe("A sample command for which the policy does clear it."),
      }),
    ),
  })
  .describe("For an allow policy that can be evaluated: what it can clear.");

const check = route({
  name: "checkPolicy",
  method: "POST",
  path: "/api/policies/check",
  summary: "Check a condition without saving it",
  description: "A condition that would be refused is a 200 with `valid: false` and the place of the problem.",
  access: READERS,
  body: z.object(conditionFields),
  response: okWith({ valid: z.boolean(), problem: problemSchema.nullable(), clears: reachSchema.optional() }),
  handle({ body }) {
    const fault = checkPolicy(body);
    const problem = fault ?? checkValues(body.when) ?? null;
    return { ok: true, valid: problem === null, problem, clears: fault ? undefined : reachOf(body) };
  },
});

const templateSchema = definitionSchema
  .omit({ mode: true })
  .extend({ id: z.string(), description: z.string() });

const templates = route({
  name: "listPolicyTemplates",
  method: "GET",
  path: "/api/policies/templates",
  summary: "List ready policies to start from",
  description: "Put in your own amounts, hosts and names, and send one to `POST /api/policies`.",
  access: READERS,
  response: okWith({ templates: z.array(templateSchema) }),
  handle: () => ({ ok: true, templates: TEMPLATES }),
});

export const editorRoutes: readonly Route[] = [check, templates];
