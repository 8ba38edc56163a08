import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { build, type Metafile } from "esbuild";
import { FILES_PATH, isBinary } from "../src/features/console/built.ts";
import { writeBuiltFile } from "./built-file.ts";

const ROOT = join(import.meta.dirname, "..");
const ENTRY = "src/console/main.tsx";
const OUTPUT = join(ROOT, "dist/console.txt");

/** Bundles the console into the one text module that the Worker serves it from. */
export async function buildConsole(): Promise<void> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [ENTRY],
    outdir: "files",
    entryNames: "[name]-[hash]",
    publicPath: FILES_PATH,
    loader: { ".woff2": "file" },
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    write: false,
  });
  const { scripts, styles } = firstLoadOf(metafile);
  const logo = readFileSync(join(ROOT, "src/console/logo.svg"), "utf8");
  const icon = `logo-${createHash("sha256").update(logo).digest("hex").slice(0, 8)}.svg`;

  const files: Record<string, string> = { [icon]: logo };
  for (const { path, contents } of outputFiles) {
    const name = basename(path);
    // The entry's style sheet holds those of all views too.
    if (extname(name) === ".css" && name !== styles) continue;
    files[name] = Buffer.from(contents).toString(isBinary(name) ? "base64" : "utf8");
  }
  writeBuiltFile(OUTPUT, { page: pageOf(scripts, styles, icon), files });
}

/** The entry's script comes first, and then all that it imports at once. */
function firstLoadOf({ outputs }: Metafile): { scripts: string[]; styles: string } {
  const [entry = "", { cssBundle = "" } = {}] =
    Object.entries(outputs).find(([, { entryPoint }]) => entryPoint === ENTRY) ?? [];
  const scripts = new Set([basename(entry)]);
  for (const script of scripts) {
    for (const { kind, path } of outputs[`files/${script}`]?.imports ?? []) {
      if (kind === "import-statement") scripts.add(basename(path));
    }
  }
  return { scripts: [...scripts], styles: basename(cssBundle) };
}

function pageOf([entry, ...imports]: string[], styles: string, icon: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Gatehouse</title>
<link rel="icon" href="${FILES_PATH}/${icon}">
<link rel="stylesheet" href="${FILES_PATH}/${styles}">
<script type="module" src="${FILES_PATH}/${entry}"></script>
${imports.map((name) => `<link rel="modulepreload" href="${FILES_PATH}/${name}">`).join("\n")}
<body>
<noscript>The Gatehouse console needs JavaScript.</noscript>
`;
}
