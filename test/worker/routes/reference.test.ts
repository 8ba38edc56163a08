import { expect, test } from "vitest";
import { REQUEST_FIELDS } from "../../../src/features/reference/examples/requests.ts";
import { ROUTES } from "../../support/client.ts";
import { anonymous, newAccount } from "../../support/service.ts";

test("the OpenAPI document has every API route, and its references resolve", async () => {
  const { text } = await anonymous.get("/openapi.json");
  const document = JSON.parse(text);
  for (const { name, method, path } of ROUTES.filter((route) => route.path.startsWith("/api/"))) {
    expect(document.paths[path][method.toLowerCase()].operationId).toBe(name);
  }

  const references = new Set([...text.matchAll(/"\$ref":"#\/([^"]*)"/g)].map(([, pointer]) => pointer));
  expect(references.size).toBeGreaterThan(0);
  for (const pointer of references) expect(document).toHaveProperty(pointer.split("/"));
});

test("the reference loads its script from the service itself", async () => {
  const { text } = await anonymous.get("/docs");
  const sources = [...text.matchAll(/ src="([^"]*)"/g)].map(([, source]) => source);
  expect(sources).not.toEqual([]);
  for (const source of sources) {
    expect(source).toMatch(/^\/[^/]/);
    expect((await anonymous.fetch("GET", source)).status).toBe(200);
  }
});

test("the statuses of a foreign protocol are documented", async () => {
  const { paths } = (await anonymous.get("/openapi.json")).body;
  const owner = await newAccount();
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
  const harmless = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } };
  for (const [status, path, body] of [
    [202, "/mcp", notification],
    [204, "/api/hooks/codex", harmless],
  ]) {
    expect((await owner.fetch("POST", path, body, headers)).status).toBe(status);
    expect(paths[path].post.responses).toHaveProperty(String(status));
  }
});

const exampleIn = ({ content }) => content["application/json"].examples.Example.value;

test("every body and answer has an example, and each body's is one that its route takes", async () => {
  const { paths } = (await anonymous.get("/openapi.json")).body;
  const refused = [];
  for (const { name, method, path, body, ownBody } of ROUTES) {
    const { requestBody, responses } = paths[path][method.toLowerCase()];
    const contents = [requestBody, ...Object.values(responses)].flatMap(
      (part) => part?.content?.["application/json"] ?? [],
    );
    for (const content of contents) expect(content, name).toHaveProperty("examples.Example.value");
    const { error } = (body ?? ownBody)?.safeParse(exampleIn(requestBody)) ?? {};
    if (error) refused.push([name, error.issues.map((issue) => `${issue.path}: ${issue.message}`)]);
  }
  expect(refused).toEqual([]);
  expect(ROUTES.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(REQUEST_FIELDS)));
  const { 200: found, 404: missing } = paths["/api/policies/{id}"].get.responses;
  expect(exampleIn(found).policy.id).toMatch(/^pol_[0-9a-f]{32}$/);
  expect(exampleIn(missing).error).toBe("NOT_FOUND");
});
