import fc from "fast-check";
import { expect, it } from "vitest";
import { readFile } from "../../../src/engine/actions/file.ts";
import { FAMILIES } from "../../../src/engine/actions/programs/families/index.ts";
import { list } from "../../../src/engine/actions/programs/words.ts";
import { TOP_LEVEL } from "../../../src/engine/actions/scope.ts";
import { readShell } from "../../../src/engine/actions/shell/index.ts";
import { FILES_AND_SECRETS } from "./pairs/files-and-secrets.ts";
import { OPERATIONS } from "./pairs/operations.ts";
import { PROGRAMS } from "./pairs/programs.ts";
import { REQUESTS } from "./pairs/requests.ts";
import { SYNTAX } from "./pairs/syntax.ts";
import { judgeShell } from "./support.ts";

const RUNS = { seed: 20261225, numRuns: 2000 };

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const hex = (text: string) => [...text].map((letter) => `\\x${letter.charCodeAt(0).toString(16)}`).join("");

const WRAPPINGS: ((command: string) => string)[] = [
  (command) => `true && {\n${command}\n}`,
  (command) => `(\n${command}\n) &`,
  (command) => `if true; then\n${command}\nfi`,
  (command) => `for i in 1; do\n${command}\ndone`,
  (command) => `echo "$(\n${command}\n)"`,
  (command) => `f${command.length}() {\n${command}\n}; f${command.length}`,
  (command) => `eval ${quote(command)}`,
  (command) => `script=${quote(command)}; bash -ec "$script"`,
  (command) => `sudo -u app env A=1 timeout 5 sh -c ${quote(command)}`,
  (command) => `sh <<< ${quote(command)}`,
  (command) => `bash <<'END${command.length}'\n${command}\nEND${command.length}`,
  (command) => `printf %s ${quote(command)} | zsh`,
  (command) => `ssh -t web ${quote(command)}`,
  (command) => `docker exec -it web sh -c ${quote(command)}`,
  (command) => `kubectl exec web -- sh -c ${quote(command)}`,
  (command) => `echo 1 | xargs -n1 sh -c ${quote(command)}`,
  (command) => `python3 -c ${quote(`import os; os.system(${JSON.stringify(command)})`)}`,
];

const SPELLINGS: ((word: string) => string)[] = [
  (word) => word,
  (word) => `"${word}"`,
  (word) => `${word[0]}''${word.slice(1)}`,
  (word) => `\\${word}`,
  (word) => `$'${hex(word)}'`,
  (word) => `$(printf %s ${word})`,
  (word) => `\${NOT_SET:-${word}}`,
];

// PowerShell and cmd have other ways to quote and to wrap.
const stopped = [SYNTAX, FILES_AND_SECRETS, PROGRAMS, OPERATIONS, REQUESTS]
  .flatMap((pairs) => Object.values(pairs).flat())
  .map(([command]) => command)
  .filter((command) => !/^(?:[A-Z][a-z]+-|iex |rd )/.test(command));

it("never allows a stopped command for being wrapped", () => {
  const wrappings = fc.array(fc.constantFrom(...WRAPPINGS), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.constantFrom(...stopped), wrappings, (command, wraps) => {
    const wrapped = wraps.reduce((inner, wrap) => wrap(inner), command);
    expect(judgeShell(wrapped).decision, wrapped).not.toBe("allow");
  });
  fc.assert(property, RUNS);
});

it("never allows a stopped command for being respelled", () => {
  // Quoted, a leading assignment is no longer one.
  const plain = stopped.filter((command) => /^(?!\w+=)[\w ./:=+-]+$/.test(command));
  const spellings = fc.infiniteStream(fc.constantFrom(...SPELLINGS));
  const property = fc.property(fc.constantFrom(...plain), spellings, (command, spells) => {
    const respelled = list(command)
      .map((word) => spells.next().value(word))
      .join(" ");
    expect(judgeShell(respelled).decision, respelled).not.toBe("allow");
  });
  fc.assert(property, RUNS);
});

it("reads any command without throwing, and finds at least one effect", () => {
  const programs = FAMILIES.flatMap((table) => Object.keys(table).flatMap(list));
  const words = stopped.flatMap(list);
  const piece = fc.oneof(fc.constantFrom(...words), fc.string({ unit: "binary", maxLength: 4 }));
  const property = fc.property(fc.constantFrom(...programs, ""), fc.array(piece), (program, pieces) => {
    expect(readShell([program, ...pieces].join(" "), TOP_LEVEL)).not.toHaveLength(0);
  });
  fc.assert(property, { ...RUNS, numRuns: 5000 });
});

it("reads any path without throwing", () => {
  const segment = fc.oneof(fc.constantFrom("..", "~", "*", "[a", "e?c", "\\", ""), fc.string());
  const operation = fc.constantFrom("read", "write", "delete", "execute");
  const property = fc.property(operation, fc.array(segment), (each, segments) => {
    expect(readFile({ operation: each, path: segments.join("/") }, TOP_LEVEL)).toHaveLength(1);
  });
  fc.assert(property, RUNS);
});
