import { existsSync } from 'node:fs';
import { InvalidInput } from '../../catalog/errors.ts';
import { readJson } from '../../catalog/file/read-json.ts';
import { badFile } from '../../catalog/file/text-file.ts';
import { writeWhole } from '../../catalog/file/write-whole.ts';
import { parseInput } from '../../catalog/parse-input.ts';
import { type Baseline, baselineSchema } from '../../review/lint/baseline.ts';

export function readBaseline(path: string): Baseline {
  if (!existsSync(path)) throw badFile(path, undefined, 'There is no such baseline. Write it with --update-baseline.');
  const { value, lineOf } = readJson(path);
  try {
    return parseInput(baselineSchema, value);
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    throw badFile(path, lineOf(error.problems[0]?.path ?? []), `This is not a lint baseline. ${error.message}`);
  }
}

export async function writeBaseline(path: string, baseline: Baseline): Promise<void> {
  // An existing file must be a baseline, so that a mistyped path cannot overwrite the catalog or any other file.
  if (existsSync(path)) readBaseline(path);
  await writeWhole(path, `${JSON.stringify(baseline, null, 2)}\n`);
}
