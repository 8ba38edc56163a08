import type { TARGET_FACTS } from "../../engine/facts/targets.ts";
import type { Gatherers } from "../look.ts";
import {
  azureSubscriptionOf,
  dockerContextOf,
  gcloudProjectOf,
  kubeContextOf,
  pulumiStackOf,
  terraformWorkspaceOf,
} from "./contexts.ts";
import { databaseConfigOf } from "./database-config.ts";
import { envFileOf, environmentOf } from "./variables.ts";

export const TARGET_GATHERERS: Gatherers<keyof typeof TARGET_FACTS> = {
  environment: environmentOf,
  env_file: envFileOf,
  database_config: databaseConfigOf,
  kube_context: kubeContextOf,
  gcloud_project: gcloudProjectOf,
  azure_subscription: azureSubscriptionOf,
  terraform_workspace: terraformWorkspaceOf,
  pulumi_stack: pulumiStackOf,
  docker_context: dockerContextOf,
};
