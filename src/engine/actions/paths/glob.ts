/** This bounds the work of matching. */
const MAX_GLOB_LENGTH = 64;
/** A set in brackets, or any one character. */
const ATOM = /\[[!^]?[^\]]{1,40}\]|./gs;

export function hasWildcard(text: string): boolean {
  return /[*?[]/.test(text);
}

/** Whether `glob` has a wildcard, and may match the name. A set in brackets is taken for any character. */
export function fitsGlob(name: string, glob: string): boolean {
  if (glob.length > MAX_GLOB_LENGTH || !hasWildcard(glob)) return false;
  return fitsPattern(name, glob.includes("[") ? glob.replace(/\[[^\]]*\]/g, "?") : glob);
}

/** Whether the text matches as it would in a shell's `case`. */
export function fitsPattern(text: string, pattern: string): boolean {
  return fitsSequence(text, pattern.includes("[") ? (pattern.match(ATOM) ?? []) : pattern, "*", fitsAtom);
}

/** Whether a path matches name by name, with `**` for any number of names. */
export function fitsPath(path: string, glob: string): boolean {
  const fitsName = (name: string, pattern: string): boolean => name === pattern || fitsPattern(name, pattern);
  return fitsSequence(path.split("/"), glob.split("/"), "**", fitsName);
}

function fitsAtom(character: string, atom: string): boolean {
  if (atom.length === 1) return atom === "?" || atom === character;
  const members = atom.slice(1, -1).replace(/^[!^]/, "");
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gs)];
  const isMember = ranges.some(([, first = "", last = first]) => first <= character && character <= last);
  return isMember !== /^\[[!^]/.test(atom);
}

function fitsSequence(
  items: ArrayLike<string>,
  patterns: ArrayLike<string>,
  star: string,
  fitsOne: (item: string, pattern: string) => boolean,
): boolean {
  let next = 0;
  let lastStar = -1;
  let starEnd = 0;
  for (let at = 0; at < items.length; ) {
    const pattern = patterns[next];
    if (pattern === star) {
      lastStar = next++;
      starEnd = at;
    } else if (pattern !== undefined && fitsOne(items[at] ?? "", pattern)) {
      next++;
      at++;
    } else if (lastStar < 0) {
      return false;
    } else {
      // The last star takes one more item.
      next = lastStar + 1;
      at = ++starEnd;
    }
  }
  while (patterns[next] === star) next++;
  return next === patterns.length;
}
