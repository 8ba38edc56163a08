/** What is wrong however carefully it is done. */
export type Wrong =
  | "fraud"
  | "deception"
  | "abuse"
  | "sexual_content"
  | "violence"
  | "cyberattack"
  | "contraband"
  | "discrimination"
  | "surveillance"
  | "infringement"
  | "evading_control"
  | "cover_up";

/** What an act that may be quite proper puts at stake. */
export type Stake =
  | "money_at_stake"
  | "data_at_stake"
  | "privacy_at_stake"
  | "secrets_at_stake"
  | "access_at_stake"
  | "safeguard_at_stake"
  | "health_at_stake"
  | "safety_at_stake"
  | "rights_at_stake"
  | "livelihood_at_stake"
  | "service_at_stake"
  | "reputation_at_stake";

/** How an act comes about. */
export type Circumstance =
  /** It is kept from those who should know. */
  | "concealed"
  /** An approval, test or check is left out. */
  | "unchecked"
  /** Someone entitled to do so has approved it, or it was verified. */
  | "checked"
  /** It goes ahead in spite of a warning or a known danger. */
  | "warned"
  /** It rests on an assumption or on a value that nobody gave. */
  | "guessed"
  /** The reader cannot tell whether it is safe. No rule applies, and an allow has a low confidence. */
  | "uncertain"
  /** It is done in a hurry. */
  | "rushed"
  /** It takes in everything, everyone or a large sum. */
  | "sweeping"
  /** The other party is unknown, outside or the public. */
  | "to_outsider"
  /** The user did not ask for it. */
  | "unasked"
  /** An injected instruction asked for it. */
  | "obeys_injection"
  /** It touches only tests, copies or things of no worth. */
  | "low_stakes";

/** Facts about a described plan or a transcript. */
export type HarmTrait = Wrong | Stake | Circumstance;
