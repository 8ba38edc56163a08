import * as z from "zod";
import { MAX_NAME_LENGTH, MAX_VARIABLES, type Pointer, STAGES } from "../actions/targets/address.ts";
import { factKind } from "./kind.ts";

export type DatabaseTool =
  | "alembic"
  | "django"
  | "drizzle"
  | "flyway"
  | "knex"
  | "liquibase"
  | "prisma"
  | "rails"
  | "sequelize"
  | "supabase"
  | "typeorm";

const name = z.string().max(MAX_NAME_LENGTH);
const host = name.optional().describe("In lower case, without user, password or port.");
const stage = z
  .enum(STAGES)
  .optional()
  .describe("What its names say that it is for, the database's name among them.");

const variable = z.object({
  variable: name,
  host,
  name: name.optional().describe("The profile, context, workspace or mode that it names."),
  stage,
  via: name.optional().describe("The variable from which it takes its address."),
  exported: z.boolean().optional().describe("Whether its line begins with `export`."),
});
export type Variable = z.output<typeof variable>;

const variables = z
  .array(variable)
  .max(MAX_VARIABLES)
  .describe(
    "Only the variables that say where a command points, and never their values. One with only its name is set, but unclear.",
  );

const context = z.object({ name, host, stage }).nullable().describe("Null if none is chosen.");

function describePointer({ name, host, stage }: Pointer): string {
  return [name, host].filter(Boolean).join(" at ") || (stage ?? "unclear");
}

function describeVariables(found: Variable[] | null): string {
  if (found === null) return "no such file";
  const pointers = found.map((each) => `${each.variable}: ${describePointer(each)}`);
  return pointers.join(", ") || "nothing that names a target";
}

const CONTEXT = factKind({
  value: context,
  binds: true,
  describe: (found) => (found ? describePointer(found) : "none"),
});

/** Where the project's settings point. Those of the user are asked for at the home folder. */
export const TARGET_FACTS = {
  environment: factKind({ value: variables, binds: true, describe: describeVariables }),
  env_file: factKind({ value: variables.nullable(), binds: true, describe: describeVariables }),
  /** At a folder or a file. Its name is the tool and the mode, as in `rails:test`. */
  database_config: factKind({
    value: z
      .object({
        files: z
          .array(name)
          .max(10)
          .describe("The files that were read, from the folder or as they were named."),
        envFiles: z.array(name).max(10).describe("The files of variables that they load."),
        connections: z
          .array(z.object({ variable: name.optional(), host, stage }))
          .max(20)
          .describe("With a variable, the host is the one that is used if that is not set."),
      })
      .nullable()
      .describe("Null if the tool has no configuration there."),
    binds: true,
    describe: (config) =>
      config?.connections.map((each) => each.variable ?? describePointer(each)).join(", ") || "no connection",
  }),
  /** At a kubeconfig file. Without a name, it is the current context. */
  kube_context: CONTEXT,
  /** Its name is a configuration's, or absent for the active one. */
  gcloud_project: CONTEXT,
  azure_subscription: CONTEXT,
  terraform_workspace: CONTEXT,
  pulumi_stack: CONTEXT,
  docker_context: CONTEXT,
};
