import { schedule, type TaskContext } from 'node-cron';
import type { Service } from '../service/service.ts';

const LATE_MS = 30_000;

/** Pulls on the configured schedule, if there is one. Gives the function that ends it. */
export function scheduleSync({ sync, log }: Service): () => void {
  const expression = sync.configuration.schedule;
  if (!expression) return () => undefined;
  const start = async ({ date }: TaskContext): Promise<void> => {
    // Every server computes the same second, and only the first to record it runs.
    const slot = date.toISOString().replace(/\.\d+/, '');
    await sync
      .start('SCHEDULE', slot)
      .catch((error) => log.error({ err: error }, 'A scheduled sync could not be started.'));
  };
  // A server that was busy at that second runs late, not never.
  const task = schedule(expression, start, { missedExecutionTolerance: LATE_MS, suppressMissedWarning: true });
  task.on('execution:missed', ({ date }) => log.warn({ due: date }, 'A scheduled sync was missed.'));
  return () => void task.destroy();
}
