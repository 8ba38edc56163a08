const TOKEN = new RegExp(
  [
    /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1?/,
    /#.*|(?<![:\w)])\/\/.*/,
    /[()\n;,+%]|(?<=[\s"'])\.(?=[\s"'$])|[=!<>]=|=(?![>~])/,
    /\.?[A-Za-z_$@][\w$]{0,80}(?:(?:\.|::|->)[A-Za-z_]\w{0,80}){0,8}\(?/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** Ruby's and Perl's other ways to write backticks. */
const QUOTED_COMMAND = /(?:%x|\bqx)[({]([^(){}`\n]{1,200})[)}]/g;
const ENVIRONMENT_ITEM = /\$?_?ENV[[{]["']?(\w{1,80})["']?[\]}]/g;
const INTERPOLATION = /#\{([\w.]{1,80})\}|(\$[a-z_]\w{0,80}|\bENV\.\w{1,80})/g;
/** Perl and Ruby call these without brackets. */
const BARE_CALL = /^(?:system|exec|unlink|rmtree|glob|eval|FileUtils\.\w+|File\.\w+|[\w.]+_all)$/;
const ENDS_STATEMENT = /^(?:[\n;]|if|unless|or|and|do|then|end|while|for|foreach)$/;
const JOINERS: Readonly<Record<string, string>> = { "+": "+", ".": "+", "%": "%", ",": "," };

/**
 * Respells a script that has no parser here (Ruby, Perl, PHP, Lua) as JavaScript with the same calls,
 * strings and assignments on the same lines. Names begin with `$`, so that none is a reserved word.
 */
export function asJavaScript(code: string): string {
  const writer = new Writer();
  const plain = code.replace(QUOTED_COMMAND, "`$1`").replace(ENVIRONMENT_ITEM, "ENV.$1");
  for (const [token] of plain.matchAll(TOKEN)) writer.take(token);
  return writer.text + ")".repeat(writer.open.length);
}

class Writer {
  text = "";
  readonly open: ("bracket" | "bare")[] = [];
  #last: "opening" | "name" | "value" = "opening";
  /** What goes between the last value and the next. */
  #joiner = ",";

  take(token: string): void {
    if (ENDS_STATEMENT.test(token)) this.#endStatement();
    if (token === ")" && this.open.length > 0) this.#close();
    else if (token === "=" && this.#last === "name") this.#joiner = "=";
    else if (/^[+.%,]$/.test(token)) this.#joiner = JOINERS[token] ?? ",";
    else if (/^["'`]/.test(token)) this.#add(stringOf(token), "value");
    else if (/^[.\w$@(]/.test(token)) this.#name(token);
    this.text += token.replace(/[^\n]+/g, "");
  }

  #name(token: string): void {
    const name = token.replace(/::|->/g, ".").replace("@", "$").replace("(", "");
    const isMethod = name.startsWith(".") && this.#last !== "opening";
    const spelled = isMethod ? name : `$${name}`;
    if (isMethod) this.#joiner = "";
    if (token.endsWith("(") || BARE_CALL.test(name)) {
      this.#add(`${spelled}(`, "opening");
      this.open.push(token.endsWith("(") ? "bracket" : "bare");
    } else this.#add(spelled, /^[^+%]?$/.test(this.#joiner) ? "name" : "value");
  }

  #add(text: string, kind: "opening" | "name" | "value"): void {
    this.text += this.#last === "opening" ? text : this.#joiner + text;
    this.#last = kind;
    this.#joiner = ",";
  }

  #close(): void {
    this.open.pop();
    this.#joiner = "";
    this.#add(")", "value");
  }

  #endStatement(): void {
    while (this.open.at(-1) === "bare") this.#close();
    this.#joiner = "";
    if (this.open.length === 0) this.#add(";", "opening");
    this.#joiner = ",";
  }
}

/** Backticks become a call of `qx`, which is Perl's name for them. */
function stringOf(token: string): string {
  const quote = /^(?:"""|'''|.)/.exec(token)?.[0] ?? "";
  const body = token.slice(quote.length, token.endsWith(quote) ? -quote.length : undefined);
  const text = JSON.stringify(body.replace(/\\(["'\\n])/g, (_, letter) => (letter === "n" ? "\n" : letter)));
  const filled = quote === "'" ? text : text.replace(INTERPOLATION, '"+$$$1$2+"');
  return quote === "`" ? `$qx(${filled})` : filled;
}
