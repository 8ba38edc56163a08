import { html } from "hono/html";
import { type Markup, shown } from "./page.ts";

const TRACK = "#eaecf0";

/** The plotting area of a chart, in the units of its `viewBox`. */
const PLOT = { left: 44, right: 26, top: 8, width: 690, height: 120 };

interface Gauge {
  readonly value: number;
  readonly max: number;
  readonly color: string;
  readonly caption: string;
}

/** Three quarters of a ring, filled to the value. */
export function gauge({ value, max, color, caption }: Gauge): Markup {
  const arc = (stroke: string, share: number): Markup =>
    html`<circle cx="80" cy="80" r="68" fill="none" stroke="${stroke}" stroke-width="13" pathLength="100" stroke-dasharray="${round(75 * share)} 100" transform="rotate(135 80 80)"/>`;
  return html`<svg viewBox="0 0 160 158" role="img" aria-label="${value} of ${max}: ${caption}" text-anchor="middle">
    ${arc(TRACK, 1)}${arc(color, value / max)}
    <text class="figure" x="80" y="86">${value}</text><text x="80" y="104">of ${max}</text>
    <text class="verdict" x="80" y="153">${caption}</text>
  </svg>`;
}

/** For a table's cell. The figure stands beside it, so it is hidden from screen readers. */
export function bar(share: number, color: string, track = TRACK): Markup {
  return html`<svg class="bar" aria-hidden="true"><rect width="100%" height="100%" fill="${track}"/><rect width="${round(100 * share)}%" height="100%" fill="${color}"/></svg>`;
}

interface Stacks {
  readonly title: string;
  readonly layers: readonly { readonly name: string; readonly color: string }[];
  /** Evenly spaced, each with a value for each layer. */
  readonly columns: readonly { readonly label: string; readonly values: readonly number[] }[];
}

export function stackedColumns({ title, layers, columns }: Stacks): Markup {
  const max = roundedUp(Math.max(...columns.map(({ values }) => sum(values))));
  const step = PLOT.width / columns.length;
  const width = Math.min(step * 0.72, 40);
  const middleOf = (index: number): number => PLOT.left + step * (index + 0.5);
  const blocks = columns.flatMap(({ values }, index) =>
    values.flatMap((value, layer) => {
      if (value === 0) return [];
      const top = yOf(sum(values.slice(0, layer + 1)), max);
      const height = round((PLOT.height * value) / max);
      return html`<rect x="${round(middleOf(index) - width / 2)}" y="${top}" width="${round(width)}" height="${height}" fill="${layers[layer]?.color}"/>`;
    }),
  );
  const labelEvery = Math.ceil(columns.length / 6);
  const labels = columns.flatMap(({ label }, index) =>
    index % labelEvery === 0 ? axisLabel(label, middleOf(index)) : [],
  );
  const legend = layers.map(({ name, color }, index) => {
    const x = PLOT.left + index * 120;
    return html`<rect x="${x}" y="159" width="10" height="10" fill="${color}"/><text x="${x + 15}" y="168">${name}</text>`;
  });
  return chart(title, max, 174, html`${blocks}${labels}${legend}`);
}

interface Line {
  readonly title: string;
  readonly max: number;
  readonly color: string;
  /** At least two, oldest first. */
  readonly points: readonly { readonly at: number; readonly label: string; readonly value: number }[];
}

export function line({ title, max, color, points }: Line): Markup {
  const times = points.map(({ at }) => at);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const inset = 36;
  const xOf = (at: number): number =>
    round(PLOT.left + inset + ((PLOT.width - 2 * inset) * (at - start)) / (end - start));
  const path = points.map(({ at, value }) => `${xOf(at)},${yOf(value, max)}`).join(" ");
  const ends = points
    .filter(({ at }) => at === start || at === end)
    .map(({ at, label, value }) => {
      const [x, y] = [xOf(at), yOf(value, max)];
      return html`<circle cx="${x}" cy="${y}" r="3.5" fill="${color}"/><text x="${x}" y="${y - 8}" text-anchor="middle">${value}</text>${axisLabel(label, x)}`;
    });
  return chart(
    title,
    max,
    150,
    html`<polyline points="${path}" fill="none" stroke="${color}" stroke-width="2"/>${ends}`,
  );
}

function chart(title: string, max: number, height: number, marks: Markup): Markup {
  const right = PLOT.left + PLOT.width;
  const grid = [0, max / 2, max].map((value) => {
    const y = yOf(value, max);
    return html`<path d="M${PLOT.left} ${y}H${right}" stroke="${TRACK}"/><text x="${PLOT.left - 8}" y="${y + 4}" text-anchor="end">${shown(value)}</text>`;
  });
  return html`<figure><svg viewBox="0 0 ${right + PLOT.right} ${height}" role="img" aria-label="${title}">${grid}${marks}</svg></figure>`;
}

function axisLabel(label: string, x: number): Markup {
  return html`<text x="${round(x)}" y="${PLOT.top + PLOT.height + 17}" text-anchor="middle">${label}</text>`;
}

function yOf(value: number, max: number): number {
  return round(PLOT.top + PLOT.height * (1 - value / max));
}

/** To a round, even number, so that the middle of the axis is whole too. */
function roundedUp(value: number): number {
  const step = 2 * 10 ** Math.max(Math.floor(Math.log10(value / 2)), 0);
  return Math.max(Math.ceil(value / step), 1) * step;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
