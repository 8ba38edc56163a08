/** Why a scan cannot go on for now, or at all. The message is shown to the account. */
export class ScanStopped extends Error {
  /** Whether trying again could help. */
  readonly mayPass: boolean;
  /** The wait that the other side has asked for, in milliseconds. */
  readonly wait: number | undefined;

  constructor(message: string, { mayPass, wait }: { mayPass: boolean; wait?: number | undefined }) {
    super(message);
    this.mayPass = mayPass;
    this.wait = wait;
  }
}
