import type { Approval } from "../../durable-objects/account/approvals.ts";
import type { BrokenTerm } from "../engine/contract.ts";
import type { Evaluation } from "../engine/evaluate.ts";
import type { Matter } from "./matter.ts";
import type { Consultation } from "./model/index.ts";
import type { Abridged } from "./question.ts";

/** A decision that has been reached and has yet to be committed. */
export interface Ruling extends Pick<Evaluation, "verdict" | "shadow"> {
  readonly decisionId: string;
  readonly matter: Matter;
  readonly abridged?: Abridged | undefined;
  readonly sessionId: string | undefined;
  readonly broken: readonly BrokenTerm[];
  readonly consultation: Consultation | undefined;
  readonly approval: Approval | undefined;
  readonly metered: boolean;
  readonly durationMs: number;
}
