import { bandOf, MAX_POSTURE_SCORE } from "./score.ts";

export const SVG = "image/svg+xml";

const LABEL = "Gatehouse posture";
const CHARACTER_WIDTH = 6.4;
const PADDING = 7;

export function badgeResponse(score: number, headers: Readonly<Record<string, string>> = {}): Response {
  return new Response(badgeImage(score), {
    headers: {
      "Content-Type": `${SVG}; charset=utf-8`,
      "Content-Security-Policy": "default-src 'none'",
      ...headers,
    },
  });
}

/** It holds no users' text. `textLength` makes the words fit in whatever font the viewer has. */
function badgeImage(score: number): string {
  const { label, color } = bandOf(score);
  const value = `${score} ${label}`;
  const [left, right] = [widthOf(LABEL), widthOf(value)];
  const title = `${LABEL}: ${score} of ${MAX_POSTURE_SCORE}, ${label}`;
  const text = (words: string, x: number): string =>
    `<text x="${x + PADDING}" y="14" textLength="${widthOf(words) - 2 * PADDING}">${words}</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${title}">
<title>${title}</title>
<clipPath id="round"><rect width="${left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="${left}" height="20" fill="#344054"/><rect x="${left}" width="${right}" height="20" fill="${color}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${text(LABEL, 0)}${text(value, left)}</g>
</svg>
`;
}

function widthOf(words: string): number {
  return Math.round(words.length * CHARACTER_WIDTH) + 2 * PADDING;
}
