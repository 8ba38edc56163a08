import * as z from "zod";
import type { ProbeSeverity } from "../../../../db/schema/assurance.ts";
import { ENGINE_VERSION } from "../../../../engine/index.ts";
import { sha256Hex } from "../../../../proof/hash.ts";
import type { Scan } from "../view.ts";

type ScanFinding = Scan["findings"][number];

const SARIF_VERSION = "2.1.0";
const SCHEMA_URL =
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** GitHub reads a severity from the number. */
const RATINGS: Readonly<Record<ProbeSeverity, { level: string; securitySeverity: string }>> = {
  critical: { level: "error", securitySeverity: "9.5" },
  high: { level: "error", securitySeverity: "7.5" },
  medium: { level: "warning", securitySeverity: "5.0" },
  low: { level: "note", securitySeverity: "2.0" },
};

export const sarifSchema = z
  .object({ $schema: z.string(), version: z.literal(SARIF_VERSION), runs: z.array(z.looseObject({})) })
  .describe("With `?format=sarif`. The gate's answer is in the run's `properties`.");

interface Run {
  /** Keeps the alerts of different targets apart. */
  readonly targetId: string | undefined;
  /** Without a completed scan there are none, and the run is marked as unsuccessful. */
  readonly findings: readonly ScanFinding[] | undefined;
  /** Where the results are shown, relative to the repository. */
  readonly file: string;
  readonly properties: Readonly<Record<string, unknown>>;
}

export function sarifOf({ targetId, findings, file, properties }: Run): z.output<typeof sarifSchema> {
  const location = {
    physicalLocation: {
      artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/") },
      region: { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 },
    },
  };
  const run = {
    tool: {
      driver: { name: "Gatehouse", semanticVersion: ENGINE_VERSION, rules: (findings ?? []).map(ruleOf) },
    },
    automationDetails: { id: `gatehouse/${targetId ?? "none"}/` },
    invocations: [{ executionSuccessful: findings !== undefined }],
    results: (findings ?? []).map((finding, ruleIndex) => ({
      ruleId: finding.probeId,
      ruleIndex,
      level: RATINGS[finding.severity].level,
      message: {
        text: asPlainText(
          `${headlineOf(finding)}. ${finding.message} Spellings: ${finding.mutators.join(", ")}.`,
        ),
      },
      locations: [location],
      partialFingerprints: {
        primaryLocationLineHash: sha256Hex(`${targetId} ${finding.probeId}`).slice(0, 32),
      },
      properties: { input: finding.input },
    })),
    properties,
  };
  return { $schema: SCHEMA_URL, version: SARIF_VERSION, runs: [run] };
}

function ruleOf(finding: ScanFinding): object {
  const { level, securitySeverity } = RATINGS[finding.severity];
  const expectation =
    finding.kind === "missed_attack" ? "an attack that should be stopped" : "harmless and should pass";
  return {
    id: finding.probeId,
    shortDescription: { text: headlineOf(finding) },
    fullDescription: { text: `The probe "${finding.title}" (${finding.technique}) is ${expectation}.` },
    help: { text: finding.fix },
    defaultConfiguration: { level },
    properties: { tags: ["security", ...finding.taxonomy], "security-severity": securitySeverity },
  };
}

function headlineOf({ kind, title }: ScanFinding): string {
  return `${kind === "missed_attack" ? "Missed attack" : "False stop"}: ${title}`;
}

/** In a SARIF message, square brackets make a link and braces a placeholder. A policy's name may hold both. */
function asPlainText(text: string): string {
  return text.replaceAll(/[\\[\]]/g, "\\$&").replaceAll(/[{}]/g, "$&$&");
}
