import type { Subscriber } from "../db/services.ts";
import type { Route } from "./route.ts";

/** Everything that one part of the product adds to the Worker. */
export interface Feature extends Subscriber {
  /** Its heading in the API reference. */
  readonly name: string;
  readonly routes: readonly Route[];
  /** Routes for browsers, which the API reference and the SDK leave out. */
  readonly pages?: readonly Route[];
}
