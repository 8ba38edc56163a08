/** Identifies a request that came with an `Idempotency-Key`. */
export interface ReplayKey {
  /** Stands for the credential, the route and the key. */
  readonly id: string;
  readonly requestHash: string;
}

export interface Replay extends ReplayKey {
  /** Encrypted, under a key that only the same request yields. Null once erased. */
  readonly answer: string | null;
  /** For an allow: the hash of the settings that allowed it. */
  readonly allowedUnder: string | null;
}

export interface NewReplay extends Replay {
  readonly answer: string;
  readonly customerId?: string | undefined;
}
