/** The files under dist/ that scripts/text-modules.ts writes. */
declare module "*.txt" {
  const source: string;
  export default source;
}
