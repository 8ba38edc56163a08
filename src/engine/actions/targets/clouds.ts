import type { Call } from "../programs/call.ts";
import { CHANGES_HOSTED } from "../programs/outcomes.ts";
import { namePointer, type Pointer, stageOf, urlPointer } from "./address.ts";
import { leadingOperands, operandAfter, optionValue } from "./arguments.ts";
import { databaseTarget } from "./clients.ts";
import { type Environment, type Found, orElse } from "./environment.ts";
import { noteNewCredentials } from "./kubernetes.ts";
import { select, selected } from "./switches.ts";
import { isThisMachine, type Target, type Tool, type Tools, UNKNOWN_TARGET } from "./target.ts";

/** How a tool chooses its context, the strongest way first. */
interface Choice {
  readonly options?: string;
  readonly variables?: readonly string[];
  /** The key under which the command line's own switches are noted. */
  readonly key: string;
  /** What its files say. */
  stored(): Pointer | null | undefined;
}

function chosen(
  call: Call,
  environment: Environment,
  { options, variables = [], key, stored }: Choice,
): Found[] {
  const given = optionValue(call, options);
  if (given !== undefined) return [namePointer(given)];
  return orElse(environment.firstOf(variables), () =>
    selected(call, key).map((name) => (name === undefined ? (stored() ?? {}) : namePointer(name))),
  );
}

function contextTarget(what: string, { name, host, stage }: Found): Target {
  return name === undefined
    ? UNKNOWN_TARGET
    : { context: name, host, stage, seen: `The ${what} is ${name}.` };
}

function awsProfiles(call: Call, environment: Environment): Target[] {
  const choice = {
    options: "--profile --aws-profile",
    variables: ["AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_VAULT"],
    key: "aws",
    stored: () => namePointer("default"),
  };
  return chosen(call, environment, choice).map((found) => contextTarget("AWS profile", found));
}

const AWS_CHANGE =
  /^(?:create|put|update|modify|attach|detach|(?:dis)?associate|(?:de)?register|restore|import|replace|reset|(?:un)?tag|batch-write|transact-write)-(?!kubeconfig)|^deploy$/;

const AWS: Tool = {
  changeOf: (call) =>
    leadingOperands(call, 2).some((word) => AWS_CHANGE.test(word)) ? CHANGES_HOSTED : undefined,
  targetsOf(call, environment): Target[] {
    const url = optionValue(call, "--endpoint-url");
    const endpoints = url === undefined ? environment.values("AWS_ENDPOINT_URL") : [urlPointer(url)];
    const profiles = awsProfiles(call, environment);
    const isProduction = profiles.some(({ stage }) => stage === "production");
    // LocalStack and MinIO stand in for AWS on this machine.
    return endpoints.flatMap((endpoint) =>
      endpoint?.host && !isProduction ? [databaseTarget(call, endpoint)] : profiles,
    );
  },
  noteSwitch: noteNewCredentials,
};

const GCLOUD: Tool = {
  targetsOf(call, environment): Target[] {
    const configurations = chosen(call, environment, {
      options: "--configuration",
      variables: ["CLOUDSDK_ACTIVE_CONFIG_NAME"],
      key: "gcloud configuration",
      stored: () => undefined,
    });
    const projects = configurations.flatMap(({ name }) =>
      chosen(call, environment, {
        options: "--project --project_id",
        variables: ["CLOUDSDK_CORE_PROJECT"],
        key: "gcloud project",
        stored: () =>
          environment.lookUp("gcloud_project", "~", name) ?? (name ? namePointer(name) : undefined),
      }),
    );
    return projects.map((found) => contextTarget("gcloud project", found));
  },
  noteSwitch(call): void {
    const project = operandAfter(call, /config set (?:core\/)?project$/);
    const configuration = operandAfter(call, /config configurations activate$/);
    if (project !== undefined) select(call, "gcloud project", project);
    if (configuration !== undefined) {
      select(call, "gcloud configuration", configuration);
      call.shell.selections.delete("gcloud project");
    }
    noteNewCredentials(call);
  },
};

const AZURE: Tool = {
  targetsOf(call, environment): Target[] {
    const choice = {
      options: "--subscription",
      key: "az",
      stored: () => environment.lookUp("azure_subscription", "~"),
    };
    return chosen(call, environment, choice).map((found) => contextTarget("Azure subscription", found));
  },
  noteSwitch(call): void {
    if (operandAfter(call, /^account set$/))
      select(call, "az", optionValue(call, "-s --subscription -n --name"));
    noteNewCredentials(call);
  },
};

