import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { access, constants, mkdir, readFile, rm, rmdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Host } from "../../features/adapters/hooks/hosts.ts";
import { DEFAULT_STATE_DIR } from "../../local/defaults.ts";
import { writeState } from "../../local/state.ts";
import { unusable, writeOut } from "../files.ts";
import { entriesFor } from "./command.ts";
import { LAYOUTS } from "./layouts.ts";
import { findLink, type Link } from "./link.ts";
import { BadSettings, hasHooks, withHooks, withoutHooks } from "./settings.ts";

const BYTE_ORDER_MARK = "\ufeff";

/** The user's own settings, which hold in every folder, or those of the current folder. */
export type Scope = "user" | "project";

/** The two files of one installation: the host's settings, and the link with the key. */
export class Site {
  readonly host: Host;
  readonly scope: Scope;
  readonly file: string;
  readonly linkFile: string;
  /** Undefined if there is no settings file. */
  readonly text: string | undefined;
  readonly #mark: string;

  private constructor(host: Host, scope: Scope, file: string, contents: string | undefined) {
    const name = `${host}-${createHash("sha256").update(file).digest("hex").slice(0, 12)}.json`;
    this.file = file;
    this.linkFile = join(linksFolder(), name);
    this.host = host;
    this.scope = scope;
    this.#mark = contents?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = contents?.slice(this.#mark.length);
  }

  static async open(host: Host, scope: Scope): Promise<Site> {
    const file = settingsFileOf(host, scope);
    const bytes = await readFile(file).catch((fault: NodeJS.ErrnoException) => {
      if (fault.code !== "ENOENT") throw unusable(file, fault.message);
    });
    if (bytes && !isUtf8(bytes)) throw unusable(file, "It is not UTF-8. Nothing was changed.");
    return new Site(host, scope, file, bytes?.toString());
  }

  link(): Link | undefined {
    return findLink(this.linkFile);
  }

  hasHooks(): boolean {
    return this.#parsed((text) => hasHooks(text, this.host));
  }

  textWithHooks(baseUrl: string): string {
    // Absolute paths, since a host's PATH is not the terminal's, and `npx` takes longer than the hook itself.
    const paths = {
      node: process.execPath,
      program: realpathSync(process.argv[1] ?? ""),
      link: this.linkFile,
    };
    const entries = entriesFor(this.host, paths, baseUrl);
    return this.#parsed((text) => withHooks(text, this.host, entries));
  }

  textWithoutHooks(): string {
    return this.#parsed((text) => withoutHooks(text, this.host));
  }

  /** Before a key is made, so that none is lost for want of a place. */
  async prepareLink(): Promise<void> {
    await mkdir(linksFolder(), { recursive: true, mode: 0o700 })
      .then(() => access(linksFolder(), constants.W_OK))
      .catch((fault: Error) => {
        throw unusable(linksFolder(), fault.message);
      });
  }

  saveLink(link: Link): void {
    writeState(this.linkFile, link);
  }

  async save(text: string): Promise<void> {
    if (text === this.text) return;
    await mkdir(dirname(this.file), { recursive: true });
    await writeOut(this.file, [this.#mark + text]);
  }

  async deleteSettings(): Promise<void> {
    await rm(this.file);
    // This fails, as it should, if the folder holds anything else.
    await rmdir(dirname(this.file)).catch(() => undefined);
  }

  deleteLink(): Promise<void> {
    return rm(this.linkFile, { force: true });
  }

  #parsed<Result>(read: (text: string) => Result): Result {
    try {
      return read(this.text ?? "");
    } catch (fault) {
      throw fault instanceof BadSettings
        ? unusable(this.file, `${fault.message} Nothing was changed.`)
        : fault;
    }
  }
}

export function settingsFileOf(host: Host, scope: Scope): string {
  return scope === "user" ? LAYOUTS[host].userFile() : resolve(LAYOUTS[host].projectFile);
}

/** In the home folder, some hosts have one file for both scopes. */
export function hasProjectFileOfItsOwn(host: Host): boolean {
  return realPathOf(settingsFileOf(host, "project")) !== realPathOf(settingsFileOf(host, "user"));
}

export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** The links of all of this user's installations. */
export function allLinks(): Link[] {
  const names = existsSync(linksFolder()) ? readdirSync(linksFolder()) : [];
  return names
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => findLink(join(linksFolder(), name)) ?? []);
}

function linksFolder(): string {
  return join(homedir(), DEFAULT_STATE_DIR, "hooks");
}
