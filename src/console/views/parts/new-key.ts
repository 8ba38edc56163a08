import type { Output } from "../../../client/index.ts";
import { showSecret } from "../../ui/secret-dialog.tsx";

export function showNewKey({ key, apiKey }: Output<"createKey">): void {
  showSecret({ title: `The secret of “${key.name}”`, secret: apiKey, name: "key" });
}
