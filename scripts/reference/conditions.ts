import { FIELDS, type Field, FUNCTIONS, LIMITS, OPERATORS } from "../../src/engine/policy/vocabulary.ts";
import { TEMPLATES, type Template } from "../../src/features/policies/templates.ts";
import { code, codeBlock, codeList, figure, page, section, table } from "./markdown.ts";

export function renderConditions(): string {
  const fields = Object.entries<Field>(FIELDS).map(([name, field]) => [
    code(name),
    code(field.type),
    meaningOf(field),
  ]);
  const operators = OPERATORS.map(({ example, meaning }) => [code(example), `${meaning}.`]);
  return page(
    "Policy conditions",
    "The `when` of a [policy](../policies.md) is an expression in CEL, the Common Expression Language. " +
      "It is tested against each [effect](../engine.md) of an action.",
    section(
      "Fields",
      "A field that does not apply is empty or 0. A condition that reads an unknown value gives `review`.",
      table(["Field", "Type", "Meaning"], fields),
    ),
    section("Operators", table(["Example", "Meaning"], operators)),
    section("Functions", `A condition can use these functions of CEL: ${codeList(FUNCTIONS)}.`),
    section("Limits", renderLimits()),
    section(
      "Templates",
      "The console offers these, and so does `GET /api/policies/templates`.",
      ...TEMPLATES.map(renderTemplate),
    ),
  );
}

function meaningOf({ meaning, values, letters, mayBeUnknown }: Field): string {
  const sentences = [
    values ? `${meaning}: ${codeList(values)}.` : `${meaning}.`,
    letters && `It is in ${letters} case.`,
    mayBeUnknown && "It may be unknown.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function renderLimits(): string {
  return table(
    ["What", "At most"],
    [
      ["Characters of a condition", figure(LIMITS.length)],
      ["Nodes of its syntax tree", figure(LIMITS.nodes)],
      ["Levels of nesting", figure(LIMITS.depth)],
      ["Characters of a pattern, which must be a literal", figure(LIMITS.patternLength)],
      ["Compiled instructions of all its patterns", figure(LIMITS.patternInstructions)],
    ],
  );
}

function renderTemplate({ name, description, when }: Template): string {
  return `### ${name}\n\n${description}\n\n${codeBlock(when)}`;
}
