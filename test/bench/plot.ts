import { duration, figure } from './timing.ts';

const COLOURS = ['#0b7285', '#868e96', '#d9480f'];

const x = (size) => Math.round(80 + (Math.log10(size) - 2) * 150);
const y = (microseconds) => Math.round(330 - Math.log10(microseconds) * 48);
const label = (text, left, top, anchor, colour = '#495057') =>
  `<text x="${left}" y="${top}" text-anchor="${anchor}" fill="${colour}">${text}</text>`;

/** An SVG of time against catalog size, both logarithmic. Each line is a list of [items, microseconds]. */
export function plot(lines) {
  const grid = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].map(
    (time) => `<path d="M80 ${y(time)}H530" stroke="#e9ecef"/>${label(duration(time), 70, y(time) + 4, 'end')}`,
  );
  const axis = [100, 1e3, 1e4, 1e5].map((size) => label(figure(size), x(size), 352, 'middle'));
  const drawn = Object.entries(lines).map(([name, points], index) => {
    const colour = COLOURS[index];
    const dots = points.map(([size, time]) => `<circle cx="${x(size)}" cy="${y(time)}" r="4" fill="${colour}"/>`);
    const path = points.map(([size, time]) => `${x(size)},${y(time)}`).join(' ');
    const [size, time] = points.at(-1);
    return `<polyline points="${path}" fill="none" stroke="${colour}" stroke-width="2"/>${dots.join('')}${label(name, x(size) + 12, y(time) + 4, 'start', colour)}`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 385" font-family="sans-serif" font-size="13" role="img">
<title>Time for one select, against the size of the catalog</title>
<rect width="660" height="385" fill="#fff"/>
${[label('Time for one select', 20, 22, 'start'), ...grid, ...axis, label('items in the catalog', 305, 374, 'middle'), ...drawn].join('\n')}
</svg>
`;
}
