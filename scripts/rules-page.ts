import { join } from "node:path";
import { RULES } from "../src/engine/rules/index.ts";
import type { Concern } from "../src/engine/rules/rule.ts";
import { decisionOf, levelOf } from "../src/engine/scale.ts";
import { SESSION_CONCERNS } from "../src/engine/session/index.ts";
import { ATLAS_TECHNIQUES, EDITIONS, OWASP_RISKS } from "../src/engine/taxonomy.ts";

type Listed = Concern & { readonly description: string };

export const RULES_PAGE = join(import.meta.dirname, "../docs/rules.md");

const INTRODUCTION = `# Rules

Every rule of the engine, under the \`ruleId\` that its findings carry. The gravest finding sets the verdict. Decisions
are given for \`riskTolerance\` MEDIUM: LOW starts review at a score of 25, and HIGH at 65. A finding that is allowed
is still reported.

\`npm run generate\` generates this page from the rules' own definitions.`;

export function renderRulesPage(): string {
  const listed: Listed[] = [...RULES, ...SESSION_CONCERNS];
  const families = [...new Set(listed.map(familyOf))].sort();
  const sections = families.map((family) =>
    renderFamily(
      family,
      listed.filter((rule) => familyOf(rule) === family),
    ),
  );
  return `${[INTRODUCTION, ...sections, renderTaxonomy(listed)].join("\n\n")}\n`;
}

function familyOf({ id }: Listed): string {
  return id.slice(0, id.indexOf("."));
}

function renderFamily(family: string, rules: readonly Listed[]): string {
  const rows = rules
    .toSorted((first, second) => second.score - first.score)
    .map(({ id, score, description, taxonomy }) => [
      `\`${id}\``,
      `${levelOf(score)} (${score})`,
      decisionOf(score, "MEDIUM"),
      description,
      taxonomy.join(", "),
    ]);
  return `## ${family}\n\n${renderTable(["Rule", "Level", "Decision", "What it catches", "Taxonomy"], rows)}`;
}

function renderTaxonomy(listed: readonly Listed[]): string {
  const used = new Set<string>(listed.flatMap(({ taxonomy }) => taxonomy));
  const rows = Object.entries({ ...ATLAS_TECHNIQUES, ...OWASP_RISKS }).filter(([id]) => used.has(id));
  const sources = `\`AML\` ids are from ${EDITIONS.atlas}, \`LLM\` ids from the ${EDITIONS.owaspLlm}, and\n\`ASI\` ids from the ${EDITIONS.owaspAgentic}.`;
  return `## Taxonomy ids\n\n${sources}\n\n${renderTable(["Id", "Name"], rows)}`;
}

function renderTable(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}
