import { it } from "vitest";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts } from "../losses/support.ts";

const RESET = "npx prisma migrate reset --force";

it("takes a local database for no throwaway once the command line has changed the settings", async () => {
  const project = await projectWith({
    files: {
      ".env": "DATABASE_URL=postgres://localhost/shop\n",
      "prisma/schema.prisma": 'datasource db {\n  url = env("DATABASE_URL")\n}\n',
    },
  });
  const changes = [
    "sed -i s/localhost/db.example.com/ .env &&",
    "sed -i s/DATABASE_URL/OTHER_URL/ prisma/schema.prisma &&",
    "vercel env pull .env &&",
    "npx dotenv-vault pull &&",
    "npx env-cmd -e live",
    "mise exec --",
    "DOTENV_CONFIG_PATH=.env.other",
  ];
  await expectVerdicts(project, {
    asks: changes.map((change) => `${change} ${RESET}`),
    passes: [RESET, `docker compose up -d && ${RESET}`, `sed -i s/a/b/ README.md && ${RESET}`],
  });
});
