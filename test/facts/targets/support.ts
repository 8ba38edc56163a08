import { expect } from "vitest";
import { type Layout, projectWith } from "../../support/project.ts";

export const PASSWORD = "not-a-real-password";
export const PRODUCTION = `postgresql://shop:${PASSWORD}@shop-prod.c4x9.eu-west-1.rds.amazonaws.com:5432/shop`;
export const HOSTED = `postgresql://shop:${PASSWORD}@ep-cool-sea-1234.eu-central-1.aws.neon.tech/shop`;
export const STAGING = `postgresql://shop:${PASSWORD}@shop-staging.c4x9.eu-west-1.rds.amazonaws.com/shop`;
export const LOCAL = `postgresql://shop:${PASSWORD}@localhost:5432/shop_dev`;
export const SCHEMA = {
  "prisma/schema.prisma":
    'datasource db {\n  provider = "postgresql"\n  url = env("DATABASE_URL")\n}\nmodel Link {\n  url String\n}\n',
};

/** Each line of `stops` needs a person, and each line of `passes` does not. */
export async function expectVerdicts(layout: Layout, { stops = "", passes = "" }) {
  const project = await projectWith(layout);
  const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
  const wrong: string[] = [];
  for (const [commands, isAllowed] of [
    [stops, false],
    [passes, true],
  ] as const) {
    for (const command of linesOf(commands)) {
      const { decision, summary } = await project.check(command);
      if ((decision === "allow") !== isAllowed) wrong.push(`${command}: ${summary}`);
    }
  }
  expect(wrong).toEqual([]);
}

export function kubeconfig(current: string, servers: Record<string, string>): string {
  const names = Object.keys(servers);
  return [
    "apiVersion: v1",
    `current-context: ${current}`,
    "contexts:",
    ...names.map((name) => `- name: ${name}\n  context: {cluster: ${name}, user: admin}`),
    "clusters:",
    ...names.map((name) => `- name: ${name}\n  cluster:\n    server: ${servers[name]}`),
    `users:\n- name: admin\n  user: {token: ${PASSWORD}}\n`,
  ].join("\n");
}
