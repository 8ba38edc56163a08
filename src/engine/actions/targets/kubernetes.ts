import type { Call } from "../programs/call.ts";
import { CHANGES_HOSTED } from "../programs/outcomes.ts";
import { isKnown, MARK, unmarked } from "../shell/marks.ts";
import { stageOf, urlPointer } from "./address.ts";
import { leadingOperands, operandAfter, optionValue, subcommandOf } from "./arguments.ts";
import type { Environment } from "./environment.ts";
import { select, selected } from "./switches.ts";
import { isThisMachine, type Target, type Tool, type Tools, UNKNOWN_TARGET } from "./target.ts";

const KUBERNETES = "kubernetes";
/** The names that the makers of local clusters give to their contexts. */
const LOCAL_CONTEXT =
  /^(?:kind-.+|k3d-.+|minikube|docker-desktop|docker-for-desktop|rancher-desktop|orbstack|colima(?:-.+)?|microk8s|crc-.+)$/;
/** Their virtual machines and containers have addresses in these ranges. */
const LOCAL_NETWORK = /^(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$|\.orb\.local$/;
const CONTEXT_OPTIONS = "--context --kube-context";
const SERVER_OPTIONS = "-s --server --kube-apiserver";
const VALUED = `${CONTEXT_OPTIONS} ${SERVER_OPTIONS} --kubeconfig --cluster -n --namespace`;
/** What runs in a pod can reach whatever the pod can. */
const ENTERS_POD = /^(?:exec|run|debug|rsh)$/;

/** These act on the kubeconfig itself, or on a registry. */
const OUTSIDE_CLUSTER = /^(?:config|push|registry|repo|plugin|dep|dependency)$/;
/** These name contexts of their own, or also change a repository or backups. */
const ACTS_ELSEWHERE_TOO = /^(?:helmfile|skaffold|flux|velero)$/;
/** A variable that may well hold `--context`. */
const MORE_OPTIONS = /\s"?\$(?:[@*]|\{?\w*(?:ARGS|FLAGS|OPTS|OPTIONS))/;

/** `~` stands for the files that kubectl finds by itself. */
function configFilesOf(call: Call, environment: Environment, named: string | undefined): string[] {
  if (named !== undefined) return [named];
  const assigned = call.shell.variables.assigned("KUBECONFIG");
  if (assigned !== undefined)
    return (assigned || "~/.kube/config")
      .split(/;|:(?![\\])/)
      .filter(Boolean)
      .slice(0, 10);
  const isLoaded = environment
    .values("KUBECONFIG")
    .some((found) => found && !found.origin?.endsWith("the environment"));
  return isLoaded && environment.isSeen ? ["~", MARK.unknown] : ["~"];
}

/** Of several files, the first that sets the current context wins, and the first that defines it. */
function contextTarget(
  call: Call,
  environment: Environment,
  files: string[],
  name: string | undefined,
): Target {
  if (name !== undefined && !isKnown(name)) return UNKNOWN_TARGET;
  const facts = files.map((file) => environment.lookUp("kube_context", file, name));
  const context = name ?? facts.find(Boolean)?.name;
  if (context === undefined) return UNKNOWN_TARGET;
  const defined = facts.find((fact) => fact?.name === context && fact.host !== undefined);
  if (!defined && name === undefined && files.length > 1)
    return contextTarget(call, environment, files, context);

  const host = defined?.host;
  const stage = stageOf(context) === "production" ? "production" : (defined?.stage ?? stageOf(context));
  const seen = `The Kubernetes context is ${context}${host ? `, at ${host}` : ""}.`;
  const isCertain = !facts.includes(undefined) && !isRewritten(call, files);
  const isThrowaway = isCertain && stage !== "production" && host !== undefined && isLocal(context, host);
  return { context, host, stage: isThrowaway ? "throwaway" : stage, seen };
}

/** Any other context at a local address may be a tunnel, or a server's own cluster. */
function isLocal(context: string, host: string): boolean {
  if (LOCAL_CONTEXT.test(context)) return isThisMachine(host) || LOCAL_NETWORK.test(host);
  return isThisMachine(host) && /(?<![a-z])local(?![a-z])/i.test(context);
}

function isRewritten(call: Call, files: readonly string[]): boolean {
  const written = [...call.shell.files.keys()];
  return written.some((path) => /kube/i.test(path)) || files.some((file) => call.written(file) !== undefined);
}

/** `undefined` stands for the kubeconfig's current context. */
function chosenContexts(call: Call, environment: Environment): (string | undefined)[] {
  const switched = selected(call, KUBERNETES);
  if (!call.program.startsWith("helm")) return [...switched];
  const isRedirected = environment.isSeen && environment.values("HELM_KUBEAPISERVER").some(Boolean);
  if (isRedirected) return [MARK.unknown];
  return environment
    .values("HELM_KUBECONTEXT")
    .flatMap((found) => (found ? [found.name ?? MARK.unknown] : switched));
}

function targetsOf(call: Call, environment: Environment): Target[] {
  if (leadingOperands(call, 1).some((word) => OUTSIDE_CLUSTER.test(word))) return [];
  const end = call.args.indexOf("--");
  const options = call.withArgs(end < 0 ? call.args : call.args.slice(0, end)).parse({ valued: VALUED });
  const server = options.value(SERVER_OPTIONS);
  if (server !== undefined) return [{ ...urlPointer(server), seen: "The command names its server." }];

  const files = configFilesOf(call, environment, options.value("--kubeconfig"));
  const named = options.value(CONTEXT_OPTIONS);
  const names = named === undefined ? chosenContexts(call, environment) : [named];
  const targets = names.map((name) => contextTarget(call, environment, files, name));
  const mayGoElsewhere =
    ACTS_ELSEWHERE_TOO.test(call.program) ||
    options.has("--cluster") ||
    leadingOperands(call, 1).some((word) => ENTERS_POD.test(word)) ||
    (MORE_OPTIONS.test(call.command) && !call.args.every(isKnown));
  return mayGoElsewhere ? [...targets, UNKNOWN_TARGET] : targets;
}

const KUBECTL: Tool = {
  changeOf: (call) => (/^(?:run|uncordon) /.test(subcommandOf(call)) ? CHANGES_HOSTED : undefined),
  targetsOf,
  noteSwitch(call): void {
    const context = operandAfter(call, /(?:^| )(?:config (?:use-context|use|set current-context)|ctx)$/);
    if (context !== undefined) select(call, KUBERNETES, context);
    else if (
      operandAfter(call, /(?:^| )(?:config set-cluster|login)$/) ||
      (call.args.includes("set-context") && call.options.has("--cluster"))
    )
      select(call, KUBERNETES);
  },
};

/** Fetching a cluster's credentials makes it the current context, under a name that the provider chooses. */
export function noteNewCredentials(call: Call): void {
  const cluster = operandAfter(
    call,
    /(?:get-credentials|update-kubeconfig|write-kubeconfig|kubeconfig save)$/,
  );
  if (cluster === undefined) return;
  const names = "--name -n --cluster";
  select(call, KUBERNETES, unmarked(optionValue(call, names) ?? cluster));
}

function switcher(contextOf: (call: Call) => string | undefined): Tool {
  return {
    targetsOf: () => [],
    noteSwitch(call): void {
      const context = contextOf(call);
      if (context !== undefined) select(call, KUBERNETES, context === "-" ? MARK.unknown : context);
    },
  };
}

export const CLUSTERS: Tools = {
  "kubectl oc k kubecolor": KUBECTL,
  "helm helmfile flux istioctl linkerd velero cilium skaffold": { targetsOf },
  kubectx: switcher(({ options }) => options.operands[0]),
  kind: switcher((call) =>
    call.args[0] === "create" ? `kind-${optionValue(call, "--name") ?? "kind"}` : undefined,
  ),
  minikube: switcher((call) =>
    call.args[0] === "start" ? (optionValue(call, "-p --profile") ?? "minikube") : undefined,
  ),
  "doctl eksctl": { targetsOf: () => [], noteSwitch: noteNewCredentials },
};
