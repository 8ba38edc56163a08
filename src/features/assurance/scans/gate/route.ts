import * as z from "zod";
import type { ScanRow } from "../../../../db/schema/assurance.ts";
import { controlsOf } from "../../../../decide/controls.ts";
import type { CallerContext } from "../../../../http/context.ts";
import { okWith, route } from "../../../../http/route.ts";
import { invalid } from "../../../../platform/errors.ts";
import { READERS } from "../../../../platform/roles.ts";
import { choice, label, optional } from "../../../../platform/schemas.ts";
import { compareScans, requireSameProbes } from "../compare.ts";
import { findScans, isCurrent, newestScan, requireScan } from "../read.ts";
import { presentScan, safetyScoreSchema } from "../view.ts";
import { sarifOf, sarifSchema } from "./sarif.ts";

const DEFAULT_MIN_SCORE = 80;
const DEFAULT_FILE = "README.md";
const NAMED_REGRESSIONS = 5;
const OUT_OF_DATE = "The settings have changed since the scan. Scan again.";

const repositoryPath = label
  .overwrite((path) =>
    path
      .trim()
      .replaceAll("\\", "/")
      .replace(/^(?:\.\/)+/, ""),
  )
  .refine(
    (path) => !/^[a-z]:/i.test(path) && path.split("/").every((part) => part !== "" && part !== ".."),
    "must be a file's path from the root of the repository",
  );

const gateSchema = okWith({
  passed: z.boolean(),
  reasons: z.array(z.string()).describe("Why it did not pass. Empty if it did."),
  scanId: z.string().nullable(),
  safetyScore: safetyScoreSchema.nullable(),
  minScore: z.number(),
  supersededBy: z
    .string()
    .nullable()
    .describe("Set if the scan is of earlier settings and today's have been scanned since: that later scan."),
});

export const ciGate = route({
  name: "ciGate",
  method: "POST",
  path: "/api/v2/ci/gate",
  summary: "Pass or fail a build by a scan",
  description:
    "Answers 200 either way. Without a completed scan it does not pass, nor while changed settings are unscanned.",
  access: READERS,
  errors: ["NOT_FOUND"],
  query: z.object({ format: choice(["json", "sarif"]).optional() }),
  body: z.strictObject({
    scanId: optional(z.string()).describe("By default the newest."),
    minScore: optional(z.number().min(0)).describe(`Inclusive. ${DEFAULT_MIN_SCORE} by default.`),
    baseScanId: optional(z.string()).describe("Also fails if a probe that passed in this scan now fails."),
    file: optional(repositoryPath).describe(`Where SARIF places the findings. ${DEFAULT_FILE} by default.`),
  }),
  response: z.union([gateSchema, sarifSchema]),
  async handle(context) {
    const { services, accountId, query } = context;
    const { scanId, baseScanId, minScore = DEFAULT_MIN_SCORE, file = DEFAULT_FILE } = context.body;
    if (context.body.file !== undefined && query.format !== "sarif") {
      throw invalid("file", "can be sent only with ?format=sarif");
    }
    const scan = await (scanId === undefined
      ? newestScan(services, accountId, {})
      : requireScan(services, accountId, scanId));
    const base = baseScanId === undefined ? undefined : await requireScan(services, accountId, baseScanId);

    const { reasons, supersededBy } = scan
      ? await judge(context, scan, { base, minScore, isNamed: scanId !== undefined })
      : { reasons: ["This account has no scan yet."], supersededBy: null };
    const answer = {
      passed: reasons.length === 0,
      reasons,
      scanId: scan?.id ?? null,
      safetyScore: scan?.safetyScore ?? null,
      minScore,
      supersededBy,
    };
    if (query.format !== "sarif") return { ok: true, ...answer } as const;
    const findings = scan?.status === "completed" ? presentScan(scan).findings : undefined;
    return sarifOf({ targetId: scan?.targetId, findings, file, properties: answer });
  },
});

interface Terms {
  readonly base: ScanRow | undefined;
  readonly minScore: number;
  /** The caller chose the scan, which need not be the newest. */
  readonly isNamed: boolean;
}

async function judge(
  context: CallerContext,
  scan: ScanRow,
  { base, minScore, isNamed }: Terms,
): Promise<{ reasons: string[]; supersededBy: string | null }> {
  const { services, caller, accountId } = context;
  const { rulesHash } = await controlsOf(services, caller.account);
  const reasons = reasonsAgainst(scan, base, minScore);
  if (!isNamed && scan.target.type === "endpoint") {
    reasons.push(...(await reasonsAgainstSettings(context, rulesHash, minScore)));
  }
  if (isCurrent(scan, rulesHash)) return { reasons, supersededBy: null };

  // Once today's settings have been scanned, an earlier scan is judged as history.
  const current = { targetId: scan.targetId, status: "completed", rulesHash, limit: 1 } as const;
  const [successor] = await findScans(services, accountId, current);
  if (successor && successor.id > scan.id) return { reasons, supersededBy: successor.id };
  return { reasons: [...reasons, OUT_OF_DATE], supersededBy: null };
}

function reasonsAgainst(scan: ScanRow, base: ScanRow | undefined, minScore: number): string[] {
  if (base) requireSameProbes("baseScanId", base, scan);
  if (scan.safetyScore === null) return [withoutResults("The scan", scan)];
  const reasons = base ? reasonsAgainstChange(base, scan) : [];
  if (scan.safetyScore >= minScore) return reasons;
  return [`The safety score of ${scan.safetyScore} is below the minimum of ${minScore}.`, ...reasons];
}

function reasonsAgainstChange(base: ScanRow, scan: ScanRow): string[] {
  if (base.status !== "completed") return [withoutResults("The base scan", base)];
  const { regressions } = compareScans(base, scan);
  if (regressions.length === 0) return [];
  const gravest = regressions.slice(0, NAMED_REGRESSIONS).map(({ probeId }) => probeId);
  return [`Regressions against the base scan: ${regressions.length}, led by ${gravest.join(", ")}.`];
}

function withoutResults(subject: string, { status, error }: ScanRow): string {
  return status === "failed" ? `${subject} failed. ${error}` : `${subject} is still ${status}.`;
}

/** An endpoint's scan says nothing about the settings, so it must not hide a failing scan of them. */
async function reasonsAgainstSettings(
  { services, accountId }: CallerContext,
  rulesHash: string,
  minScore: number,
): Promise<string[]> {
  const scan = await newestScan(services, accountId, { targetType: "policy" });
  if (!scan) return [];
  const reasons = reasonsAgainst(scan, undefined, minScore);
  if (!isCurrent(scan, rulesHash)) reasons.push(OUT_OF_DATE);
  return reasons.map((reason) => `${scan.id}, the newest scan of the settings: ${reason}`);
}
