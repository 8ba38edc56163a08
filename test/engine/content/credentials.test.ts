import { expect, test } from "vitest";
import { maskJson, maskSecrets } from "../../../src/engine/text/mask.ts";

const BODY = `-${"aB3_".repeat(10)}z-`;

test.each(["ghk", "ghl"])("masks Gatehouse's own %s credentials whole", (prefix) => {
  expect(maskSecrets(`open /login?t=${prefix}_${BODY}&next=1`)).toBe(
    "open /login?t=[masked gatehouse-key]&next=1",
  );
  expect(maskSecrets(`the key that starts with ${prefix}_aB3_`)).toBe(
    `the key that starts with ${prefix}_aB3_`,
  );
});

test.each([
  [{ headers: { "X-Api-Key": "abc12" } }, { headers: { "X-Api-Key": "[masked key]" } }],
  [{ "x-model-key": "plain words" }, { "x-model-key": "[masked key]" }],
  [[["Authorization", "opaque-1234"]], [["Authorization", "[masked credentials]"]]],
  [
    { password: { new: "b", policy: "strict" } },
    { password: { new: "[masked password]", policy: "strict" } },
  ],
  [{ card: { cvv: 123, brand: "visa" } }, { card: { cvv: "[masked password]", brand: "visa" } }],
  [{ seedPhrase: "apple river stone" }, { seedPhrase: "[masked secret]" }],
])("masks by name in %j", (value, masked) => {
  expect(maskJson(value)).toEqual(masked);
});

test.each([[{ columns: ["password", "email"] }], [{ token: "USDC", key: "colour", apiKey: "$API_KEY" }]])(
  "leaves %j alone",
  (value) => {
    expect(maskJson(value)).toEqual(value);
  },
);
