import { notifications } from '@mantine/notifications';
import type { BrokenCheckFragment } from '../generated/api.ts';
import { count, failuresOf } from '../ui/words.ts';

const MOST_CHECKS = 3;

let lastWarning: string | undefined;

/** Says that a write is stored. If it broke checks, the message stays until it is closed or the next write is stored. */
export function announce(done: string, brokenChecks: readonly BrokenCheckFragment[] = []): void {
  if (lastWarning) notifications.hide(lastWarning);
  if (brokenChecks.length === 0) {
    notifications.show({ message: done, role: 'status', withCloseButton: false, color: 'teal' });
    return;
  }
  lastWarning = notifications.show({
    title: `${done}, but ${count(brokenChecks.length, 'check')} now ${brokenChecks.length === 1 ? 'fails' : 'fail'}`,
    message: (
      <>
        {brokenChecks.slice(0, MOST_CHECKS).map((broken) => (
          <div key={broken.check.id}>
            “{broken.check.id}”: {failuresOf(broken)}
          </div>
        ))}
        Health › Checks lists every check that fails.
      </>
    ),
    color: 'orange',
    autoClose: false,
    // Under a title the text would be too faint to read.
    styles: { description: { color: 'var(--mantine-color-text)' } },
    closeButtonProps: { 'aria-label': 'Dismiss' },
  });
}
