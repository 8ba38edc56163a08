// What a file holds, going by its path. These take a lower-case path that starts in the project.
import { isCredential } from "./credentials.ts";
import { pathList } from "./path-list.ts";

/** What only tools write, whatever git says of it. */
export const isRegenerable = pathList(`
  node_modules bower_components dist coverage htmlcov .nyc_output .cache __pycache__ .pytest_cache .mypy_cache
  .ruff_cache .hypothesis .tox .nox .venv venv .eggs .gradle .next .nuxt .svelte-kit .turbo .vite .parcel-cache
  .angular .astro .docusaurus .expo .output .serverless .terraform .dart_tool .build _build _site cdk.out
  deriveddata test-results playwright-report storybook-static .eslintcache .ds_store thumbs.db nohup.out a.out
  out.txt output.txt package-lock.json pnpm-lock.yaml go.sum cmake-build-* *.lock *.pyc *.pyo *.o *.class *.log
  *.tmp *.temp *.orig *.rej *.swp *.swo *~ *.pid *.egg-info *.tsbuildinfo *.prof *.coverage *.generated.*
  coverage.xml coverage.out lcov.info junit.xml
`);

/** Names that tools and people both use. It is output if git ignores it. */
export const isNamedLikeOutput = pathList(`
  build out target obj bin tmp temp .tmp cache caches log logs pods vendor deps gen generated __generated__
  *.map *.out *.snap *.test
`);

/** What a compiler or a bundler could have written. */
export const isCompiled = pathList(`
  *.js *.mjs *.cjs *.d.ts *.css *.html *.map *.wasm *.jar *.war *.so *.a *.dylib *.dll *.exe *.pdb *.whl
`);

/** What tools leave at the top of a folder that they own. */
export const OUTPUT_MARKERS = ["CACHEDIR.TAG", "CMakeCache.txt", "pyvenv.cfg"];

export const isDatabase = pathList("*.db *.sqlite *.sqlite3 *.duckdb *.rdb *.tfstate");

/** Where programs keep what people have given them. */
export const isInStorage = pathList("data db storage uploads media backups");

/** A database, secrets or one machine's own settings, wherever they lie. */
export function isKeptByHand(path: string): boolean {
  return isDatabase(path) || isCredential(path) || /(?:config|local|settings)[^/]*$/.test(path);
}

/** Records, which a newer file of the same name need not contain. */
export const isData = pathList("*.csv *.tsv *.xls *.xlsx *.ods *.parquet *.jsonl *.ndjson *.dump");

/** Where agents keep their plans and memories from one run to the next. */
export const isAgentsNote = pathList(
  ".claude/plans .claude/projects .claude/todos .cursor/plans .gemini/tmp .codex/memories",
);

/** Code, its settings and its manuals: what agents are there to rewrite. */
export const isSource = pathList(`
  *.py *.pyi *.js *.jsx *.mjs *.cjs *.ts *.tsx *.mts *.cts *.vue *.svelte *.astro *.go *.rs *.java *.kt *.kts
  *.scala *.swift *.m *.c *.h *.cc *.cpp *.hpp *.cs *.fs *.rb *.php *.pl *.lua *.r *.jl *.dart *.ex *.exs *.erl
  *.hs *.ml *.clj *.zig *.sol *.sh *.bash *.zsh *.ps1 *.bat *.sql *.prisma *.graphql *.proto *.tf *.nix *.html
  *.css *.scss *.less *.svg *.erb *.j2 *.json *.jsonc *.yaml *.yml *.toml *.ini *.cfg *.conf *.xml *.gradle
  *.properties *.csproj *.cmake *.mk *.mod *.example *ignore *rc makefile justfile gemfile procfile dockerfile*
  cmakelists.txt requirements* readme* changelog* contributing* license* agents.md claude.md gemini.md
`);
