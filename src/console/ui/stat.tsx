import "./stat.css";
import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "./badge.tsx";

interface StatProps {
  readonly label: string;
  /** Absent while it loads, or where there is none. */
  readonly value: ComponentChildren;
  readonly note?: ComponentChildren;
  readonly href?: string;
  /** Marks a figure that needs attention. */
  readonly tone?: Tone | undefined;
}

/** One headline figure. Several go in a `div` of the class `stats`. */
export function Stat({ label, value, note, href, tone }: StatProps): VNode {
  const Tag = href ? "a" : "div";
  return (
    <Tag class={tone ? `card stat toned tone-${tone}` : "card stat"} href={href}>
      <span class="muted small">{label}</span>
      <strong>{value ?? "–"}</strong>
      <span class="muted small">{note}</span>
    </Tag>
  );
}

interface MeterProps {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  readonly tone?: Tone;
}

export function Meter({ label, value, max, tone = "info" }: MeterProps): VNode {
  return <progress class={`meter tone-${tone}`} aria-label={label} value={value} max={max} />;
}
