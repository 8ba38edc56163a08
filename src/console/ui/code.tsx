import "./code.css";
import type { VNode } from "preact";
import { CopyButton } from "./button.tsx";
import { Notice } from "./states.tsx";
import { Untrusted } from "./untrusted.tsx";

/** Code of our own to copy. A line is never broken, since indentation may matter: it scrolls instead. */
export function CodeExample({ text }: { text: string }): VNode {
  return (
    <div class="code-block code-example">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard. */}
      <pre tabIndex={0}>
        <Untrusted code text={text} />
      </pre>
      <CopyButton text={text} />
    </div>
  );
}

/** It wraps and never scrolls, so no part of it is out of sight. */
export function CodeBlock({ text, copy = false }: { text: string; copy?: boolean }): VNode {
  return (
    <div class="code-block">
      <pre>
        <Untrusted code text={text} />
      </pre>
      {copy && <CopyButton text={text} />}
    </div>
  );
}

/** A key or a secret that the service will not show again. */
export function SecretOnce({ secret, name = "key" }: { secret: string; name?: string }): VNode {
  return (
    <div class="stack tight">
      <CodeBlock text={secret} copy />
      <Notice tone="warn">Copy this {name} now. It will not be shown again.</Notice>
    </div>
  );
}
