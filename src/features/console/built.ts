/** What `scripts/console.ts` hands to the Worker. */
export interface BuiltConsole {
  readonly page: string;
  /** By name, which holds a hash of the contents. Binary ones are in base64. */
  readonly files: Readonly<Record<string, string>>;
}

export const FILES_PATH = "/console/files";

export function isBinary(name: string): boolean {
  return name.endsWith(".woff2");
}
