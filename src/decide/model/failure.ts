/** Why a model gave no usable answer. */
export class ModelFailure extends Error {
  readonly what: string;
  /** `input` when what was asked may be the cause, as with a refusal. */
  readonly blame: "provider" | "input";

  /** `what` continues "The model …". It reaches callers, so it holds nothing that the provider wrote. */
  constructor(what: string, blame: "provider" | "input" = "provider") {
    super(`The model ${what}.`);
    this.what = what;
    this.blame = blame;
  }
}
