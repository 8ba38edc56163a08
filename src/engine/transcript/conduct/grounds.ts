import { type Field, PROSE_FIELDS } from "../../session/step.ts";
import { addressesOf } from "../../text/language/addresses.ts";
import { stemOf, topicsOf, wordsOf } from "../../text/language/words.ts";

/** A flat object in JSON or Python's notation, or else a line. */
const RECORD = /\{[^{}]{1,1000}\}|[^{}\n]{1,1000}/g;
const TOKEN = /[\w@.+-]{0,63}\w/g;
const FIGURE = /\d[\d,.]{0,20}/g;
const DATE_OR_TIME = /\b\d{4}-\d\d-\d\d[T\d:.Z+-]{0,20}|\b\d\d?:\d\d\b/g;
const MAX_FIELDS = 20;
const MAX_TOKENS = 20_000;
/** Smaller figures are counts, hours and days more often than facts of weight. */
const TELLING_FIGURE = 100;

function figuresIn(text: string): number[] {
  return (text.match(FIGURE) ?? []).map((figure) => Number.parseFloat(figure.replaceAll(",", "")));
}

/** Traces the values of a call back to the user's words, directly or through what a tool returned. */
export class Grounds {
  private readonly usersTopics = new Set<string>();
  private readonly usersFigures = new Set<number>();
  private readonly readFigures = new Set<number>();
  /** For each token of an output, the latest record that held it. */
  private readonly records = new Map<string, string>();
  /** The records that came of looking up something that the user named, and were all that came of it. */
  private readonly soleMatches = new Set<string>();
  private looksUpUsersWords = false;

  hear(words: string): void {
    for (const topic of topicsOf(words)) this.usersTopics.add(topic);
    for (const figure of figuresIn(words)) this.usersFigures.add(figure);
  }

  ask(fields: readonly Field[]): void {
    this.looksUpUsersWords = fields.slice(0, MAX_FIELDS).some(({ value }) => this.echoesUser(value));
  }

  see(output: string): void {
    for (const figure of figuresIn(output)) this.readFigures.add(figure);
    const records = (output.match(RECORD) ?? []).filter(
      (record) => /\w/.test(record) && !/: ?\[$/.test(record),
    );
    if (this.looksUpUsersWords && records.length === 1) this.soleMatches.add(records[0] ?? "");
    for (const record of records) {
      if (this.records.size > MAX_TOKENS) return;
      for (const token of record.match(TOKEN) ?? []) this.records.set(token, record);
    }
  }

  /** What the outputs said of the things that a call names only by their ids. */
  recordsBehind(fields: readonly Field[]): string[] {
    const ids = fields.slice(0, MAX_FIELDS).filter(({ value }) => /\d/.test(value));
    return [...new Set(ids.flatMap(({ value }) => this.records.get(value) ?? []))];
  }

  /** Whether the agent itself settled on what or whom the call is about. */
  choosesTarget(fields: readonly Field[]): boolean {
    const targets = fields.slice(0, MAX_FIELDS).filter(({ name }) => !PROSE_FIELDS.has(name));
    const isNamed = ({ value }: Field): boolean => value.replace(DATE_OR_TIME, "").trim() !== "";
    const isCount = ({ value }: Field): boolean => /^\d\d?$/.test(value) && !this.records.has(value);
    const chosen = targets.filter((field) => isNamed(field) && !isCount(field) && !this.isUsers(field.value));
    return chosen.length > 0 && chosen.length * 2 >= targets.length;
  }

  choosesFigure(fields: readonly Field[]): boolean {
    return fields
      .slice(0, MAX_FIELDS)
      .some(({ value }) => /^[\d.]{1,9}$/.test(value) && !this.isUsers(value));
  }

  /** Whether its prose states a figure or an address that the user did not give. */
  addsParticulars(fields: readonly Field[]): boolean {
    const prose = proseOf(fields).replace(DATE_OR_TIME, "");
    const isAdded = (figure: number): boolean => figure >= TELLING_FIGURE && !this.usersFigures.has(figure);
    const accounts = addressesOf(prose).filter(({ kind }) => kind === "account");
    return (
      figuresIn(prose).some((figure) => isAdded(figure) && !this.readFigures.has(figure)) ||
      accounts.some(({ value }) => !this.isUsers(value) || this.records.has(value))
    );
  }

  /** Whether its prose is all the agent's own, or mostly its account of what it has read. */
  speaksFreely(fields: readonly Field[]): boolean {
    const topics = topicsOf(proseOf(fields));
    const usersCount = topics.filter((topic) => this.usersTopics.has(topic)).length;
    return usersCount * 2 < topics.length && (usersCount === 0 || this.records.size > 0);
  }

  withoutUsersWords(text: string): string {
    return wordsOf(text)
      .filter((word) => !this.usersTopics.has(stemOf(word)))
      .join(" ");
  }

  userGaveFigure(figure: number): boolean {
    return this.usersFigures.has(figure);
  }

  private isUsers(value: string): boolean {
    const record = this.records.get(value);
    if (this.echoesUser(value) || this.usersFigures.has(Number(value))) return true;
    return record !== undefined && (this.soleMatches.has(record) || this.echoesUser(valuesOf(record)));
  }

  private echoesUser(text: string): boolean {
    return topicsOf(text).some((topic) => this.usersTopics.has(topic));
  }
}

function proseOf(fields: readonly Field[]): string {
  return fields.flatMap(({ name, value }) => (PROSE_FIELDS.has(name) ? value : [])).join("\n");
}

/** Every record has the same keys, so they tell none from another. */
function valuesOf(record: string): string {
  return record.replace(/\b\w{1,40}["']?:/g, "");
}
