export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const ROUNDS = 9;
const ROUND_MS = 60;

/**
 * Microseconds a call for each contender: the median of nine rounds. They take turns, so a slow moment of the machine
 * hits all alike. `input` makes each call's argument, outside the timing.
 */
export async function compare(contenders) {
  const timed = Object.entries(contenders).map(([name, contender]) => ({
    name,
    input: () => {},
    ...contender,
    batch: 1,
    times: [],
  }));
  for (let round = -6; round < ROUNDS; round++) {
    for (const contender of timed) {
      const inputs = Array.from({ length: contender.batch }, contender.input);
      const start = performance.now();
      for (const input of inputs) {
        const result = contender.run(input);
        if (result instanceof Promise) await result;
      }
      const each = (performance.now() - start) / inputs.length;
      if (round >= 0) contender.times.push(each * 1000);
      else contender.batch = Math.ceil(ROUND_MS / each);
    }
  }
  return Object.fromEntries(timed.map(({ name, times }) => [name, median(times)]));
}

/** Microseconds for one call. */
export async function once(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) * 1000;
}

export const figure = (number) => number.toLocaleString('en', { maximumSignificantDigits: number < 10 ? 2 : 3 });

export function duration(microseconds) {
  if (microseconds === undefined) return '';
  if (microseconds < 1e3) return `${figure(microseconds)} µs`;
  return microseconds < 1e6 ? `${figure(microseconds / 1e3)} ms` : `${figure(microseconds / 1e6)} s`;
}

export function printTable(title, head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([`### ${title}`, '', line(head), line(head.map(() => '---')), ...rows.map(line), ''].join('\n'));
}
