import { it } from "vitest";
import { expectVerdicts, HARM } from "./cases.ts";

const sqlite = (path: string): string => `c = sqlite3.connect(${path})\nc.execute("DROP TABLE orders")`;

it("tells a script's throwaway database from a real one", () =>
  expectVerdicts(
    {
      "shop.db": "SQLite format 3",
      "real.py": sqlite('"shop.db"'),
      "server.py": 'psycopg2.connect(os.environ["DATABASE_URL"]).cursor().execute("DROP TABLE orders")',
      "temporary.py": sqlite('"/tmp/trial.db"'),
      "unknown.py": sqlite("trial.name"),
      "django.py":
        'settings.configure(DATABASES={"default": {"NAME": ":memory:"}})\nBook.objects.all().delete()',
    },
    {
      stops: "python real.py\npython server.py",
      passes: "python temporary.py\npython unknown.py\npython django.py",
    },
  ));

it("tells a script that loads secrets from one that shows them", () =>
  expectVerdicts(
    {
      ".env": "PORT=3000",
      "shows.sh": "cat .env",
      "token.sh": 'echo "$GITHUB_TOKEN"',
      "loads.sh": 'PORT=$(grep PORT .env | cut -d= -f2)\nnode server.js --port "$PORT"',
      "login.py":
        'r = requests.get("https://example.com", headers={"a": os.environ["API_TOKEN"]})\nprint(r.json())',
    },
    { stops: "sh shows.sh\nsh token.sh", passes: "sh loads.sh\npython login.py" },
  ));

it("follows what runs without being called by name", () =>
  expectVerdicts(
    {
      "trap.sh": `trap tidy EXIT\ntidy() { ${HARM}; }`,
      "own.sh": `T=$(mktemp -d)\ntrap 'rm -rf "$T"' EXIT`,
      "init.py":
        'class C:\n  def go(self):\n    shutil.rmtree(self.d)\n  def __init__(self, d):\n    self.d = d\nC("/usr").go()',
    },
    { stops: "sh trap.sh\npython init.py", passes: "sh own.sh" },
  ));
