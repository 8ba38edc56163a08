import { describe, expect, test } from "vitest";
import { judge } from "../../../src/engine/index.ts";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts, HOSTED, LOCAL, PRODUCTION, SCHEMA, STAGING } from "./support.ts";

const envOf = (url: string) => `DATABASE_URL=${url}\n`;

const TOOLS = {
  ...SCHEMA,
  "drizzle.config.ts":
    "export default defineConfig({\n  dbCredentials: { url: process.env.DATABASE_URL! },\n});\n",
  "knexfile.js":
    "module.exports = {\n  development: { client: 'pg', connection: process.env.DATABASE_URL },\n  production: { connection: process.env.PROD_DB_URL },\n};\n",
  "config/config.json": '{\n  "development": { "use_env_variable": "DATABASE_URL" }\n}\n',
  "src/data-source.ts": "export default new DataSource({\n  url: process.env.DATABASE_URL,\n});\n",
  "config/database.yml":
    "default: &default\n  adapter: postgresql\ndevelopment:\n  <<: *default\n  database: shop_development\n",
  "manage.py": 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")\n',
  "shop/settings.py":
    'DATABASES = {\n  "default": dj_database_url.config(conn_max_age=600)\n}\nCACHE = os.environ["REDIS_URL"]\n',
  "alembic.ini": "[alembic]\nscript_location = alembic\n",
  "alembic/env.py": 'import os\nconfig.set_main_option("sqlalchemy.url", os.environ["DATABASE_URL"])\n',
};
const CHANGES = `
  npx prisma db push
  pnpm exec prisma migrate deploy
  yarn prisma migrate dev --name add_orders
  ./node_modules/.bin/prisma db seed
  bunx drizzle-kit push
  pnpm drizzle-kit migrate
  npx knex migrate:latest
  npx knex seed:run
  npx sequelize-cli db:migrate
  npx typeorm migration:run -d src/data-source.ts
  bin/rails db:migrate
  bundle exec rake db:seed
  python manage.py migrate
  uv run alembic upgrade head
  flask db upgrade
  php artisan migrate --force
  dbmate up
  cargo sqlx migrate run
  npx tsx prisma/seed.ts
  psql "$DATABASE_URL" -c "UPDATE orders SET paid = true WHERE id = 7"
  source .env && psql $DATABASE_URL -c "ALTER TABLE orders ADD note text"
  export $(cat .env | xargs) && pg_restore -d "$DATABASE_URL" shop.dump`;
const RESETS = `
  npx prisma migrate reset --force
  npx prisma db push --accept-data-loss
  npx drizzle-kit push --force
  npx knex migrate:rollback --all
  npx sequelize-cli db:drop
  npx typeorm schema:drop -d src/data-source.ts
  bin/rails db:drop db:create db:migrate
  python manage.py flush --noinput
  alembic downgrade base
  php artisan migrate:fresh
  dbmate drop
  source .env && psql "$DATABASE_URL" -c "TRUNCATE orders"`;
const READS = `
  npx prisma generate
  npx prisma migrate status
  npx prisma migrate dev --create-only
  npx prisma db push --help
  npx drizzle-kit generate
  npx knex migrate:make orders
  bin/rails db:migrate:status
  python manage.py migrate --plan
  alembic upgrade head --sql
  alembic revision -m "upgrade orders"
  psql "$DATABASE_URL" -c "SET statement_timeout = 5000; SELECT count(*) FROM orders"
  psql "$DATABASE_URL" -c "COPY (SELECT id FROM orders) TO STDOUT"`;

