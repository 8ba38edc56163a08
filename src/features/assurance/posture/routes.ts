import { eq } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { chosenFrameworks } from "../../../db/schema/assurance.ts";
import { madeBy } from "../../../decide/caller.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { DAY } from "../../../platform/clock.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { choice, displayName, optional } from "../../../platform/schemas.ts";
import { FRAMEWORK_IDS } from "../../evidence/index.ts";
import { currentAssessment, scoreHistory } from "./assess.ts";
import { maturityOf, maturitySchema } from "./maturity.ts";
import { type Audience, narrativeOf } from "./narrative.ts";
import { frameworkSchema, NOT_A_CERTIFICATION } from "./regulatory.ts";
import { scoreSchema, scoreWithHistorySchema } from "./score.ts";

const DEFAULT_HISTORY_DAYS = 90;

/** A form's empty field counts as not given. */
const givenName = optional(
  z.preprocess((given: string) => (given?.trim?.() === "" ? null : given), displayName.nullable()),
);

export const audienceFields = {
  organization: givenName.describe("Named in the narrative."),
  industry: givenName.describe("Named in the narrative. It changes no figure."),
};

const getScore = route({
  name: "getScore",
  method: "GET",
  path: "/api/v2/score",
  summary: "Read the posture score, each control's share of it, and the fixes that would gain most",
  description: `The score is of now. \`from\` and \`to\` bound \`history\`, by default to ${DEFAULT_HISTORY_DAYS} days.`,
  access: READERS,
  query: periodWith({}),
  response: okWith({ report: scoreWithHistorySchema }),
  async handle({ services, accountId, query }) {
    const { to, from = (to ?? Date.now()) - DEFAULT_HISTORY_DAYS * DAY } = query;
    const { score } = await currentAssessment(services, accountId);
    return {
      ok: true,
      report: { ...score, history: await scoreHistory(services.db, accountId, { from, to }) },
    };
  },
});

const postureSchema = okWith({
  organization: z.string().nullable(),
  industry: z.string().nullable(),
  adversarialRobustnessScore: z
    .int()
    .nullable()
    .describe("The latest scan's `safetyScore`. `null` before one."),
  scanId: z.string().nullable(),
  settingsChangedSinceScan: z.boolean().describe("If so, the scores of scans describe earlier settings."),
  executiveNarrative: z.string(),
  ...scoreSchema.omit({ controls: true }).shape,
  maturityLevel: maturitySchema.shape.level,
  notice: z.string(),
});

const aboutPosture = {
  path: "/api/v2/posture",
  summary: "Read how the account stands, in a paragraph and a few figures",
  access: READERS,
  response: postureSchema,
};

const getPosture = route({
  ...aboutPosture,
  name: "getPosture",
  method: "GET",
  query: z.object(audienceFields),
  handle: (context) => postureOf(context, context.query),
});

const assessPosture = route({
  ...aboutPosture,
  name: "assessPosture",
  method: "POST",
  description: "The same as the GET, with its fields in the body.",
  body: z.object(audienceFields),
  handle: (context) => postureOf(context, context.body),
});

async function postureOf(
  { services, accountId }: CallerContext,
  audience: Audience,
): Promise<z.output<typeof postureSchema>> {
  const assessment = await currentAssessment(services, accountId);
  const { controls: _controls, ...figures } = assessment.score;
  const scan = assessment.facts.latestScan;
  return {
    ok: true,
    organization: audience.organization ?? null,
    industry: audience.industry ?? null,
    adversarialRobustnessScore: scan?.safetyScore ?? null,
    scanId: scan?.id ?? null,
    settingsChangedSinceScan: assessment.facts.settingsChanged,
    executiveNarrative: narrativeOf(assessment, audience),
    ...figures,
    maturityLevel: maturityOf(assessment.score).level,
    notice: NOT_A_CERTIFICATION,
  };
}

const getMaturity = route({
  name: "getMaturity",
  method: "GET",
  path: "/api/v2/maturity",
  summary: "Read each domain's level, from 1 to 5, and what the next one needs",
  access: READERS,
  response: okWith({ maturity: maturitySchema }),
  handle: async ({ services, accountId }) => ({
    ok: true,
    maturity: maturityOf((await currentAssessment(services, accountId)).score),
  }),
});

const regulatorySchema = okWith({
  frameworks: z.array(frameworkSchema).describe("All that are known, the chosen ones first."),
  notice: z.string(),
});

const getRegulatory = route({
  name: "getRegulatory",
  method: "GET",
  path: "/api/v2/regulatory",
  summary: "See for which clauses of each framework there is evidence",
  access: READERS,
  response: regulatorySchema,
  handle: regulatoryOf,
});

const chooseFrameworks = editRoute({
  name: "chooseFrameworks",
  method: "PUT",
  path: "/api/v2/regulatory",
  summary: "Choose the frameworks that apply",
  description:
    "Replaces the choice. An unmet clause of a chosen framework raises `regulatory.action_required`.",
  access: OWNERS,
  body: z.strictObject({ frameworks: z.array(choice(FRAMEWORK_IDS)) }),
  response: regulatorySchema,
  current: async (context) => {
    const { frameworks } = await regulatoryOf(context);
    return { frameworks: frameworks.filter(({ chosen }) => chosen).map(({ id }) => id) };
  },
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db } = services;
    const frameworks = [...new Set(body.frameworks)];
    await changeSettings(services, {
      ...madeBy(caller),
      name: "frameworks.chosen",
      subjectId: accountId,
      details: { frameworks },
      statements: [
        db.delete(chosenFrameworks).where(eq(chosenFrameworks.accountId, accountId)),
        ...frameworks.map((frameworkId) => db.insert(chosenFrameworks).values({ accountId, frameworkId })),
      ],
    });
    return regulatoryOf(context);
  },
});

async function regulatoryOf({
  services,
  accountId,
}: CallerContext): Promise<z.output<typeof regulatorySchema>> {
  const { frameworks } = await currentAssessment(services, accountId);
  return { ok: true, frameworks, notice: NOT_A_CERTIFICATION };
}

export const postureRoutes = [
  getScore,
  getPosture,
  assessPosture,
  getMaturity,
  getRegulatory,
  chooseFrameworks,
];
