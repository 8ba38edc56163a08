/** These bound the work of matching. */
const MAX_GLOB_LENGTH = 24;
const MAX_WILDCARDS = 3;

/** Whether `glob` has a wildcard, and matches the name. */
export function fitsGlob(name: string, glob: string): boolean {
  if (glob.length > MAX_GLOB_LENGTH || !/[*?[]/.test(glob)) return false;
  if (glob.split("*").length > MAX_WILDCARDS + 1) return false;
  const source = glob
    .replace(/\[[^\]]*\]/g, "?")
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replaceAll("*", ".*");
  return new RegExp(`^${source}$`).test(name);
}