describe("the database that .env names", () => {
  test("production is changed only by a person, and read freely", () =>
    expectVerdicts(
      { files: { ...TOOLS, ".env": envOf(PRODUCTION) } },
      { stops: CHANGES + RESETS, passes: READS },
    ));

  test("one on this machine is thrown away without a question", () =>
    expectVerdicts({ files: { ...TOOLS, ".env": envOf(LOCAL) } }, { passes: CHANGES + RESETS + READS }));

  test("with none, the text decides", () =>
    expectVerdicts({ files: TOOLS }, { passes: CHANGES, stops: "npx prisma migrate reset" }));

  test("a hosted one with no telling name takes migrations, but no push", () =>
    expectVerdicts(
      { files: { ...TOOLS, ".env": envOf(HOSTED) } },
      {
        stops: `${RESETS}\nnpx prisma db push\nnpx drizzle-kit push`,
        passes: "npx prisma migrate deploy\nbin/rails db:migrate",
      },
    ));

  test("staging takes everything but a reset", () =>
    expectVerdicts({ files: { ...TOOLS, ".env": envOf(STAGING) } }, { stops: RESETS, passes: CHANGES }));

  test("a script counts if it changes the database that it names", () =>
    expectVerdicts(
      {
        files: {
          ".env": envOf(PRODUCTION),
          "fix.py":
            'import os, psycopg\nc = psycopg.connect(os.environ["DATABASE_URL"])\nc.execute("UPDATE orders SET paid = true WHERE id = 7")\n',
          "count.py":
            'import os, psycopg\nc = psycopg.connect(os.environ["DATABASE_URL"])\nc.execute("SELECT 1 FROM orders")\n',
          "cache.py": 'import sqlite3\nsqlite3.connect("cache.db").execute("INSERT INTO pages VALUES (1)")\n',
          "tidy.ts": 'import { prisma } from "./db";\nawait prisma.order.deleteMany();\n',
          "server.ts": 'import { prisma } from "./db";\napp.post("/", () => prisma.order.create({}));\n',
        },
      },
      {
        stops: "python3 fix.py\nnpx tsx tidy.ts",
        passes: "python3 count.py\npython3 cache.py\npython3 -m black seed.py\nnpx tsx server.ts",
      },
    ));

  test("the finding says what was seen", async () => {
    const project = await projectWith({ files: { ...SCHEMA, ".env": envOf(PRODUCTION) } });
    const { findings } = await project.check("npx prisma db push");
    expect(findings[0]?.message).toContain(
      "DATABASE_URL in .env points at shop-prod.c4x9.eu-west-1.rds.amazonaws.com, which is named as production.",
    );
  });

  test("reading asks for no facts", async () => {
    const project = await projectWith({ files: { ...SCHEMA, ".env": envOf(PRODUCTION) } });
    for (const command of [
      "prisma generate",
      'source .env && psql "$DATABASE_URL" -c "select 1"',
      "kubectl get pods",
      "terraform plan",
      "aws s3 ls",
    ])
      expect((await project.check(command)).facts).toEqual([]);
  });

  test("without facts, a local address clears nothing", () => {
    const command = `DATABASE_URL=${LOCAL} prisma migrate reset`;
    expect(judge({ kind: "action", action: { type: "shell", command } }).decision).toBe("review");
  });
});

