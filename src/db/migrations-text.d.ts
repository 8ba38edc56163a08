/** A text module, which scripts/migrations.ts writes. */
declare module "*/dist/migrations.txt" {
  const source: string;
  export default source;
}
