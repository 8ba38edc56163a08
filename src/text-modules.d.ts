/** The files under dist/ that scripts/text-modules.ts writes. */
declare module "*.txt" {
  const source: string;
  export default source;
}

/** The text model's weights. */
declare module "*.bin" {
  const bytes: ArrayBuffer;
  export default bytes;
}
