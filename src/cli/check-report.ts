import type { CheckResult } from '../review/checks.ts';

export interface CheckReport {
  id: string;
  passed: boolean;
  failures: { message: string; reason?: string; why?: string }[];
}

export const checkReport = ({ check, failures }: CheckResult): CheckReport => ({
  id: check.id,
  passed: failures.length === 0,
  failures: failures.map(({ message, verdict }) => ({ message, reason: verdict?.reason, why: verdict?.message })),
});

export const checkLines = ({ id, passed, failures }: CheckReport): string[] => [
  `${passed ? 'ok  ' : 'FAIL'}  ${id}`,
  ...failures.flatMap(({ message, reason, why }) => [
    `      ${message}`,
    ...(why ? [`        ${reason}: ${why}`] : []),
  ]),
];
