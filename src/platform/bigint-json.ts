declare global {
  interface JSON {
    rawJSON(text: string): object;
  }
}

/**
 * Has `JSON.stringify` write a `bigint` as its digits instead of throwing. An action may hold one, and it
 * passes through libraries that call `JSON.stringify` themselves.
 */
export function writeBigIntsAsJson(): void {
  Object.defineProperty(BigInt.prototype, "toJSON", {
    configurable: true,
    value(this: bigint): object {
      return JSON.rawJSON(String(this));
    },
  });
}
