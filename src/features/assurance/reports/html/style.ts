export const COLORS = {
  good: "#067647",
  fair: "#dc8a06",
  bad: "#b42318",
  observed: "#7a5af8",
  calm: "#9db7cf",
  brand: "#1f5f8b",
} as const;

/** The pages have no `style` attribute, so that their policy can allow this sheet alone, by its hash. */
export const STYLE = `
@page { size: A4; margin: 16mm 15mm 18mm;
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt system-ui, sans-serif; color: #667085 } }
* { box-sizing: border-box; print-color-adjust: exact }
html { font: 14px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; color: #1d2939; background: #f2f4f7 }
body { max-width: 62rem; margin: 2rem auto; padding: 3rem 3.5rem; background: #fff; box-shadow: 0 1px 4px #10182826; overflow-wrap: anywhere }
header { border-bottom: 2px solid ${COLORS.brand}; padding-bottom: 1rem; margin-bottom: 1.6rem }
h1 { font-size: 2rem; line-height: 1.2; margin: .2rem 0 .4rem }
h2 { font-size: 1.25rem; margin: 2.2rem 0 .7rem; break-after: avoid }
h3 { font-size: 1rem; margin: 1.4rem 0 .4rem; break-after: avoid }
p { margin: .4rem 0 }
footer { margin-top: 2.4rem; padding-top: .8rem; border-top: 1px solid #d0d5dd; break-inside: avoid; break-before: avoid }
small, footer, .quiet { color: #667085; font-size: .88rem }
small { display: block }
.quiet { break-after: avoid }
.kicker { color: ${COLORS.brand}; font-weight: 600; font-size: .82rem; letter-spacing: .08em; text-transform: uppercase }
.lead { display: grid; grid-template-columns: 12rem 1fr; gap: 2rem; align-items: center; font-size: 1.08rem }
.tiles { display: grid; grid-template-columns: repeat(4, 1fr); gap: .8rem; margin: 1.2rem 0; break-inside: avoid }
.tiles div { border: 1px solid #e4e7ec; border-radius: 6px; padding: .6rem .9rem }
.tiles b { display: block; font-size: 1.6rem; line-height: 1.3 }
.empty { color: #667085; background: #f9fafb; border-radius: 6px; padding: .8rem 1rem }
section.whole, figure, tr, article { break-inside: avoid }
figure { margin: .6rem 0 }
svg { display: block; width: 100%; height: auto; overflow: visible }
svg text { fill: #667085; font-size: 11px }
svg .figure { fill: #1d2939; font-size: 36px; font-weight: 700 }
svg .verdict { fill: #1d2939; font-size: 15px; font-weight: 600 }
svg.bar { height: .6rem; min-width: 4rem }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .42rem .9rem .42rem 0; text-align: left; border-bottom: 1px solid #e4e7ec }
th:last-child, td:last-child { padding-right: 0 }
thead th { color: #667085; font-size: .82rem; font-weight: 600; border-color: #98a2b3; white-space: nowrap }
.number { padding-left: .8rem; text-align: right; white-space: nowrap; width: 1% }
.short { white-space: nowrap; width: 1% }
.chart { width: 30% }
.status { text-align: right; width: 7.5rem }
table + table, section + section > table:first-child { margin-top: 1.3rem }
.tag { display: inline-block; padding: 0 .55rem; border-radius: 1rem; font-size: .82rem; font-weight: 600; white-space: nowrap; background: #eaecf0; color: #475467 }
.tag.good { background: #dcfae6; color: ${COLORS.good} }
.tag.fair { background: #fef0c7; color: #93370d }
.tag.bad { background: #fee4e2; color: ${COLORS.bad} }
article { border-top: 1px solid #e4e7ec; padding: .8rem 0 }
article h3 { margin: 0 0 .2rem }
code { font: .92em ui-monospace, Menlo, Consolas, monospace }
pre { margin: .5rem 0; padding: .5rem .7rem; background: #f9fafb; border: 1px solid #e4e7ec; border-radius: 4px; font: .8rem/1.45 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
@media screen and (max-width: 640px) {
  body { margin: 0; padding: 1.2rem }
  .lead { grid-template-columns: 1fr; gap: .5rem }
  .lead svg { max-width: 12rem; margin: auto }
  .tiles { grid-template-columns: 1fr 1fr }
  .chart { display: none }
  .short { white-space: normal; overflow-wrap: normal }
}
@media print {
  html { font-size: 9.5pt; background: none }
  th, td { padding-block: .3rem }
  body { max-width: none; margin: 0; padding: 0; box-shadow: none }
}
`;