/** What a plan is applied to depends on the cloud's profile as well as on the workspace. */
function withProfiles(call: Call, environment: Environment, workspaces: Target[]): Target[] {
  const profiles = awsProfiles(call, environment).filter(({ context }) => context && context !== "default");
  const stage = workspaces[0]?.stage;
  const others = profiles.map((profile) =>
    profile.stage === "production" ? profile : { ...profile, stage },
  );
  const isRewritten = [...call.shell.files.keys()].some((path) => path.endsWith("/environment"));
  const isInDoubt = isRewritten || stageOf(environment.shown(".")) === "production";
  return [...workspaces, ...others, ...(isInDoubt ? [UNKNOWN_TARGET] : [])];
}

function terraformFolder(call: Call): string {
  return call.shell.resolve(optionValue(call, "-chdir") ?? ".");
}

const TERRAFORM: Tool = {
  targetsOf(call, environment): Target[] {
    const folder = terraformFolder(call);
    const isMoved = call.shell.variables.assigned("TF_DATA_DIR") !== undefined;
    const found = chosen(call, environment, {
      variables: ["TF_WORKSPACE"],
      key: `terraform ${folder}`,
      stored: () => (isMoved ? undefined : environment.lookUp("terraform_workspace", folder)),
    });
    return withProfiles(
      call,
      environment,
      found.map((each) => contextTarget("Terraform workspace", each)),
    );
  },
  noteSwitch(call): void {
    const workspace = operandAfter(call, /(?:^| )workspace (?:select|new)$/);
    if (workspace !== undefined) select(call, `terraform ${terraformFolder(call)}`, workspace);
  },
};

function pulumiFolder(call: Call): string {
  return call.shell.resolve(optionValue(call, "-C --cwd") ?? ".");
}

const PULUMI: Tool = {
  targetsOf(call, environment): Target[] {
    const found = chosen(call, environment, {
      options: "-s --stack",
      variables: ["PULUMI_STACK"],
      key: `pulumi ${pulumiFolder(call)}`,
      stored: () => environment.lookUp("pulumi_stack", pulumiFolder(call)),
    });
    return withProfiles(
      call,
      environment,
      found.map((each) => contextTarget("Pulumi stack", each)),
    );
  },
  noteSwitch(call): void {
    const stack = operandAfter(call, /(?:^| )stack (?:select|init)$/);
    if (stack !== undefined) select(call, `pulumi ${pulumiFolder(call)}`, stack);
  },
};

const CHANGES_CONTAINERS = /^(?:up|down|rm|stop|kill|restart|prune|deploy|update|scale)$/;

function changesContainers(call: Call): boolean {
  const verb = leadingOperands(call, 2).find(
    (word) => CHANGES_CONTAINERS.test(word) || /^(?:exec|run)$/.test(word),
  );
  return CHANGES_CONTAINERS.test(verb ?? "");
}

const DOCKER: Tool = {
  changeOf: (call) => (changesContainers(call) ? CHANGES_HOSTED : undefined),
  covers: ({ asset }) => asset !== "package",
  targetsOf(call, environment): Target[] {
    const own = call.parse({ valued: "-c --context -H --host", stopsAtOperand: true });
    const [context, url] = [own.value("-c --context"), own.value("-H --host")];
    if (context !== undefined) return [contextTarget("Docker context", namePointer(context))];
    const hosts = url === undefined ? environment.values("DOCKER_HOST") : [urlPointer(url)];
    const choice = {
      variables: ["DOCKER_CONTEXT"],
      key: "docker",
      stored: () => environment.lookUp("docker_context", "~"),
    };
    return hosts.flatMap((found): Target[] => {
      if (!found)
        return chosen(call, environment, choice).map((each) => contextTarget("Docker context", each));
      const { host, stage } = found;
      return host && !isThisMachine(host)
        ? [{ host, stage, seen: `Docker's host is ${host}.` }]
        : [UNKNOWN_TARGET];
    });
  },
  noteSwitch(call): void {
    const context = operandAfter(call, /^context use$/);
    if (context !== undefined) select(call, "docker", context);
  },
};

export const CLOUD_TOOLS: Tools = {
  aws: AWS,
  "cdk sam serverless sls sst": { targetsOf: awsProfiles },
  "gcloud gsutil bq": GCLOUD,
  az: AZURE,
  "terraform tofu terragrunt tf": TERRAFORM,
  pulumi: PULUMI,
  "docker docker-compose": DOCKER,
};
