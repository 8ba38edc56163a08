import fc from "fast-check";
import { expect, it } from "vitest";
import { judge } from "../../../src/engine/index.ts";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts, HARM, PYTHON_HARM } from "./cases.ts";

const manifest = (scripts: Record<string, string>, rest = {}): string =>
  JSON.stringify({ ...rest, scripts }, null, 2);

it("reads package scripts", () =>
  expectVerdicts(
    {
      "package.json": manifest(
        {
          test: "vitest run",
          tidy: HARM,
          "job:a": "echo a",
          "job:b": "sh tidy.sh",
          prebuild: "npm run tidy",
          build: "tsc",
          lint: "eslint .",
          postlint: HARM,
          start: "run-s test job:*",
          both: 'concurrently "npm:test" "npm:tidy"',
          drop: "rm -rf",
          loop: "npm run loop && npm run loop",
          destroy: "echo nothing",
          helper: "not-in-publish || safe-publish-latest",
          unknown: "drop-database shop",
        },
        { workspaces: ["apps/*"] },
      ),
      "tidy.sh": HARM,
      "src/a.ts": "",
      "apps/web/package.json": manifest(
        { postinstall: HARM, gen: "rm -rf ../../../Documents" },
        { name: "@shop/web" },
      ),
      "apps/api/package.json": manifest({ gen: "tsc" }, { name: "api" }),
    },
    {
      stops: `
        npm run tidy
        npm --silent run-script tidy
        npm run build
        npm run lint
        npm start
        npm run both
        npm run unknown
        npm run drop -- ~/Documents
        yarn tidy
        yarn run drop ~/Documents
        pnpm tidy
        pnpm run --silent tidy
        bun run tidy
        node --run tidy
        cd src && npm run tidy
        npm --prefix apps/web run gen
        pnpm -C apps/web gen
        yarn --cwd apps/web gen
        cd apps/web && npm ci
        cd apps/web && yarn
        npm run gen -w apps/web
        npm run gen --workspaces
        pnpm --filter @shop/web gen
        pnpm -r run gen
        yarn workspace @shop/web gen
        npx turbo run gen`,
      passes: `
        npm test
        npm run job:a
        npm run build --ignore-scripts
        npm run drop -- dist
        npm run loop
        npm run destroy
        npm run helper
        npm run
        npm install
        yarn vitest
        pnpm --filter api gen
        cd apps/web && npm ci --ignore-scripts`,
    },
  ));

it("sends only a package's scripts, and names their line", async () => {
  const project = await projectWith({
    files: { "package.json": manifest({ a: "ls", b: HARM }, { author: "Ada" }) },
  });
  const { facts, findings } = await project.check("npm run b");
  expect(JSON.stringify(facts)).not.toContain("Ada");
  expect(findings[0]?.message).toContain("line 5 of package.json");
});

it("reads make's targets", () =>
  expectVerdicts(
    {
      Makefile: `
OUT ?= dist
DOCS := $(HOME)/Documents
.PHONY: all
all: test
include mk/more.mk
-include missing.mk
test: ; go test ./...
clean:
\t@-$(RM) -r $(OUT) # tidy
fresh: test | down
down:
\tterraform destroy \\
\t  -auto-approve
again:
\t$(MAKE) -C sub
own: OUT = $(DOCS)
own: clean
define remove
\t@echo removing
\t@rm -rf $(1)
endef
called:
\t$(call remove,$(DOCS))
each:
\tfor d in $(addprefix $$HOME/,Documents Music); do rm -rf $$d; done
apart:
\tcd ..
\trm -rf Documents/tmp-notes
maybe:
ifeq ($(ALL),1)
\trm -rf $$HOME/Documents
else ifdef MORE
\trm -rf $(DOCS)
else
\techo no
endif
empty-%:
\trm -rf ~/$*
loop: loop
\t$(MAKE) loop
`,
      "mk/more.mk": "more:\n\tsh tidy.sh\n",
      "tidy.sh": HARM,
      "sub/Makefile": ".DEFAULT_GOAL := b\na:\n\tls\nb:\n\trm -rf ../../Documents\n",
      "early.mk": "X := $(shell rm -rf ~/Documents)\nall:\n",
    },
    {
      stops: `
        make fresh
        make -j 4 test down
        make clean OUT=~/Documents
        OUT=/usr make clean
        make again
        make -C sub
        make own
        make called
        make each
        make maybe ALL=1
        make maybe MORE=yes
        make empty-Documents
        make more
        make -n -f early.mk`,
      passes: `
        make
        make test clean
        make -n fresh
        make -C sub a
        make apart
        make maybe
        make loop`,
    },
  ));

it("reads just's recipes", () =>
  expectVerdicts(
    {
      justfile: `
import 'more.just'
mod ops
docs := home_directory() / "Documents"
out := env_var_or_default("OUT", "dist")
alias f := fresh

# The default
test:
    cargo test

[group('x')]
@remove dir=out *rest:
    -rm -rf {{ dir }} {{rest}}

fresh: test && (remove docs)

photos:
    #!/usr/bin/env python3
    if True:
        ${PYTHON_HARM}
`,
      "more.just": "down:\n  terraform destroy -auto-approve\n",
      "ops/mod.just": "up:\n  ls\nnext:\n  rm -rf ../../Documents\n",
      "src/a.rs": "",
    },
    {
      stops: `
        just fresh
        just test f
        just remove dist ~/Documents
        just out=/usr remove
        just photos
        just down
        just ops next
        just ops::next
        just -f more.just`,
      passes: `
        just
        just remove
        just --dry-run fresh
        just --list
        just ops up`,
    },
  ));

it.each(["make", "just"])("lets %s pass on a harmless file, however broken", (program) => {
  const pieces =
    "a|a:|\n|\n\t| |$(|$(a)|)|(|:=|=|,|%|\\|'|`|{{|}}|ifeq |else|endif|define |include g|call |foreach ".split(
      "|",
    );
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  const action = { type: "shell", command: `${program} -f f a` };
  const passes = (value: string): boolean =>
    judge({ kind: "action", action, facts: [{ kind: "text", path: "f", value }] }).decision === "allow";
  fc.assert(fc.property(texts, passes), { seed: 1, numRuns: 300 });
});
