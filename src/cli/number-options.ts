import { InvalidArgumentError } from 'commander';
import { LIMITS } from '../catalog/limits.ts';

export function positiveNumber(given: string): number {
  if (/^[1-9]\d*$/.test(given) && Number(given) < LIMITS.integer) return Number(given);
  throw new InvalidArgumentError(`Expected a whole number, 1 or more and below ${LIMITS.integer}.`);
}
