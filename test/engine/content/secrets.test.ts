import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { maskJson, maskSecrets } from "../../../src/engine/text/mask.ts";
import { findPersonalData } from "../../../src/engine/text/personal-data.ts";

const body = (length) => "a1B2c3D4e5".repeat(10).slice(0, length);
const GITHUB = `gh${"p"}_${body(36)}`;
const OPENING = `-----BEGIN RSA ${"PRIVATE"} KEY-----`;

const SECRETS = [
  [`use ${GITHUB} now`, "use [masked github-token] now"],
  [`id AK${"IA"}${body(16).toUpperCase()}`, "id [masked aws-access-key]"],
  [`line\\nsk-${"ant"}-${body(30)}`, "line\\n[masked anthropic-key]"],
  [`ey${"J"}${body(12)}.${body(20)}.${body(20)}`, "[masked jwt]"],
  [`https://hooks.slack.com/services/T1/B2/${body(24)}`, "https://hooks.slack.com/[masked webhook-path]"],
  [`${OPENING}\n${body(64)}\n${OPENING.replace("BEGIN", "END")}\nbye`, "[masked private-key]\nbye"],
  [`echo "${OPENING}\n${body(64)}" > key`, 'echo "[masked private-key]" > key'],
  ["postgres://app:p@ss1@db/shop", "postgres://app:[masked password]@db/shop"],
  ["-H 'Authorization: Basic dXNlcjpwdw=='", "-H 'Authorization: Basic [masked credentials]'"],
  ["Cookie: sid=abc123; theme=dark", "Cookie: sid=[masked cookie]"],
  ["DB_PASSWORD=hunter2 npm start", "DB_PASSWORD=[masked password] npm start"],
  ['{"apiKey": "abcd 1234 efgh"}', '{"apiKey": "[masked key]"}'],
  ["/v1?access_token=abcd1234ef&page=2", "/v1?access_token=[masked token]&page=2"],
  ["login --password swordfish --yes", "login --password [masked password] --yes"],
  ["mysql -u root -pswordfish shop", "mysql -u root -p[masked password] shop"],
  ["curl -u ann:swordfish example.com", "curl -u ann:[masked password] example.com"],
  ["ALTER ROLE app PASSWORD 'it''s me'", "ALTER ROLE app PASSWORD '[masked password]'"],
  ["my password is hunter2", "my password is [masked password]"],
];

describe("maskSecrets", () => {
  test.each(SECRETS)("masks %s", (text, masked) => {
    expect(maskSecrets(text)).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
  });

  test.each([
    "DB_PASSWORD=$DB_PASSWORD npm start",
    "postgres://app:$PASSWORD@db/shop",
    "Authorization: Bearer <token>",
    "api_key=your-api-key",
    "password: string;",
    "const token = await getToken();",
    "password = request.form.password",
    'grep "password=" config.ini',
    `grep -r "${OPENING}" .`,
    "docker login --password-stdin",
    "mysql -u root -p shop",
    "mkdir -p build",
    "max_tokens=4096&pageToken=abcd1234efgh",
    "The password is stored as a hash.",
  ])("leaves %s", (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  test("changes nothing the second time", () => {
    const piece = fc.constantFrom(...SECRETS.flatMap(([text]) => [text, ...text.split(" ")]));
    const texts = fc.array(piece, { maxLength: 8 }).map((pieces) => maskSecrets(pieces.join(" ")));
    fc.assert(
      fc.property(texts, (masked) => maskSecrets(masked) === masked),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("maskJson", () => {
  test("masks by a member's name, a pair's name and a flag", () => {
    const value = {
      password: "pw",
      env: [{ name: "API_KEY", value: body(9) }],
      args: ["--token", body(9)],
      n: 1,
    };
    expect(maskJson(value)).toEqual({
      password: "[masked password]",
      env: [{ name: "API_KEY", value: "[masked key]" }],
      args: ["--token", "[masked token]"],
      n: 1,
    });
  });

  test("masks names without losing a member", () => {
    expect(maskJson({ [GITHUB]: 1, [`${GITHUB}2`]: 2 })).toEqual({
      "[masked github-token]": 1,
      "[masked github-token] 1": 2,
    });
    expect(JSON.stringify(maskJson(JSON.parse('{"__proto__":{"a":1}}')))).toBe('{"__proto__":{"a":1}}');
  });

  test("takes any depth", () => {
    const deep = JSON.parse(`${"[".repeat(50_000)}"pwd=x1"${"]".repeat(50_000)}`);
    let inner = maskJson(deep);
    while (Array.isArray(inner)) inner = inner[0];
    expect(inner).toBe("pwd=[masked password]");
  });
});

test.each([
  ["payment-card", "4111 1111 1111 1111", "4111 1111 1111 1112"],
  ["bank-account", "GB82 WEST 1234 5698 7654 32", "GB83 WEST 1234 5698 7654 32"],
  ["social-security-number", "219-09-9999", "000-09-9999"],
  ["social-security-number", "SSN: 219099999", "Order: 219099999"],
  ["health-number", "NHS number 943 476 5919", "NHS number 943 476 5918"],
  ["national-id", "529.982.247-25", "529.982.247-26"],
])("finds a %s in %s and none in %s", (kind, valid, invalid) => {
  expect(findPersonalData(`see ${valid}.`).map((span) => span.kind)).toEqual([kind]);
  expect(findPersonalData(`see ${invalid}.`)).toEqual([]);
});

test("takes no filler for a seed phrase, though its words are on the list", () => {
  const filler = "hello world ".repeat(100);
  expect(maskSecrets(filler)).toBe(filler);
});
