import { LRUCache } from 'lru-cache';
import { ScopewiseError } from '../../catalog/errors.ts';

const MINUTE_MS = 60_000;
const REMEMBERED = 10_000;

interface Minute {
  used: number;
  readonly endsAt: number;
}

/** So many of something for each name, in the minute that starts with its first. */
export class Allowance {
  readonly #minutes = new LRUCache<string, Minute>({ max: REMEMBERED });

  constructor(
    private readonly perMinute: number,
    private readonly refusal: string,
  ) {}

  /** Takes one, or refuses. */
  spend(name: string): void {
    const minute = this.#minuteOf(name);
    if (minute) minute.used++;
    else this.#minutes.set(name, { used: 1, endsAt: Date.now() + MINUTE_MS });
  }

  /** Refuses if none is left. */
  check(name: string): void {
    this.#minuteOf(name);
  }

  #minuteOf(name: string): Minute | undefined {
    const minute = this.#minutes.get(name);
    const leftMs = minute ? minute.endsAt - Date.now() : 0;
    if (!minute || leftMs <= 0) return undefined;
    if (minute.used < this.perMinute) return minute;
    const retryAfterSeconds = Math.ceil(leftMs / 1000);
    throw new ScopewiseError('RATE_LIMITED', `${this.refusal} Try again in ${retryAfterSeconds} s.`, {
      retryAfterSeconds,
    });
  }
}
