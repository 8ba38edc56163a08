import { isObject, type Operation } from "./document.ts";

/** Few, so that several calls meet on one thing, and a deleted one is soon forgotten. */
const KEPT = 4;

const GENERATED_ID = /^[a-z]+_[0-9a-f]{16,}$/;

/** Fields that take an id which answers give under another name. */
const GIVEN_AS: Readonly<Record<string, string>> = {
  base: "scanId",
  head: "scanId",
  baseScanId: "scanId",
  decisionIds: "decisionId",
};

/** The ids, cursors and receipts that one account's answers have shown, for later requests to use. */
export class Memory {
  /** Every id that the service generated and showed to this account. */
  readonly ids = new Set<string>();
  readonly #byName = new Map<string, unknown[]>();
  readonly #idsByPath = new Map<string, unknown[]>();

  learn({ operationId, path }: Pick<Operation, "operationId" | "path">, answer: unknown): void {
    if (!isObject(answer)) return;
    if (answer.nextCursor) keep(this.#byName, `${operationId}.cursor`, answer.nextCursor);
    for (const [holder, held] of [["", answer] as const, ...Object.entries(answer)]) {
      const things = [held].flat().slice(0, KEPT).filter(isObject);
      for (const thing of things) this.#learnFrom(path, holder.replace(/s$/, ""), thing);
    }
  }

  /** What this field of this operation could hold, oldest first. */
  recall({ operationId, path }: Operation, name: string): readonly unknown[] {
    if (name === "cursor") return this.#byName.get(`${operationId}.cursor`) ?? [];
    if (name !== "id") return this.#byName.get(GIVEN_AS[name] ?? name) ?? [];
    // The ids for /things/{id} come from the routes that begin with /things.
    const [collection = path] = path.split("/{");
    return [...this.#idsByPath].flatMap(([source, ids]) => (source.startsWith(collection) ? ids : []));
  }

  #learnFrom(path: string, holder: string, thing: Record<string, unknown>): void {
    if (typeof thing.id === "string") {
      if (GENERATED_ID.test(thing.id)) this.ids.add(thing.id);
      keep(this.#byName, `${holder}Id`, thing.id);
      if (!path.includes("{")) keep(this.#idsByPath, path, thing.id);
    }
    for (const [name, value] of Object.entries(thing)) {
      if (value && /Id$|^token$|^receipt$/.test(name)) keep(this.#byName, name, value);
    }
  }
}

function keep(store: Map<string, unknown[]>, key: string, value: unknown): void {
  const others = (store.get(key) ?? []).filter((kept) => kept !== value);
  store.set(key, [...others, value].slice(-KEPT));
}
