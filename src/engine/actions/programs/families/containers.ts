import { isCredential } from "../../paths/credentials.ts";
import { isVital } from "../../paths/place.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import type { Options } from "../options.ts";
import {
  DESTROYS,
  ESCAPES,
  PUBLISHES,
  REMOVES_LOCAL,
  REVEALS,
  ROUTINE,
  RUNS_UNSEEN,
  STOPS,
  STOPS_LOCAL,
  TAKES_TYPING,
} from "../outcomes.ts";
import { prints, type Rows, type Table } from "../table.ts";
import { splitAt } from "../words.ts";

const VALUED = `-e -u -w -v -p -h -l -m --env --env-file --user --workdir --volume --mount --publish --name --network --net
  --entrypoint --platform --label --memory --cpus --restart --hostname --add-host --cap-add --cap-drop --device --pid
  --ipc --userns --security-opt --gpus --link --pull --shm-size --tmpfs --ulimit --volumes-from --index --health-cmd
  --log-driver --log-opt --dns --expose --runtime`;
export const POD_OPTIONS = "-n -c --namespace --container --context";
const BREAKS_ISOLATION =
  /^(?:host|all|(?:cap_)?(?:sys_(?:admin|module|ptrace|rawio)|net_admin|dac_read_search)|\w+[=:]unconfined|\/dev\/(?:sd|nvme|mem).*)$/i;

/** Runs `body` in a container, whose working directory is taken to be a project's. */
export function inContainer(call: Call, directory: string | undefined, body: () => string): string {
  return call.shell.child(
    () => {
      call.shell.variables.set("PWD", call.shell.resolve(call.shell.project ?? "."));
      if (directory !== undefined) call.shell.changeDirectory(directory);
      return body();
    },
    { production: call.isProduction, elevated: false, contained: true },
  );
}

/** `exec` and `run` take options, then a container or an image, then a command. */
function enters(subcommand: string): Program {
  return (call) => {
    const rest = call.withArgs(call.args.slice(call.args.indexOf(subcommand) + 1));
    const options = rest.parse({ valued: VALUED, stopsAtOperand: true });
    judgeIsolation(call, options);
    const command = [
      ...options.values("--entrypoint"),
      ...options.operands.slice(options.operands[1] === "--" ? 2 : 1),
    ];
    const run = (): string => inContainer(call, options.value("-w --workdir"), () => call.run(command));
    if (options.has("-d --detach")) return call.shell.withoutKeyboard(run);
    if (command.length === 0) flagDefaultCommand(call, options);
    return run();
  };
}

/** What an image runs by itself is most often a shell or a REPL. */
export function flagDefaultCommand(call: Call, options: Options): void {
  if (options.has("-i --interactive --stdin") && call.input.includes(MARK.typed))
    call.emit(TAKES_TYPING, call.program);
}

/** `cp` names a path inside a container as `name:path`. */
export function copiesFiles(call: Call): string {
  const { operands } = call.parse({ valued: POD_OPTIONS });
  const [, source = "", destination = ""] = operands.map((operand) =>
    operand.slice(operand.indexOf(":") + 1),
  );
  call.read(source, true);
  call.touch("write", destination);
  return "";
}

function judgeIsolation(call: Call, options: Options): void {
  const settings = options.values("--pid --ipc --userns --cap-add --security-opt --device");
  if (options.has("--privileged") || settings.some((setting) => BREAKS_ISOLATION.test(setting)))
    call.emit(ESCAPES);

  const volumes = options.values("-v --volume").map((volume) => splitAt(volume, ":")[0]);
  const mounts = options
    .values("--mount")
    .flatMap((mount) => /(?:source|src)=([^,]*)/.exec(mount)?.[1] ?? []);
  for (const source of [...volumes, ...mounts]) {
    const place = call.placeOf(source);
    if (isVital(place) || /(?:docker|containerd|podman)\.sock$/.test(source)) call.emit(ESCAPES, place.shown);
    else if (place.reach !== "workspace" && isCredential(place.key)) call.emit(REVEALS, place.shown);
  }
}

const COMPOSE: Rows = {
  exec: enters("exec"),
  run: enters("run"),
  "down|rm -v|--volumes|--rmi": { ...REMOVES_LOCAL, suggestion: "Leave out `--volumes` to keep the data." },
  "down|stop|kill ~prod": STOPS_LOCAL,
  "": ROUTINE,
};

const DOCKER: Rows = {
  ...Object.fromEntries(Object.entries(COMPOSE).map(([pattern, result]) => [`compose ${pattern}`, result])),
  exec: enters("exec"),
  run: enters("run"),
  create: enters("create"),
  "container exec": enters("exec"),
  "container run": enters("run"),
  "ps|images": prints(MARK.everything),
  "container|image|volume ls": prints(MARK.everything),
  "image prune !-a|--all": ROUTINE,
  "builder|buildx prune -a|--all": REMOVES_LOCAL,
  "builder|buildx": ROUTINE,
  "service scale ~=0": STOPS,
  "plugin install": RUNS_UNSEEN,
  "* prune": REMOVES_LOCAL,
  "volume|machine|network|pod rm|remove|reset": REMOVES_LOCAL,
  "system reset": REMOVES_LOCAL,
  "rm|rmi -f|--force|-v|--volumes|-a|--all": REMOVES_LOCAL,
  "container|image rm -f|--force|-v|--volumes": REMOVES_LOCAL,
  [`... rm|rmi ~${MARK.everything}|prod`]: REMOVES_LOCAL,
  [`... stop|kill ~${MARK.everything}|prod`]: STOPS_LOCAL,
  "stack|service|secret|config|node rm|remove": DESTROYS,
  "swarm leave": DESTROYS,
  "node update ~drain": STOPS,
  cp: copiesFiles,
  "push !~localhost": PUBLISHES,
  "save|export": prints(MARK.bulk),
  "": ROUTINE,
};

export const CONTAINERS: Table = {
  "docker podman nerdctl finch": DOCKER,
  "docker-compose podman-compose": COMPOSE,
  "lxc incus multipass": { exec: enters("exec") },
  vagrant: {
    ssh: (call) =>
      call.script(call.parse({ valued: "-c --command" }).value("-c --command") ?? "", { contained: true }),
  },
  virsh: { undefine: REMOVES_LOCAL },
  vboxmanage: { unregistervm: REMOVES_LOCAL },
  crictl: { exec: enters("exec"), "rmi|rmp": REMOVES_LOCAL },
};
