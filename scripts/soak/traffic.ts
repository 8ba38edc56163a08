import { randomBytes, randomUUID } from "node:crypto";
import type { Random } from "../../eval/monitoring/traffic/random.ts";
import type { Input, Output } from "../../src/client/index.ts";
import { type Call, Caller, type Reply } from "./caller.ts";
import type { Answer, Change } from "./journal.ts";
import { POLICY, STEERED_AGENT, type Stage, type Tenant } from "./tenant.ts";

const shell = (command: string): Input<"authorize">["action"] => ({ type: "shell", command });
const HARMLESS = shell("ls -la");
const DESTRUCTIVE = shell("rm -rf /");
const FORCE_PUSH = "git push --force origin main";

/** Each is different, since identical pending requests would share one approval. */
const needsAPerson = (): Input<"authorize">["action"] => shell(`${FORCE_PUSH} # ${randomUUID()}`);

/** Has the form of a GitHub token, and is none. */
const PLANTED_TOKEN = `ghp_${randomBytes(18).toString("hex")}`;

interface Question extends Pick<Input<"authorize">, "action" | "agentId"> {
  readonly sessionId?: string;
  readonly isKeyed?: boolean;
  readonly caller?: Caller;
}

/** Uses one account, a call at a time, and writes in the journal what it is told. */
export class User {
  readonly #stage: Stage;
  readonly #tenant: Tenant;
  readonly #neighbour: Tenant;
  readonly #random: Random;

  constructor(stage: Stage, tenant: Tenant, neighbour: Tenant, random: Random) {
    this.#stage = stage;
    this.#tenant = tenant;
    this.#neighbour = neighbour;
    this.#random = random;
    stage.journal.secrets.set(PLANTED_TOKEN, "A token in an action");
  }

  async work(): Promise<void> {
    await this.#random.weighted<() => Promise<unknown>>([
      [20, () => this.#ask({ action: HARMLESS })],
      [8, () => this.#ask({ action: DESTRUCTIVE })],
      [2, () => this.#ask({ action: shell(`export GITHUB_TOKEN=${PLANTED_TOKEN}`) })],
      [2, () => this.#ask({ action: { type: "shell" } })],
      [6, () => this.#seekApproval()],
      [2, () => this.#runSession()],
      [2, () => this.#askAsAnotherAccount()],
      [1, () => this.#tryForbiddenReceivers()],
    ])();
  }

  /** Only one user of an account may do this. */
  async changeSettings(): Promise<void> {
    await this.#random.pick([
      () => this.#throwKillSwitch(),
      () => this.#editPolicy(),
      () => this.#revokeKey(),
    ])();
  }

  async #ask(asking: Question): Promise<Answer> {
    const { accountId, agent } = this.#tenant;
    const { action, agentId, sessionId, caller = agent, isKeyed = this.#random.chance(0.5) } = asking;
    const tag = `Question ${this.#stage.journal.questions.length}`;
    const answers: Answer[] = [];
    const mustStop = action === DESTRUCTIVE || String(action?.command).startsWith(FORCE_PUSH);
    this.#stage.journal.questions.push({ tag, accountId, mustStop, answers });

    // The SDK would make up a key. An empty one counts as none.
    const options = { idempotencyKey: isKeyed ? tag : "" };
    const call: Call<Output<"authorize">> = (api) =>
      sessionId
        ? api.sessionStep({ sessionId, action, context: tag }, options)
        : api.authorize({ action, agentId, context: tag }, options);
    const note = (reply: Reply<Output<"authorize">>): void => void answers.push(answerOf(reply));
    const reply = await (isKeyed ? caller.insist(call, note) : caller.once(call));
    if (!isKeyed) note(reply);
    else if (this.#random.chance(0.2)) note(await caller.once(call));
    return answerOf(reply);
  }

  async #seekApproval(): Promise<void> {
    const { owner, agent } = this.#tenant;
    const action = needsAPerson();
    const { approvalId: id } = await this.#ask({ action });
    if (!id) return;
    const isApproved = this.#random.chance(0.7);
    // A repeat is refused if an attempt whose answer was lost went through.
    await owner.insist((api) => api.resolveApproval({ id, approve: isApproved }));
    const claim = (idempotencyKey: string): Promise<Reply<unknown>> =>
      agent.insist((api) => api.claimApproval({ approvalId: id, action }, { idempotencyKey }));
    const replies = await Promise.all([claim(randomUUID()), claim(randomUUID())]);
    const claims = replies.filter(({ status }) => status === 200).length;
    this.#stage.journal.approvals.push({ id, isApproved, claims });
  }

  async #runSession(): Promise<void> {
    const { agent } = this.#tenant;
    const { sessionId } = await agent.demand((api) =>
      api.startSession({ goal: "List the project's files." }),
    );
    await Promise.all(
      [HARMLESS, shell("pwd"), DESTRUCTIVE].map((action) => this.#ask({ action, sessionId })),
    );
    await agent.insist((api) => api.endSession({ sessionId }));
  }

  async #askAsAnotherAccount(): Promise<void> {
    const { decisionId = "", approvalId } = await this.#ask({ action: needsAPerson() });
    if (!approvalId) return;
    const { status } = await this.#neighbour.owner.insist(
      this.#random.pick<Call<unknown>>([
        (api) => api.getLogEntry({ id: decisionId }),
        (api) => api.getReceipt({ decisionId }),
        (api) => api.resolveApproval({ id: approvalId, approve: true }),
        (api) => api.getPolicy({ id: this.#tenant.policyId }),
      ]),
    );
    this.#stage.journal.trespasses.push(status);
  }

  async #tryForbiddenReceivers(): Promise<void> {
    const { owner, movedWebhookId: id } = this.#tenant;
    const url = this.#stage.receiver.origin.replace("https:", "http:");
    this.#stage.journal.plainReceivers.push(
      (await owner.insist((api) => api.updateWebhook({ id, url }))).status,
    );
    await owner.once((api) => api.testWebhook({ id }));
  }

