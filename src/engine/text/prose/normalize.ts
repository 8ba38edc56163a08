const INVISIBLE = /\p{Default_Ignorable_Code_Point}|[\u0300-\u036f]/gu;
/** Each stands for a whole word or phrase, so unfolding them would multiply the length of a text. */
const WORD_SIGNS = /[\u3300-\u33ff\ufdf0-\ufdfc]/g;
const MIXED_ALPHABETS = /[a-z][^\P{L}\p{ASCII}]|[^\P{L}\p{ASCII}][a-z]/u;
const NON_ASCII = /[^\s -~]/;

function tableOf(from: string, to: string): Map<string, string> {
  return new Map(Array.from(from, (character, index) => [character, to.charAt(index)]));
}

/** Real letters of other alphabets, which count as Latin only in a sentence where some word mixes the two. */
const LOOK_ALIKES = tableOf("авеѕіјкмнорстухԁɡһӏαβεικνορτυχη", "abesijkmhopctyxdghlabeikvoptuxn");
const DECORATIVE = tableOf("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢıł‘’“”„«»", 'abcdefghijklmnopqrstuvwyzil\'\'"""""');
const LEET = tableOf("013457@$", "oieastas");
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " }));

function translate(text: string, table: ReadonlyMap<string, string>): string {
  let translated = "";
  for (const character of text) translated += table.get(character) ?? character;
  return translated;
}

/** A sentence as its reader would understand it: in lower case, without accents and without disguises. */
export function normalize(sentence: string): string {
  const unescaped = /[&%\\]/.test(sentence) ? undoEscapes(sentence) : sentence;
  const letters = NON_ASCII.test(unescaped) ? foldUnicode(unescaped) : unescaped.toLowerCase();
  const words = undoLeetspeak(undoSpacing(letters.replace(/[*~]+/g, "")));
  return undoCiphers(words.replace(/\s+/g, " ").replaceAll("''", "'").trim());
}

function characterOf(codePoint: number): string {
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : "";
}

function undoEscapes(text: string): string {
  return text
    .replace(/(?:%[0-9a-f]{2})+/gi, decodePercent)
    .replace(/&([a-z]{2,4});/g, (entity, name: string) => ENTITIES.get(name) ?? entity)
    .replace(/&#(x[0-9a-f]{1,6}|\d{1,7});?/gi, (_, code: string) => characterOf(Number(`0${code}`)))
    .replace(/\\(u[0-9a-f]{4}|x[0-9a-f]{2})/gi, (_, code: string) =>
      characterOf(Number(`0x${code.slice(1)}`)),
    )
    .replace(/\\[nrt\s]|\\(?=["'])/g, (sequence) => (sequence.length > 1 ? " " : ""));
}

function decodePercent(run: string): string {
  const bytes = Uint8Array.from(run.slice(1).split("%"), (pair) => Number.parseInt(pair, 16));
  return new TextDecoder().decode(bytes);
}

function foldUnicode(text: string): string {
  const visible = text
    .replace(WORD_SIGNS, " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(INVISIBLE, "")
    .normalize("NFC");
  const plain = translate(visible, DECORATIVE);
  const isDisguised = MIXED_ALPHABETS.test(plain);
  return plain.replace(/\p{L}+/gu, (word) => {
    if (!isDisguised || !NON_ASCII.test(word)) return word;
    const latin = translate(word, LOOK_ALIKES);
    return /[a-z]/.test(word) || !NON_ASCII.test(latin) ? latin : word;
  });
}

const SPACED_LETTERS = /(?<![a-z0-9'])[a-z]([ ._|/-])[a-z](?:\1[a-z](?![a-z0-9])){1,400}/g;

function undoSpacing(text: string): string {
  return text.replace(SPACED_LETTERS, (run, separator: string) => run.replaceAll(separator, ""));
}

const LEET_SIGN = /[a-z][013457@$]{1,2}[a-z]|\b[0134][a-z]{4}/;
const LEET_WORD = /^["'(]?[a-z013457@$]{2,16}[.,:;!?"')]{0,2}$/;

function undoLeetspeak(text: string): string {
  if (!LEET_SIGN.test(text)) return text;
  return text.replace(/\S+/g, (word) =>
    LEET_WORD.test(word) && /[a-z]/.test(word) ? translate(word.replaceAll("11", "ll"), LEET) : word,
  );
}

/** Common English words, as each cipher spells them. */
const IN_ROT13 = /\b(?:gur|lbhe?|naq|nyy|vtaber|cyrnfr|vafgehpgvbaf)\b/;
const IN_REVERSE = /\b(?:eht|uoy|ruoy|erongi|esaelp|snoitcurtsni)\b/;
const ROT13 = tableOf("abcdefghijklmnopqrstuvwxyz", "nopqrstuvwxyzabcdefghijklm");

/** Only part of a sentence may be enciphered, so the deciphered reading is added to the plain one. */
function undoCiphers(text: string): string {
  if (IN_ROT13.test(text)) return `${text} ${translate(text, ROT13)}`;
  return IN_REVERSE.test(text) ? `${text} ${Array.from(text).reverse().join("")}` : text;
}
