import { isBuiltin } from "node:module";
import { type Import, readSource, type Source } from "./source.ts";

const PURE = ["engine", "proof", "json"];
const BASE = ["http", "events", "db", "platform", "plans", "durable-objects", ...PURE];
const WORKER = ["index.ts", "app.ts", "features", "decide", ...BASE];

/** Each layer, and the other layers that it may import. */
const MAY_IMPORT: Record<string, string[]> = {
  "index.ts": WORKER,
  "app.ts": ["features", "decide", ...BASE],
  features: ["decide", ...BASE],
  decide: BASE,
  http: BASE,
  events: BASE,
  db: BASE,
  platform: BASE,
  plans: BASE,
  "durable-objects": BASE.filter((layer) => layer !== "http"),
  engine: ["json"],
  proof: ["json"],
  json: [],
  client: WORKER,
  console: ["client", ...WORKER],
  local: WORKER,
  cli: ["client", "local", ...WORKER],
};

/** Every breach of the import rules, given the text of each source file by its path from the root. */
export function findViolations(files: Map<string, string>): string[] {
  const sources = new Map([...files].map(([path, text]) => [path, readSource(path, text)]));
  const breaches = [...sources].flatMap(([path, source]) =>
    checkFile(path, source).map((problem) => `${path}: ${problem}`),
  );
  return [...breaches, ...findCycles(sources)];
}

function layerOf(path: string): string {
  const [top = "", second = ""] = path.split("/");
  return top === "src" ? second : top;
}

function checkFile(path: string, { imports, impurities }: Source): string[] {
  const layer = layerOf(path);
  if (path.endsWith(".d.ts") && path === `src/${layer}`) return [];
  if (!Object.hasOwn(MAY_IMPORT, layer)) return [`src/${layer} is not a known layer`];
  const problems = imports.flatMap((entry) => {
    const problem = entry.isLocal ? checkLocalImport(path, entry) : checkOutsideImport(layer, entry);
    return problem ? [`imports ${entry.target}, but ${problem}`] : [];
  });
  if (PURE.includes(layer)) problems.push(...impurities.map((use) => `uses ${use}, but ${layer} is pure`));
  return problems;
}

function checkOutsideImport(layer: string, { target }: Import): string | undefined {
  const isPlatformModule = isBuiltin(target) || /^(node|cloudflare):/.test(target);
  return PURE.includes(layer) && isPlatformModule ? `${layer} is pure` : undefined;
}

function checkLocalImport(path: string, { target, isTypeOnly }: Import): string | undefined {
  const from = layerOf(path);
  const to = layerOf(target);
  if (from === to) return from === "features" ? checkFeatureImport(path, target) : undefined;
  if (target === "package.json" && !PURE.includes(from)) return undefined;
  if (["dist/console.txt", "package-lock.json"].includes(target) && from === "features") return undefined;
  if (target === "dist/migrations.txt" && from === "db") return undefined;
  if (!MAY_IMPORT[from]?.includes(to)) return `${from} may not import ${to}`;
  const needsTypeOnly =
    to === "durable-objects" ? from !== "index.ts" : from === "durable-objects" && to === "engine";
  return needsTypeOnly && !isTypeOnly ? `${from} may import only types from ${to}` : undefined;
}

function checkFeatureImport(path: string, target: string): string | undefined {
  const feature = target.split("/")[2];
  const door = `src/features/${feature}/index.ts`;
  return feature === path.split("/")[2] || target === door ? undefined : `other features go through ${door}`;
}

function findCycles(sources: Map<string, Source>): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (finished.has(path)) return;
    if (trail.includes(path)) {
      cycles.push(`cycle: ${[...trail.slice(trail.indexOf(path)), path].join(" → ")}`);
      return;
    }
    for (const { target, isLocal, isTypeOnly } of sources.get(path)?.imports ?? []) {
      if (isLocal && !isTypeOnly) visit(target, [...trail, path]);
    }
    finished.add(path);
  };
  for (const path of sources.keys()) visit(path, []);
  return cycles;
}
