import { createReadStream, createWriteStream } from "node:fs";
import { realpath, rename, rm, stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { decodeText } from "../platform/decode.ts";
import { UnreadableFile } from "../proof/files/json-values.ts";
import { CommandFailure } from "./failure.ts";

/** In place of a file's name: standard input, or standard output. */
export const STANDARD_STREAM = "-";

type Contents = AsyncIterable<Uint8Array | string> | Iterable<string>;

const FILE_ERRORS: Record<string, string> = {
  EISDIR: "It is a folder. Give a file.",
  EACCES: "You lack the permission.",
  ENOSPC: "The disk is full.",
};

export async function reading<Value>(
  file: string,
  read: (bytes: Readable) => Promise<Value>,
): Promise<Value> {
  try {
    return await read(file === STANDARD_STREAM ? process.stdin : createReadStream(file));
  } catch (fault) {
    const { code = "", message, syscall } = fault as NodeJS.ErrnoException;
    if (!(fault instanceof UnreadableFile) && syscall === undefined) throw fault;
    throw unusable(file, code === "ENOENT" ? "There is no such file." : (FILE_ERRORS[code] ?? message));
  }
}

export function unusable(file: string, why: string): CommandFailure {
  return new CommandFailure(`Cannot use ${file === STANDARD_STREAM ? "standard input" : file}. ${why}`);
}

/** UTF-8, or UTF-16 with a byte-order mark. */
export async function readText(file: string): Promise<string> {
  const text = decodeText(await reading(file, buffer));
  if (text === undefined) throw unusable(file, "It is not UTF-8 or UTF-16 text.");
  return text;
}

export async function writeOut(file: string, contents: Contents): Promise<void> {
  if (file === STANDARD_STREAM) return pipeline(contents, process.stdout, { end: false });
  try {
    await replaceFile(file, contents);
  } catch (fault) {
    const { code = "", message, syscall } = fault as NodeJS.ErrnoException;
    if (syscall === undefined) throw fault;
    const why = code === "ENOENT" ? "Its folder does not exist." : (FILE_ERRORS[code] ?? message);
    throw new CommandFailure(`Cannot write ${file}. ${why}`);
  }
}

/** A failure leaves the file as it was. A link is followed, and a device or a pipe is written to. */
async function replaceFile(file: string, contents: Contents): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (existing && !existing.isFile()) return pipeline(contents, createWriteStream(file));

  const target = existing ? await realpath(file) : file;
  const draft = `${target}.${process.pid}.part`;
  try {
    await pipeline(contents, createWriteStream(draft, { mode: existing?.mode }));
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
