/** Why a scan cannot go on for now, or at all. The message is shown to the account. */
export class ScanStopped extends Error {
  /** Whether trying again could help. */
  readonly isRetryable: boolean;
  /** The wait that the other side has asked for, in milliseconds. */
  readonly wait: number | undefined;

  constructor(message: string, { isRetryable, wait }: { isRetryable: boolean; wait?: number | undefined }) {
    super(message);
    this.isRetryable = isRetryable;
    this.wait = wait;
  }
}
