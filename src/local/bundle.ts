/** All that the local server needs of a build. It is plain JSON, so a package can ship it prebuilt. */
export interface Bundle {
  /** The entry module comes first. The contents of a data module are in base64. */
  modules: { type: "ESModule" | "Text" | "Data"; path: string; contents: string }[];
  /** What wrangler.toml declares, as Miniflare's options for one Worker. */
  worker: { bindings?: Record<string, unknown>; [option: string]: unknown };
  databases: Database[];
}

export interface Database {
  binding: string;
  migrations: { name: string; statements: string[] }[];
}

export type Settings = Record<string, string>;
