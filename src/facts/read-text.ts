import type { Stats } from "node:fs";
import { constants, open } from "node:fs/promises";
import { decodeText } from "../platform/decode.ts";
import { Unknown } from "./look.ts";

/** A regular file's text, or null if there is no such file. A pipe or a device is never waited for. */
export async function readText(path: string, maxBytes: number): Promise<string | null> {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(nullIfMissing);
  if (!file) return null;
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new Unknown("unreadable");
    if (stats.size > maxBytes) throw new Unknown("too_large");
    const { buffer, bytesRead } = await file.read(Buffer.alloc(stats.size));
    const text = decodeText(buffer.subarray(0, bytesRead));
    if (text === undefined) throw new Unknown("unreadable");
    return text;
  } finally {
    await file.close();
  }
}

/** A file's other names cannot be listed, and one of them may be a credential's. */
export function refuseHardLink({ nlink }: Stats): void {
  if (nlink > 1) throw new Unknown("not_allowed");
}

export function nullIfMissing(fault: NodeJS.ErrnoException): null {
  if (fault.code === "ENOENT" || fault.code === "ENOTDIR") return null;
  throw fault;
}
