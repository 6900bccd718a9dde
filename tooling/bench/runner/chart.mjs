/** The scenarios whose first rows are drawn, and the title of each one's panel. */
const shown = {
  drain: (store) => `Drain on ${store}, jobs/s`,
  'enqueue-bulk': (store) => `Bulk enqueue on ${store}, jobs/s`,
  'ordinary-day': (store) => `20 nodes on ${store}, jobs/CPU second`,
};

const [panelWidth, labelWidth, barWidth, lineHeight] = [410, 110, 210, 20];

const text = (x, y, content, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** The bars of one table row, on a scale of their own. */
function panel(title, { ours, peers }) {
  const entrants = [ours, ...peers].sort((a, b) => b.value - a.value);
  const bars = entrants.flatMap(({ name, text: figure, value }, index) => {
    const [y, width] = [(index + 1) * lineHeight, Math.ceil((barWidth * value) / entrants[0].value)];
    const fill = name === 'NexJob' ? '#2563eb' : '#a8b0bd';
    return [
      text(labelWidth - 8, y, name, 'text-anchor="end"'),
      `<rect x="${labelWidth}" y="${y - 11}" width="${width}" height="14" rx="2" fill="${fill}"/>`,
      text(labelWidth + width + 6, y, figure),
    ];
  });
  return { lines: entrants.length + 2, marks: [text(labelWidth, 0, title, 'font-weight="600"'), ...bars] };
}

/** An SVG of the headline rows of some tables, two panels abreast. */
export function chart(tables) {
  const panelsOf = (names) =>
    tables.flatMap(({ title, rows }) =>
      names.flatMap((name) => {
        const row = rows.find(({ scenario }) => scenario === name);
        return row ? panel(shown[name](title), row) : [];
      }),
    );
  const panels = [...panelsOf(['drain', 'enqueue-bulk']), ...panelsOf(['ordinary-day'])];
  const marks = [];
  let top = 1.5 * lineHeight;
  while (panels.length > 0) {
    const pair = panels.splice(0, 2);
    for (const [column, each] of pair.entries()) {
      marks.push(`<g transform="translate(${10 + column * panelWidth} ${top})">`, ...each.marks, '</g>');
    }
    top += Math.max(...pair.map(({ lines }) => lines)) * lineHeight;
  }
  const size = `width="${2 * panelWidth + 10}" height="${top - lineHeight}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="system-ui, sans-serif" font-size="13" fill="#1f2937">`,
    '<title>NexJob and its peers on each store</title>',
    `<rect ${size} rx="6" fill="#fff"/>`,
    ...marks,
    '</svg>\n',
  ].join('\n');
}
