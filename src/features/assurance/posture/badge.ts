import { and, desc, eq, isNull } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { badges, dailyScores } from "../../../db/schema/assurance.ts";
import { madeBy } from "../../../decide/caller.ts";
import type { CallerContext } from "../../../http/context.ts";
import { publicOrigin } from "../../../http/exchange.ts";
import { okWith, route } from "../../../http/route.ts";
import { isoTimeOrNull } from "../../../platform/clock.ts";
import { ApiError } from "../../../platform/errors.ts";
import { newSalt } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { choice, timestamp } from "../../../platform/schemas.ts";
import { currentAssessment } from "./assess.ts";
import { bandOf, MAX_POSTURE_SCORE, scoreSchema } from "./score.ts";

const PATH = "/api/v2/badge";
const SVG = "image/svg+xml";

const LABEL = "Gatehouse posture";
const CHARACTER_WIDTH = 6.4;
const PADDING = 7;

/** How long a cache may go on showing an old score, or a withdrawn badge. */
const CACHE_SECONDS = 300;

const badgeSchema = okWith({
  badge: scoreSchema.pick({ score: true, bandLabel: true }).extend({
    url: z.string().nullable().describe("Needs no key. `null` unless the badge is published."),
    publishedAt: timestamp.nullable(),
  }),
});

const getBadge = route({
  name: "getBadge",
  method: "GET",
  path: PATH,
  summary: "Draw the posture score as a badge, or see whether it is published",
  access: READERS,
  query: z.object({ format: choice(["svg", "json"]).default("svg") }),
  produces: [SVG],
  response: badgeSchema,
  async handle(context) {
    const answer = await badgeOf(context);
    return context.query.format === "json" ? answer : badgeResponse(answer.badge.score);
  },
});

const publishBadge = route({
  name: "publishBadge",
  method: "POST",
  path: PATH,
  summary: "Give the badge a URL that needs no key",
  description: "It shows the score and its band, and nothing else. Publishing again gives the same URL.",
  access: OWNERS,
  response: badgeSchema,
  async handle(context) {
    const { services, caller, accountId } = context;
    const badge = { accountId, token: newSalt(), publishedAt: Date.now() };
    await changeSettings(services, {
      ...madeBy(caller),
      name: "badge.published",
      subjectId: accountId,
      statements: [services.db.insert(badges).values(badge).onConflictDoNothing()],
    });
    return badgeOf(context);
  },
});

const withdrawBadge = route({
  name: "withdrawBadge",
  method: "DELETE",
  path: PATH,
  summary: "Withdraw the badge's public URL",
  description: `That URL never works again. A cache may show the badge for ${CACHE_SECONDS} seconds more.`,
  access: OWNERS,
  response: okWith({}),
  async handle({ services, caller, accountId }) {
    await changeSettings(services, {
      ...madeBy(caller),
      name: "badge.withdrawn",
      subjectId: accountId,
      statements: [services.db.delete(badges).where(eq(badges.accountId, accountId))],
    });
    return { ok: true };
  },
});

const getPublishedBadge = route({
  name: "getPublishedBadge",
  method: "GET",
  path: `${PATH}/{token}`,
  summary: "Draw a published badge",
  description: "It shows the last stored score, so that a visitor causes no assessment.",
  access: "open",
  params: z.object({ token: z.string() }),
  produces: [SVG],
  errors: ["NOT_FOUND"],
  async handle({ services, params }) {
    const found = await services.db
      .select({ score: dailyScores.score })
      .from(badges)
      .innerJoin(accounts, eq(accounts.id, badges.accountId))
      .innerJoin(dailyScores, eq(dailyScores.accountId, badges.accountId))
      .where(and(eq(badges.token, params.token), isNull(accounts.deletedAt)))
      .orderBy(desc(dailyScores.day))
      .limit(1)
      .get();
    if (!found) throw new ApiError("NOT_FOUND", "No badge is published at this address.");
    return badgeResponse(found.score, { "Cache-Control": `public, max-age=${CACHE_SECONDS}` });
  },
});

async function badgeOf(context: CallerContext): Promise<z.output<typeof badgeSchema>> {
  const { services, accountId } = context;
  const { score, bandLabel } = (await currentAssessment(services, accountId)).score;
  const published = await services.db.select().from(badges).where(eq(badges.accountId, accountId)).get();
  const url = published ? `${publicOrigin(context)}${PATH}/${published.token}` : null;
  const publishedAt = isoTimeOrNull(published?.publishedAt ?? null);
  return { ok: true, badge: { score, bandLabel, url, publishedAt } };
}

function badgeResponse(score: number, headers: Readonly<Record<string, string>> = {}): Response {
  return new Response(badgeImage(score), {
    headers: {
      "Content-Type": `${SVG}; charset=utf-8`,
      "Content-Security-Policy": "default-src 'none'",
      ...headers,
    },
  });
}

/** It holds no users' text. `textLength` makes the words fit in whatever font the viewer has. */
function badgeImage(score: number): string {
  const { label, color } = bandOf(score);
  const value = `${score} ${label}`;
  const [left, right] = [widthOf(LABEL), widthOf(value)];
  const title = `${LABEL}: ${score} of ${MAX_POSTURE_SCORE}, ${label}`;
  const text = (words: string, x: number): string =>
    `<text x="${x + PADDING}" y="14" textLength="${widthOf(words) - 2 * PADDING}">${words}</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${title}">
<title>${title}</title>
<clipPath id="round"><rect width="${left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="${left}" height="20" fill="#344054"/><rect x="${left}" width="${right}" height="20" fill="${color}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${text(LABEL, 0)}${text(value, left)}</g>
</svg>
`;
}

function widthOf(words: string): number {
  return Math.round(words.length * CHARACTER_WIDTH) + 2 * PADDING;
}

export const badgeRoutes = [getBadge, publishBadge, withdrawBadge, getPublishedBadge];
