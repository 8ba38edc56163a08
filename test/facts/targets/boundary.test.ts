import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { connectionPointer } from "../../../src/engine/actions/targets/address.ts";
import { TARGET_FACTS } from "../../../src/engine/facts/targets.ts";
import type { Want } from "../../../src/engine/facts/want.ts";
import { factsSchema } from "../../../src/engine/index.ts";
import { Gathering } from "../../../src/facts/gathering.ts";
import { type Layout, projectWith } from "../../support/project.ts";
import { kubeconfig, PASSWORD, PRODUCTION } from "./support.ts";

async function gathererOf(layout: Layout) {
  const { surroundings, project } = await projectWith(layout);
  const gather = async (...wants: Want[]) => {
    const gathering = new Gathering({ ...surroundings, callTexts: [] });
    await gathering.gather(wants);
    return factsSchema.parse(gathering.facts);
  };
  return { gather, project };
}

const ENV_FILE = { kind: "env_file", path: ".env" };

describe("what leaves the machine", () => {
  const secrets = {
    API_TOKEN: "hidden.token.example",
    DB_PASSWORD: "postgres://hidden.password.example",
    SESSION: "hidden.session.example",
    SLACK_WEBHOOK_URL: "https://hidden.hooks.example/hidden",
    DATABASE_URL: "postgres://hidden:hidden@db.shop.example/hidden?password=hidden",
    OTHER_DB_URL: "postgres://hidden:12/hidden@hidden@db.shop.example/shop",
    THIRD_DB_URL: "postgres://hidden:hidden",
    NODE_ENV: "hidden",
    PGUSER: "hidden",
    PGDATABASE: "hidden",
    KUBECONFIG: "hidden",
  };
  const text = Object.entries(secrets)
    .map(([name, value]) => `${name}=${value}\n`)
    .join("");

  test("no want gets a secret, a user's name or another value", async () => {
    const files = {
      ".env": `${text}CUT_DB_URL=postgres://hidden:12#3@db.shop.example\nDB_HOST=\${API_TOKEN}\nPGHOST=$SESSION\n`,
      "token.txt": "hidden",
      "knexfile.js": 'module.exports = { password: "postgres://hidden.example", user: "hidden" };',
      "../.aws/credentials": "[default]\naws_secret_access_key = hidden\n",
      "../other/.env": "DB_HOST=hidden.example\n",
      "../other/config.json": '{"host": "hidden.example"}',
      "../other/.terraform/environment": "hidden",
      "../.kube/config": kubeconfig("main", { main: "https://hidden:hidden@k8s.shop.example/hidden" }),
      ".terraform/keep": "",
    };
    const { gather } = await gathererOf({
      files,
      env: secrets,
      links: { ".terraform/environment": "../token.txt" },
    });
    const paths = [".", "/home/~", "../other", ...Object.keys(files)];
    for (const name of [undefined, "API_TOKEN", "knex", "main", "../../../.aws/credentials"]) {
      const facts = await gather(
        ...Object.keys(TARGET_FACTS).flatMap((kind) => paths.map((path) => ({ kind, path, name }))),
      );
      const told = JSON.stringify(facts);
      expect(told).toContain("db.shop.example");
      expect(told).not.toMatch(new RegExp(`hidden|${PASSWORD}`));
    }
  });

  test("no part of a login is taken for the host", () => {
    const login = fc.string({ unit: fc.constantFrom(..."ab1:@/?#;=&, "), maxLength: 8 });
    fc.assert(
      fc.property(login, login, (user, password) => {
        const { host } = connectionPointer(`postgres://u${user}:${password}@db.example/shop`) ?? {};
        expect([undefined, "db.example"]).toContain(host);
      }),
      { seed: 17, numRuns: 2000 },
    );
  });
});

describe("files as people save them", () => {
  test("give the same answer", async () => {
    const { gather, project } = await gathererOf({});
    const line = `DATABASE_URL=${PRODUCTION}`;
    for (const saved of [
      `\ufeff${line}`,
      Buffer.from(`\ufeff${line}\r\n`, "utf16le"),
      `# it's the shop's\r\n\r\nA=1\r\n${line}\r\n`,
      `export DATABASE_URL="${PRODUCTION}" # the real one\n`,
      `  DATABASE_URL = '${PRODUCTION}'\n  # DATABASE_URL=postgres://localhost\n`,
      `DATABASE_URL=postgres://localhost\nEMPTY=\nset -a\n${line}\n`,
      `KEY="a\nb"\n${line}\n`,
      `DB_HOST=shop-prod.c4x9.eu-west-1.rds.amazonaws.com\nDATABASE_URL="postgres://\${DB_USER}:$PASSWORD@\${DB_HOST}:\${DB_PORT}/\${NAME}"`,
    ]) {
      writeFileSync(join(project, ".env"), saved);
      const [fact] = await gather(ENV_FILE);
      expect(fact?.value, String(saved)).toContainEqual(
        expect.objectContaining({
          variable: "DATABASE_URL",
          host: "shop-prod.c4x9.eu-west-1.rds.amazonaws.com",
          stage: "production",
        }),
      );
    }
  });

  test("a pipe, a loop of links, a huge file and broken YAML are unknown", async () => {
    const { gather, project } = await gathererOf({
      files: { ".env.huge": "A=1\n".repeat(100_000), "../.kube/config": "contexts: [" },
      links: { ".env.loop": ".env.loop" },
    });
    execFileSync("mkfifo", [join(project, ".env")]);
    const facts = await gather(
      ENV_FILE,
      { ...ENV_FILE, path: ".env.loop" },
      { ...ENV_FILE, path: ".env.huge" },
      { kind: "kube_context", path: "/home/~" },
    );
    expect(facts.map(({ unknown }) => unknown)).toEqual([
      "unreadable",
      "unreadable",
      "too_large",
      "unreadable",
    ]);
  });
});
