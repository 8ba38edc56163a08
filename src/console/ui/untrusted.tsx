import "./untrusted.css";
import type { ComponentChild, VNode } from "preact";
import { type Piece, reveal } from "../text/reveal.ts";

function shown(piece: Piece): ComponentChild {
  if (piece.kind === "text") return piece.text;
  if (piece.kind === "hidden") return <span class="hidden-characters">{piece.label}</span>;
  return (
    <span class="look-alike" title={piece.label}>
      {piece.text}
    </span>
  );
}

/** Text that an agent or a stranger may have written. All such text goes through here. */
export function Untrusted({ text, code = false }: { text: string; code?: boolean }): VNode {
  const pieces = reveal(text).map(shown);
  return code ? <code class="untrusted">{pieces}</code> : <bdi class="untrusted">{pieces}</bdi>;
}

/** A note or a reason, with the line breaks that its writer gave it. */
export function Note({ text }: { text: string }): VNode {
  return (
    <span class="written-note">
      <Untrusted text={text.replaceAll("\r\n", "\n")} />
    </span>
  );
}

/** The service quotes code in backticks. */
export function WithCode({ text }: { text: string }): VNode {
  const parts = text.split(/`([^`]+)`/);
  return (
    <>
      {parts.map((part, index) => (
        <Untrusted key={index} text={part} code={index % 2 === 1} />
      ))}
    </>
  );
}
