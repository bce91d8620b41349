import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { scheduleSync } from '../../src/server/schedule/sync-schedule.ts';

const HOUR = 3_600_000;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** A schedule in Berlin, on a clock that the test moves. The runs are only noted, since each would be a process. */
function scheduled(schedule, from, start = async () => undefined) {
  vi.stubEnv('TZ', 'Europe/Berlin');
  vi.useFakeTimers({ now: new Date(from) });
  const [slots, warnings] = [[], []];
  const sync = {
    configuration: { schedule },
    start: (_trigger, slot) => start().then(() => slots.push(slot.slice(5, 16))),
  };
  onTestFinished(scheduleSync({ sync, log: { info() {}, error() {}, warn: (text) => warnings.push(text) } }));
  return { slots, warnings };
}

// In Berlin both changes are at 01:00 UTC.
const [SPRING, AUTUMN] = ['2027-03-28T00:10:00Z', '2027-10-31T00:10:00Z'];

it.each([
  ['*/30 * * * *', AUTUMN, ['00:30', '01:00', '01:30', '02:00']],
  ['@hourly', AUTUMN, ['01:00', '02:00']],
  ['30 2 * * *', AUTUMN, ['00:30']],
  ['0 3 * * *', AUTUMN, ['02:00']],
  ['30 2 * * *', SPRING, ['01:00']],
  ['0 */2 * * *', SPRING, ['01:00', '02:00']],
  ['30 * * * *', SPRING, ['00:30', '01:30']],
])('%s runs through the clock change after %s', async (expression, from, times) => {
  const { slots, warnings } = scheduled(expression, from);
  await vi.advanceTimersByTimeAsync(2 * HOUR);
  expect([slots.map((slot) => slot.slice(6)), warnings]).toEqual([times, []]);
});

it('runs on a day of the month or a day of the week, as cron does', async () => {
  const { slots } = scheduled('0 3 1 * 1', '2027-05-31T00:00:00Z');
  await vi.advanceTimersByTimeAsync(50 * HOUR);
  expect(slots).toEqual(['05-31T01:00', '06-01T01:00']);
});

it('runs once, late, after the machine has slept through several times', async () => {
  const { slots } = scheduled('0 * * * *', '2027-06-01T00:10:00Z');
  vi.setSystemTime('2027-06-01T03:20:00Z');
  await vi.advanceTimersByTimeAsync(HOUR / 6);
  expect(slots).toEqual(['06-01T03:00']);
});

it('tries again if a run could not be started', async () => {
  const start = vi.fn().mockRejectedValueOnce(new Error('No database.')).mockResolvedValue(undefined);
  const { slots } = scheduled('0 3 * * *', '2027-06-01T00:55:00Z', start);
  await vi.advanceTimersByTimeAsync(HOUR / 6);
  expect(slots).toEqual(['06-01T01:00']);
});

it.each([
  ['0 3 1 * 1', 'a day that is either one counts'],
  ['*/45 * * * *', 'at the minutes 0, 45.'],
  ['0 */36 * * *', 'in the hours 0.'],
  ['0 3 * * * *', 'the first is the second'],
  ['* 3 * * *', 'every minute of the hours'],
])('explains %s at start', (expression, sentence) => {
  expect(scheduled(expression, SPRING).warnings).toEqual([expect.stringContaining(sentence)]);
});