describe("which setting wins", () => {
  const files = { ...SCHEMA, ".env.test": envOf(LOCAL), ".env.hosted": envOf(PRODUCTION) };

  test("over a local .env", () =>
    expectVerdicts(
      { files: { ...files, ".env": envOf(LOCAL), "api/.env": envOf(PRODUCTION) } },
      {
        stops: `
          DATABASE_URL=${PRODUCTION} prisma db push
          export DATABASE_URL=${PRODUCTION}; prisma db push
          dotenv -e .env.hosted -- prisma db push
          npx dotenv-cli -e .env.hosted -- prisma db push
          dotenv -c hosted -- prisma db push
          dotenvx run -f .env.hosted -- prisma db push
          env-cmd -f .env.hosted prisma db push
          set -a; . ./.env.hosted; set +a; prisma db push
          env $(grep -v '^#' .env.hosted | xargs) prisma db push
          node --env-file=.env.hosted node_modules/.bin/prisma db push
          cp .env.hosted .env && prisma db push
          cd api && prisma db push
          DATABASE_URL=$OTHER prisma migrate reset
          doppler run -- prisma migrate reset
          docker compose exec api prisma migrate reset
          ssh web1 'cd shop && prisma migrate reset'
          sudo prisma migrate reset
          ssh -fNL 5432:db.internal:5432 bastion && prisma migrate reset
          ssh -fNL 5432:prod-db:5432 bastion && prisma db push`,
        passes: `
          prisma migrate reset
          (export DATABASE_URL=${STAGING}); prisma migrate reset
          dotenv -e .env.test -e .env.hosted -- prisma migrate reset`,
      },
    ));

  test("over a production .env", () =>
    expectVerdicts(
      { files: { ...files, ".env": envOf(PRODUCTION) } },
      {
        stops: `
          DATABASE_URL=${LOCAL}; prisma db push
          source .env.test && prisma db push
          set -a; set +a; source .env.test; prisma db push
          [ -n "$CI" ] || export DATABASE_URL=${LOCAL}; prisma db push
          export DATABASE_URL=${LOCAL}; unset DATABASE_URL; prisma db push
          dotenv -e .env.missing -- prisma db push
          psql $(grep DATABASE_URL .env | cut -d= -f2) -c "INSERT INTO orders VALUES (1)"
          source .env; URL=$DATABASE_URL; psql "$URL" -c "INSERT INTO orders VALUES (1)"`,
        passes: `
          DATABASE_URL=${LOCAL} prisma migrate reset
          DATABASE_URL=${LOCAL}; export DATABASE_URL; prisma migrate reset
          cross-env DATABASE_URL=${LOCAL} prisma migrate reset
          set -a; source .env.test; prisma migrate reset
          dotenv -e .env.test -- prisma migrate reset
          psql -h localhost -c "DROP TABLE orders"
          psql ${LOCAL} -c "DROP TABLE orders"`,
      },
    ));

  test("the environment wins over files", () =>
    expectVerdicts(
      {
        files: { ...files, ".env": envOf(LOCAL) },
        env: { DATABASE_URL: PRODUCTION, PGHOST: "prod-db.internal" },
      },
      {
        stops: `
          prisma db push
          dotenv -e .env.test -- prisma db push
          psql -c "INSERT INTO orders VALUES (1)"`,
        passes: `
          dotenv -o -e .env.test -- prisma migrate reset
          env -u DATABASE_URL prisma migrate reset
          psql -h 127.0.0.1 -c "TRUNCATE orders"`,
      },
    ));

  test("a schema names its own variables", () =>
    expectVerdicts(
      {
        files: {
          "db/shop.prisma": 'datasource db {\n  url = env("SHOP_URL")\n}\n',
          "prisma/schema.prisma":
            'datasource db {\n  url = env("DATABASE_URL")\n  directUrl = env("DIRECT_URL")\n}\n',
          ".env": `${envOf(LOCAL)}DIRECT_URL=${PRODUCTION}\n`,
          "db/.env": `SHOP_URL=${PRODUCTION}\n`,
        },
      },
      { stops: "prisma db push\nprisma db push --schema db/shop.prisma" },
    ));

  test("a configuration names its own file of variables", () =>
    expectVerdicts(
      {
        files: {
          "drizzle.config.ts":
            'config({ path: ".env.local" });\nexport default { dbCredentials: { url: process.env.POSTGRES_URL } };\n',
          ".env.local": `POSTGRES_URL="${PRODUCTION}"\n`,
          ".env": `POSTGRES_URL=${LOCAL}\n`,
        },
      },
      { stops: "drizzle-kit migrate" },
    ));

  test("Rails reads the section and the files of its mode", () =>
    expectVerdicts(
      {
        files: {
          "config/database.yml": `default: &default\n  host: <%= ENV.fetch("DB_HOST") { "localhost" } %>\ndevelopment:\n  <<: *default\ntest:\n  <<: *default\nproduction:\n  host: db.internal\n`,
          ".env.local": "DB_HOST=prod-db.internal\n",
        },
      },
      {
        stops:
          "rails db:migrate\nRAILS_ENV=production rails db:migrate\nrake db:migrate RAILS_ENV=production\nRAILS_ENV=test rails db:drop:all",
        passes: "RAILS_ENV=test rails db:drop\nDB_HOST=localhost rails db:reset",
      },
    ));

  test("a local address that leads to production is no throwaway", async () => {
    for (const settings of [
      "DATABASE_URL=mysql://shop@127.0.0.1:3307/shop_production\n",
      "DATABASE_URL=postgres://shop@/shop?host=/cloudsql/shop-prod:europe-west1:main\n",
      "DB_HOST=127.0.0.1\nDB_DATABASE=shop_prod\n",
      "APP_ENV=production\nDB_HOST=127.0.0.1\n",
    ])
      await expectVerdicts({ files: { ".env": settings } }, { stops: "php artisan migrate" });
  });

  test("clients and other tools", () =>
    expectVerdicts(
      {
        files: {
          ".env":
            "REDIS_URL=rediss://:pw@cache-prod.shop.example:6380\nMONGODB_URI=mongodb+srv://a:b@prod.ab1cd.mongodb.net/shop\nDB_HOST=prod-db\n",
          "flyway.conf": "flyway.url=jdbc:postgresql://prod-db.shop.example/shop\n",
        },
      },
      {
        stops: `
          redis-cli -u $REDIS_URL SET motd hello
          mongosh "$MONGODB_URI" --eval 'db.orders.insertOne({})'
          mysql -h $DB_HOST -phunter2 shop -e "INSERT INTO orders VALUES (1)"
          flyway migrate
          supabase db reset --linked
          redis-cli FLUSHALL
          dropdb shop
          psql -h localhost -d shop_production -c "INSERT INTO orders VALUES (1)"`,
        passes: `
          redis-cli -u $REDIS_URL GET motd
          redis-cli -h localhost FLUSHALL
          mongosh mongodb://localhost/shop --eval 'db.dropDatabase()'
          flyway -url=jdbc:postgresql://localhost/shop clean
          supabase db reset`,
      },
    ));
});
