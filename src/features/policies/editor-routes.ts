import * as z from "zod";
import { checkPolicy } from "../../engine/index.ts";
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

const check = route({
  name: "checkPolicy",
  method: "POST",
  path: "/api/policies/check",
  summary: "Check a condition without saving it",
  description: "A condition that would be refused is a 200 with `valid: false` and the place of the problem.",
  access: READERS,
  body: z.object(conditionFields),
  response: okWith({ valid: z.boolean(), problem: problemSchema.nullable() }),
  handle({ body }) {
    const problem = checkPolicy(body) ?? null;
    return { ok: true, valid: problem === null, problem };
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
