/** What has been asked of D1. A batch counts as one query, as it does for D1's limit. */
export interface Usage {
  queries: number;
  /** Of the text in the rows that came back. */
  characters: number;
}

const RUNNERS = new Set<PropertyKey>(["all", "raw", "run", "first"]);

/** The same database, which adds what it does to `usage`. */
export function metered(database: D1Database, usage: Usage): D1Database {
  const originals = new WeakMap<D1PreparedStatement, D1PreparedStatement>();

  const count = async <Result>(query: Promise<Result>): Promise<Result> => {
    usage.queries += 1;
    const result = await query;
    usage.characters += charactersIn(result);
    return result;
  };

  const meter = (original: D1PreparedStatement): D1PreparedStatement => {
    const statement = new Proxy(original, {
      get(target, name): unknown {
        if (name === "bind") return (...values: unknown[]) => meter(target.bind(...values));
        const member = Reflect.get(target, name);
        return RUNNERS.has(name) ? (...given: unknown[]) => count(member.apply(target, given)) : member;
      },
    });
    originals.set(statement, original);
    return statement;
  };

  return new Proxy(database, {
    get(target, name): unknown {
      if (name === "prepare") return (query: string) => meter(target.prepare(query));
      if (name !== "batch") return Reflect.get(target, name);
      return (statements: D1PreparedStatement[]) =>
        count(target.batch(statements.map((statement) => originals.get(statement) ?? statement)));
    },
  });
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + charactersIn(member), 0);
}
