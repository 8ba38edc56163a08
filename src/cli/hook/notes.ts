// What one run of `gatehouse hook` must tell a later one about a conversation. Each note is an empty file.
import { dirname, join } from "node:path";
import type { Host } from "../../hosts/host.ts";
import { fs, hooksFolder } from "./files.ts";

/** Well past the day after which an idle session starts afresh. */
const KEPT_MS = 30 * 24 * 3600 * 1000;
const MAX_ID_LENGTH = 200;

export class Note {
  readonly #file: string;

  /** `missed`: a report did not get through. `live`: the host has run this hook. */
  constructor(kind: "missed" | "live", host: Host, conversationId: string) {
    const name = `${kind}-${host.name}-${conversationId.replace(/[^\w-]/g, "_").slice(-MAX_ID_LENGTH)}`;
    this.#file = join(hooksFolder(), "notes", name);
  }

  exists(): boolean {
    return fs.existsSync(this.#file);
  }

  leave(): void {
    if (this.exists()) return;
    try {
      fs.mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.#file, "");
      deleteOldNotes(dirname(this.#file));
    } catch (fault) {
      // The host must still get its answer.
      console.error(`Gatehouse could not keep a note: ${(fault as Error).message}`);
    }
  }

  delete(): void {
    fs.rmSync(this.#file, { force: true });
  }
}

function deleteOldNotes(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const file = join(folder, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < Date.now() - KEPT_MS) fs.rmSync(file, { force: true });
  }
}
