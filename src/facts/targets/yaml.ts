// Loaded only when a YAML file is read. The package is CommonJS, whose names a bundle's `import()` would not find.
import { parse } from "yaml";

export function parseYaml<Shape>(text: string): Shape | null {
  return parse(text.replace(/\r\n?/g, "\n"), {
    schema: "failsafe",
    merge: true,
    uniqueKeys: false,
    logLevel: "error",
  });
}
