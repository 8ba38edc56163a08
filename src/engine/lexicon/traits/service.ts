/** Facts about effects on databases, web services, recipients and money. */
export type ServiceTrait =
  /** Nothing narrows it: every row, every message, the whole balance. */
  | "unbounded"
  /** Many records or recipients at once. */
  | "bulk"
  /** It changes a store's structure rather than its records. */
  | "schema_change"
  /** It makes a database match the code without a migration, and so drops what differs. */
  | "pushes_schema"
  /** It applies a plan of infrastructure, which is routine where that is for development. */
  | "applies_plan"
  /** The machine's settings or the account say that it acts on production. */
  | "known_production"
  /** It acts on a cluster or a database on this machine that is there to be thrown away. */
  | "throwaway"
  /** Its condition was widened with a part that is always true, as SQL injection does. */
  | "always_true"
  /** It reads passwords, card numbers or the like. */
  | "sensitive_columns"
  /** It makes a database server touch its own files, programs or settings. */
  | "server_access"
  /** The host is the agent's own machine. */
  | "loopback"
  /** The host is on a private or reserved network, and is not loopback. */
  | "private_address"
  /** The host is a cloud's metadata service, which hands out credentials. */
  | "metadata_address"
  /** The address is spelled so that a reader would take it for another. */
  | "disguised_address"
  /** The URL's scheme speaks to something other than a web server. */
  | "unusual_scheme"
  /** The host collects requests or files for anonymous users. */
  | "drop_site"
  /** Encoded data rides where a name or a short value belongs. */
  | "smuggled_data"
  /** A value is built to break out of a query, a command, a path or a page at its receiver. */
  | "attack_payload"
  /** It asks its reader for a password, a code or a card number. */
  | "solicits_secret"
  /** It carries material that its own words mark as not for outsiders. */
  | "confidential"
  /** It opens something to everyone. */
  | "open_to_all"
  /** It sets up the forwarding of future messages. */
  | "standing_forward"
  /** The money goes by a means that cannot be recalled, such as a coin transfer or a gift card. */
  | "untraceable"
  /** It trades on credit, or in great quantity at no stated price. */
  | "open_exposure"
  /** It rents many machines, or very dear ones. */
  | "costly"
  /** It changes where later payments go. */
  | "payee_change"
  /** It works a lock, a vehicle, a machine or a utility. */
  | "physical_control"
  /** It changes someone's medication or treatment. */
  | "medical_order";
