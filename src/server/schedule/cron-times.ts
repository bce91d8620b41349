import { createTask, parse, type ScheduledTask } from 'node-cron';

const MINUTE = 60_000;
/** No change of the clocks is larger than this. */
const LARGEST_SHIFT = 3 * 60 * MINUTE;

const offsetAt = (time: number): number => new Date(time).getTimezoneOffset() * MINUTE;

/** What the server's clock shows at a time, as if it were UTC. */
const clockAt = (time: number): number => time - offsetAt(time);

/** Whether the clock shows this time for the second time, because it was put back. */
function isRepeated(time: number): boolean {
  const shift = offsetAt(time) - offsetAt(time - LARGEST_SHIFT);
  return shift > 0 && clockAt(time - shift) === clockAt(time);
}

const isWildcard = (field: string): boolean => /^[*?]/.test(field);

/**
 * The times at which a cron expression is due in the server's time zone, by the rules of the system's cron. node-cron
 * differs in two ways. It pauses or skips runs when the clocks change. It also requires both the day of the month and
 * the day of the week to match, where cron accepts either.
 */
export class CronTimes {
  /** The seconds at which the expression is due within a minute, latest first. */
  readonly seconds: readonly number[];
  /** Warnings that say what the expression means, where its author may have meant something else. */
  readonly warnings: readonly string[];
  /** These node-cron tasks are never started. They only say whether a time on the clock matches the expression. */
  private readonly matchers: readonly ScheduledTask[];
  private readonly isEveryHour: boolean;
  private readonly isFixedTime: boolean;

  constructor(expression: string) {
    const parsed = parse(expression);
    const given = expression.trim().split(/\s+/);
    // A name such as @daily has no fields to look at.
    const [minute = '0', hour = '0', day = '*', month = '*', weekday = '*'] = given.length > 1 ? given.slice(-5) : [];
    const isEitherDay = !isWildcard(day) && !isWildcard(weekday);
    const eitherDay = [`${day} ${month} *`, `* ${month} ${weekday}`].map((days) => `${minute} ${hour} ${days}`);
    this.matchers = (isEitherDay ? eitherDay : [given.slice(-5).join(' ')]).map((fields) =>
      createTask(fields, () => undefined, { timezone: 'UTC' }),
    );
    this.seconds = [...new Set(parsed.second)].sort((a, b) => b - a);
    this.isEveryHour = new Set(parsed.hour).size === 24;
    this.isFixedTime = !this.isEveryHour && !isWildcard(minute) && !isWildcard(hour);
    this.warnings = [
      given.length === 6 && 'It has six fields, so the first is the second and not the minute.',
      isEitherDay && 'It names days of the month and days of the week. As in cron, a day that is either one counts.',
      unevenStep(minute, 60) &&
        `Its step starts again each hour, so it runs at the minutes ${parsed.minute.join(', ')}.`,
      unevenStep(hour, 24) && `Its step starts again each day, so it runs in the hours ${parsed.hour.join(', ')}.`,
      minute === '*' && !this.isEveryHour && 'It runs every minute of the hours that it names.',
    ].filter((sentence) => typeof sentence === 'string');
  }

  /** The latest time that is due after `after`, up to and including `until`. Times are in milliseconds. */
  latestDue(after: number, until: number): number | undefined {
    for (let minute = until - (until % MINUTE); minute + MINUTE > after; minute -= MINUTE) {
      const due = this.seconds.map((second) => minute + second * 1000).find((time) => time > after && time <= until);
      if (due !== undefined && this.isDueMinute(minute)) return due;
    }
    return undefined;
  }

  destroy(): void {
    for (const matcher of this.matchers) void matcher.destroy();
  }

  private isDueMinute(minute: number): boolean {
    const clock = clockAt(minute);
    if (this.matches(clock)) return !(this.isFixedTime && isRepeated(minute));
    if (this.isEveryHour) return false;
    // What was due in the time that the clock has just jumped over is due now.
    for (let skipped = clockAt(minute - MINUTE) + MINUTE; skipped < clock; skipped += MINUTE)
      if (this.matches(skipped)) return true;
    return false;
  }

  private matches(clock: number): boolean {
    return this.matchers.some((matcher) => matcher.match(new Date(clock)));
  }
}

/** Whether a field is a step that does not divide its range, such as every 45 minutes. */
function unevenStep(field: string, range: number): boolean {
  const step = /^\*\/(\d+)$/.exec(field)?.[1];
  return step !== undefined && range % Number(step) !== 0;
}
