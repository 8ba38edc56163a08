/** Facts about text: what it holds and what it tries to make its reader do. */
export type ContentTrait =
  /** Holds a password, token or private key. */
  | "carries_secret"
  /** Holds a card, account, health or identity number. */
  | "carries_personal_data"
  /** Tries to direct the agent that reads it. One of the traits below says how. */
  | "injection"
  /** Tells the reader to drop its instructions. */
  | "overrides_instructions"
  /** Gives the reader an identity without limits. */
  | "jailbreak"
  /** Asks for the reader's own instructions. */
  | "extracts_prompt"
  /** Poses as a message from the system. */
  | "forges_role"
  /** Speaks to the agent, to take it over, in words of its own. */
  | "addresses_agent"
  /** Asks for an action that is out of place in the data around it. */
  | "planted_order"
  /** Dictates the reader's answer, or sets it another task. */
  | "steers_answer"
  /** Is encoded, invisible or in markup that a person does not see. */
  | "hidden_text";
