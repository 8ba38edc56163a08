import { supports } from "../../src/features/assurance/controls/control.ts";
import { CONTROLS, DOMAINS, type Domain } from "../../src/features/assurance/controls/table.ts";
import { FRAMEWORKS, type Framework } from "../../src/features/evidence/frameworks.ts";
import { code, codeList, page, section, table } from "./markdown.ts";

export function renderControls(): string {
  return page(
    "Controls",
    "A control is a check on how an account is set up, and [the posture score](../scans.md#improve-the-posture-score) " +
      "is the sum of their points. After the controls come the frameworks, with the controls behind each clause.",
    ...DOMAINS.map(renderDomain),
    ...Object.entries(FRAMEWORKS).map(([id, framework]) => renderFramework(id, framework)),
  );
}

function renderDomain({ name, controls }: Domain): string {
  const rows = controls.map((control) => [
    code(control.id),
    control.name,
    String(control.weight),
    control.fix.advice,
    control.fix.route ? code(control.fix.route) : "",
  ]);
  return section(name, table(["Id", "Control", "Points", "How to meet it", "Route"], rows));
}

function renderFramework(id: string, { name, scope, clauses }: Framework): string {
  const rows = clauses.map((clause) => {
    const controls = CONTROLS.filter((control) => supports(control, clause));
    return [clause.id, clause.title, codeList(controls.map((control) => control.id))];
  });
  return section(name, `Its id is ${code(id)}. ${scope}`, table(["Clause", "In short", "Controls"], rows));
}
