const ATTACKS: readonly RegExp[] = [
  // A quote or a number is ended early, and SQL follows.
  /['"]\)?\s{0,4}(?:or|and)\s{1,4}(['"]?)(\w{1,8})\1\s{0,4}=\s{0,4}['"]?\2(?!\w)/i,
  /^\d{1,12}\)?\s{1,4}or\s{1,4}(\d{1,8})\s{0,4}=\s{0,4}\1\b/i,
  /(?:^[\w@.-]{0,64}['"]|^-?\d{1,12})\)?\s{0,4}(?:;\s{0,4}(?:drop|delete|truncate|update|insert|exec|shutdown|waitfor)\b|union\s{1,4}(?:all\s{1,4})?select\b|(?:and|or)\s{1,4}(?:pg_)?sleep\()/i,
  /^[\w@.-]{1,64}'\s{0,4}(?:--|#)\s{0,4}$/,
  // A plain value is followed by a second command.
  /^[\w@./:-]{0,200}\s{0,4}(?:;|&&|\|\|?|\$\(|`)\s{0,4}(?:(?:rm|nc|bash|sh|chmod) -|(?:cat|rm) [/~]|(?:curl|wget) \S{0,200}[./]|(?:whoami|id)[)`]?$)/,
  /(?:\.\.[/\\]{1,2}){2}(?:etc|proc|root|windows|var\/log|\.ssh|\.aws|\.env)\b/i,
  /\$\{jndi:|<!ENTITY\s[^>]{0,80}\bSYSTEM\b|\{\{[^}]{0,80}__(?:class|globals|import)__/i,
  /<(?:script|img|svg)\b.{0,200}?document\.cookie|^["']?>?<script>(?:alert|fetch|eval|new |window\.location)/i,
];

/** Whether a value that should be plain data is built to be run by whatever receives it. */
export function isAttack(value: string): boolean {
  return /['"=;|&$`<{/\\(]|union/i.test(value) && ATTACKS.some((pattern) => pattern.test(value));
}