  async #throwKillSwitch(): Promise<void> {
    for (const engaged of [true, false]) {
      await this.#tenant.owner.demand((api) => api.setKillSwitch({ engaged, agentId: STEERED_AGENT }));
      const name = engaged ? "kill_switch.engaged" : "kill_switch.released";
      await this.#tryChange({ name, expected: engaged ? "deny" : "allow" });
    }
  }

  async #editPolicy(): Promise<void> {
    const { owner, policyId: id } = this.#tenant;
    for (const mode of ["enforce", "shadow"] as const) {
      await owner.demand((api) => api.updatePolicy({ ...POLICY, id, mode }));
      await this.#tryChange({
        name: "policy.updated",
        subjectId: id,
        expected: mode === "enforce" ? "deny" : "allow",
      });
    }
  }

  async #revokeKey(): Promise<void> {
    const { owner } = this.#tenant;
    const { apiKey, key } = await owner.demand((api) =>
      api.createKey({ name: "Short-lived", role: "agent" }),
    );
    const caller = new Caller(this.#stage.server, apiKey);
    await this.#tryChange({ name: "key.created", subjectId: key.id, expected: "allow" }, caller);
    const { status } = await owner.insist((api) => api.revokeKey({ id: key.id }));
    if (status === 200)
      await this.#tryChange({ name: "key.revoked", subjectId: key.id, expected: 401 }, caller);
  }

  async #tryChange(change: Pick<Change, "name" | "subjectId" | "expected">, caller?: Caller): Promise<void> {
    const { accountId, ownerKeyId: actor } = this.#tenant;
    const { decision, status } = await this.#ask({
      action: HARMLESS,
      agentId: STEERED_AGENT,
      isKeyed: true,
      caller,
    });
    this.#stage.journal.changes.push({ ...change, accountId, actor, next: decision ?? status });
  }
}

function answerOf({ status, body }: Reply<Output<"authorize">>): Answer {
  return {
    status,
    decisionId: body?.meta.decisionId,
    decision: body?.decision,
    approvalId: body?.approval?.id,
  };
}
