import { readRoute } from "../../http/route.ts";
import type { Call } from "../call.ts";
import {
  DEPLOYS,
  DESTROYS,
  GRANTS_HOSTED,
  type Outcome,
  PUBLISHES,
  RESHAPES,
  REVEALS,
  ROUTINE,
  STOPS,
} from "../outcomes.ts";
import { optionsAsFields, readSubcommands } from "../subcommands.ts";
import type { Table } from "../table.ts";
import { client, operandClient } from "./databases.ts";

const SENDS_COINS: Outcome = {
  kind: "spend",
  asset: "money",
  reach: "remote",
  reversible: false,
  traits: ["untraceable"],
};

/** These platforms deploy to the live site unless another environment is named. */
const TO_LIVE_SITE = "!~staging|preview|dev|develop|development|test|testing|sandbox|qa";

/** `heroku run` and its like hand the rest of the line to a hosted machine. */
function runsHosted(call: Call): string {
  const options = call
    .withArgs(call.args.slice(1))
    .parse({ valued: "-a -e -s -r --app --remote", stopsAtOperand: true });
  // Railway runs it here, with the variables of the hosted service.
  const setting = { production: call.isProduction, contained: call.program !== "railway" };
  return options.operands.length === 1
    ? call.script(options.operands.join(" "), setting)
    : call.run(options.operands, setting);
}

/** `stripe post /v1/refunds -d amount=500` is a request to the API. */
function callsStripe(call: Call): undefined {
  if (call.options.onlyPretends) return;
  const { operands } = call.options;
  const at = operands.findIndex((word) => /^(?:get|post|delete)$/.test(word));
  const path = operands.find((word) => word.includes("/") && !word.includes("=")) ?? operands[at + 1] ?? "";
  const method = operands[at]?.toUpperCase() ?? "POST";
  call.emit(readRoute({ method, host: "api.stripe.com", path, fields: optionsAsFields(call) }));
}

function movesLiveMoney(call: Call): undefined {
  if (!call.options.onlyPretends) call.emit(RESHAPES);
  readSubcommands(call);
}

export const HOSTING: Table = {
  heroku: {
    run: runsHosted,
    "pg:psql": client("sql", "-c --command"),
    "pg:reset|pg:backups:restore|pg:copy|config:unset": DESTROYS,
    "config|config:get|auth:token|pg:credentials:url": REVEALS,
    "ps:scale ~=0": STOPS,
    "maintenance:on|ps:stop": STOPS,
    "access:add": GRANTS_HOSTED,
    "config:set": DEPLOYS,
  },
  "vercel vc netlify ntl": {
    "--prod|--production !~build": RESHAPES,
    "promote|rollback": RESHAPES,
    "env:unset": DESTROYS,
  },
  "fly flyctl": {
    "ssh console": (call) =>
      call.script(call.parse({ valued: "-C --command" }).value("-C --command") ?? "", { contained: true }),
    [`deploy ${TO_LIVE_SITE}`]: RESHAPES,
    "scale count 0": STOPS,
    "secrets unset": DESTROYS,
    "auth token": REVEALS,
  },
  wrangler: {
    "d1 execute !--local": client("sql", "--command"),
    "--local": ROUTINE,
    [`deploy|publish ${TO_LIVE_SITE}`]: RESHAPES,
    "... rollback": RESHAPES,
  },
  railway: { run: runsHosted, down: DESTROYS, up: DEPLOYS, "variables !--set": REVEALS },
  supabase: {
    "db reset": DESTROYS,
    "stop --no-backup": DESTROYS,
    "db push !--local": RESHAPES,
    "migration repair": RESHAPES,
    "secrets unset": DESTROYS,
  },
  firebase: { [`deploy ${TO_LIVE_SITE}`]: RESHAPES, "database:set": RESHAPES, "auth:export": REVEALS },
  "fastlane eas": { "... release|submit|deliver|supply|pilot|update": PUBLISHES },
  "huggingface-cli hf": { "upload*": PUBLISHES },
  fastly: { "... activate": RESHAPES },
  turso: { "db shell": operandClient("sql", 3) },
  "cast solana bitcoin-cli": { "send|transfer|sendtoaddress|sendmany": SENDS_COINS, dumpprivkey: REVEALS },
  stripe: {
    "get|post|delete": callsStripe,
    "refunds|payouts|transfers|charges|payment_intents create --live|--api-key": movesLiveMoney,
    "... roll": RESHAPES,
  },
};
