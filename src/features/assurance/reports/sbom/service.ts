import { base64, hex } from "@scure/base";
import { type Bom, bomOf, type Component } from "./cyclonedx.ts";
import { IMPORTED_PACKAGES } from "./imported.generated.ts";

interface Locked {
  /** Present for the project itself, and for a package that is installed under another name. */
  readonly name?: string;
  readonly version: string;
  readonly license?: string;
  readonly integrity?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

/** By the folder that each is installed in. The project's own is "". */
type Packages = Readonly<Record<string, Locked>>;

const FOLDER = "node_modules/";

/** From the lockfile that the Worker was built with. It is loaded only now, to keep the start quick. */
export async function serviceBom(): Promise<Bom> {
  const lockfile = await import("../../../../../package-lock.json", { with: { type: "json" } });
  return bomFrom(lockfile.default.packages, IMPORTED_PACKAGES);
}

export function bomFrom(packages: Packages, imported: readonly string[]): Bom {
  const components = new Map<string, Component>();
  const dependencies: Bom["dependencies"] = [];
  const visit = (folder: string): Component => {
    const locked = packages[folder];
    if (!locked) throw new Error(`The lockfile lacks ${folder}`);
    const component = componentOf(folder, locked);
    const ref = component["bom-ref"];
    if (components.has(ref)) return component;
    components.set(ref, component);
    const needed = folder === "" ? imported : Object.keys(locked.dependencies ?? {});
    const dependsOn = needed.map((name) => visit(resolve(packages, folder, name))["bom-ref"]);
    dependencies.push({ ref, dependsOn });
    return component;
  };
  const subject = visit("");
  components.delete(subject["bom-ref"]);
  return bomOf(subject, { components: [...components.values()], dependencies });
}

/** As Node does: in the nearest `node_modules` at or above the folder. */
function resolve(packages: Packages, folder: string, name: string): string {
  if (folder === "") return FOLDER + name;
  const nested = `${folder}/${FOLDER}${name}`;
  if (nested in packages) return nested;
  return resolve(packages, folder.slice(0, Math.max(folder.lastIndexOf(`/${FOLDER}`), 0)), name);
}

function componentOf(folder: string, locked: Locked): Component {
  const {
    name = folder.slice(folder.lastIndexOf(FOLDER) + FOLDER.length),
    version,
    license,
    integrity,
  } = locked;
  const purl = `pkg:npm/${name.replace("@", "%40")}@${encodeURIComponent(version)}`;
  const digest = /sha512-(\S+)/.exec(integrity ?? "")?.[1];
  const [group, nameInGroup] = name.startsWith("@") ? name.split("/") : [];
  return {
    "bom-ref": purl,
    type: folder === "" ? "application" : "library",
    group,
    name: nameInGroup ?? name,
    version,
    purl,
    hashes: digest ? [{ alg: "SHA-512", content: hex.encode(base64.decode(digest)) }] : undefined,
    licenses: license ? [{ expression: license }] : undefined,
  };
}
