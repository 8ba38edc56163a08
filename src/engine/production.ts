import * as z from "zod";
import { MAX_NAME_LENGTH } from "./actions/targets/address.ts";
import { type Effect, hasTrait } from "./effect.ts";

const MAX_NAMES = 100;

const productionName = z
  .string()
  .trim()
  .max(MAX_NAME_LENGTH)
  .regex(/^\P{C}+$/u, "must be a host's or a context's name, with * for any text")
  .refine((name) => !name.includes("://"), "must be a host without its scheme, such as db.example.com")
  .refine((name) => !/^[\w.*-]+\.[\w*-]+:\d+$|^localhost:\d+$/.test(name), "must be a host without its port");

export const productionNamesSchema: z.ZodType<string[], string[]> = z
  .array(productionName)
  .max(MAX_NAMES)
  .describe(
    "The hosts, Kubernetes contexts, cloud profiles and workspaces that are production, in any letter case and with `*` for any text. It replaces the list.",
  );

/** Whether the effect leaves its target different. */
export function altersTarget({ kind, asset }: Effect): boolean {
  if (kind === "execute") return asset === "database";
  return kind === "write" || kind === "delete" || kind === "disable" || kind === "grant";
}

export function asProduction(effect: Effect): Effect {
  const traits = effect.traits.filter((trait) => trait !== "throwaway" && trait !== "known_production");
  return { ...effect, reach: "production", traits: [...traits, "known_production"] };
}

/** The effects, of which those on a host or in a context that the account has named reach production. */
export function withProduction(effects: readonly Effect[], names: readonly string[]): readonly Effect[] {
  if (names.length === 0) return effects;
  const patterns = names.map((name) => name.toLowerCase().split("*"));
  const places = new Set(effects.flatMap(placesOf));
  const named = new Set(
    [...places].filter((place) => patterns.some((parts) => fits(place.toLowerCase(), parts))),
  );
  return effects.map((effect) => {
    const place = placesOf(effect).find((each) => named.has(each));
    if (place === undefined) return effect;
    const seen = [effect.seen, `The account counts ${place} as production.`].filter(Boolean).join(" ");
    return { ...asProduction(effect), seen };
  });
}

/** Another machine's files keep their reach, by which the rules tell a system's file from a project's. */
function placesOf(effect: Effect): string[] {
  const isHosted =
    effect.reach === "remote" || effect.reach === "production" || hasTrait(effect, "throwaway");
  return isHosted
    ? [effect.host?.replace(/\.$/, ""), effect.context].filter((place) => place !== undefined)
    : [];
}

/** `parts` are what lies between a pattern's stars. A regular expression could take exponential time. */
function fits(text: string, parts: readonly string[]): boolean {
  const [first = "", last = ""] = [parts[0], parts.at(-1)];
  if (parts.length === 1) return text === first;
  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position <= text.length - last.length;
}
