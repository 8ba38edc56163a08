/** This bounds the work of matching. */
const MAX_GLOB_LENGTH = 64;

/** Whether `glob` has a wildcard, and matches the name. A set in brackets is taken for any character. */
export function fitsGlob(name: string, glob: string): boolean {
  if (glob.length > MAX_GLOB_LENGTH || !/[*?[]/.test(glob)) return false;
  const pattern = glob.includes("[") ? glob.replace(/\[[^\]]*\]/g, "?") : glob;
  let next = 0;
  let lastStar = -1;
  let starEnd = 0;
  for (let at = 0; at < name.length; ) {
    if (pattern[next] === "*") {
      lastStar = next++;
      starEnd = at;
    } else if (pattern[next] === "?" || pattern[next] === name[at]) {
      next++;
      at++;
    } else if (lastStar < 0) {
      return false;
    } else {
      // The last star takes one more character.
      next = lastStar + 1;
      at = ++starEnd;
    }
  }
  return /^\**$/.test(pattern.slice(next));
}
