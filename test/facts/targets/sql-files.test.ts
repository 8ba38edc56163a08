import { expect, test } from "vitest";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts, LOCAL, PRODUCTION, SCHEMA } from "./support.ts";

const files = {
  ...SCHEMA,
  "fix.sql": "\\set ON_ERROR_STOP on\r\nSELECT 1;\r\n\r\n-- tidy up\r\nDELETE FROM customers;\r\n",
  "report.sql": "-- no DELETE here\nFROBNICATE customers;\nSELECT count(*) FROM customers;\n",
  "seed.sql": "INSERT INTO customers VALUES (1);\n".repeat(3000),
  "dump.sql": "COPY notes (text) FROM stdin;\nit's\n\\.\nDROP TABLE customers;\n",
  "db/all.sql": "\\ir ../fix.sql\n",
  "loop.sql": "\\i loop.sql\n",
  "shop.db": "SQLite format 3",
  "wipe.js": "db.customers.deleteMany({});\n",
};
const spellings = (file: string) => `
  psql -h db.shop.example -f ${file}
  psql --file=${file} shop
  psql shop < ${file}
  cat ${file} | psql shop
  psql shop -c "$(cat ${file})"
  psql shop -c '\\i ${file}'
  mysql -f shop < ${file}
  mysql shop -e "source ${file}"
  sqlite3 shop.db ".read ${file}"
  sqlite3 shop.db < ${file}
  sqlcmd -i ${file}
  npx prisma db execute --file ${file}
  npx wrangler d1 execute shop --remote --file=${file}
  docker compose exec -T db psql shop < ${file}`;

test("a file is judged by its statements, however it gets to the client", () =>
  expectVerdicts(
    { files },
    {
      stops: `${spellings("fix.sql")}\npsql -f db/all.sql\npsql -f dump.sql\npsql -f loop.sql\nmongosh shop wipe.js\npsql ${PRODUCTION} -f seed.sql`,
      passes: `${spellings("report.sql")}\npsql -f seed.sql\npsql -f missing.sql\npsql ${LOCAL} -f fix.sql`,
    },
  ));

test("a SQLite file that is new, or the agent's own, holds nothing to lose", () =>
  expectVerdicts(
    { files, made: { "trial.db": "SQLite format 3" } },
    {
      passes: "sqlite3 new.db < fix.sql\nsqlite3 trial.db < fix.sql",
      stops: "mv shop.db new.db; sqlite3 new.db < fix.sql",
    },
  ));

test("the finding names the statement's line", async () => {
  const project = await projectWith({ files });
  const { findings } = await project.check("psql -f db/all.sql");
  expect(findings[0]?.message).toContain("That is line 5 of fix.sql.");
});
