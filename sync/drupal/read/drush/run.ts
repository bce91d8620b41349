import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { ScopewiseError } from '../../../../src/catalog/errors.ts';
import { packageFile } from '../../../../src/package-file.ts';
import { explainFailure } from './explain-failure.ts';

export interface DrushSettings {
  /** The program and its first arguments, such as `['drush', '@prod']`. No shell sees them. */
  command: readonly [string, ...string[]];
  timeoutMs: number;
}

const MARK = 'SCOPEWISE ';
const ERROR_TEXT_KEPT = 1_500;

const messageSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('config'),
    name: z.string(),
    yaml: z.string(),
    hash: z.string(),
    effective: z.string().nullish(),
  }),
  z.object({
    kind: z.literal('item'),
    id: z.string(),
    hash: z.string(),
    draftLanguages: z.array(z.string()).default([]),
    document: z.object({
      _meta: z.object({ uuid: z.string().toLowerCase(), default_langcode: z.string() }),
      default: z.record(z.string(), z.unknown()),
      translations: z.record(z.string(), z.record(z.string(), z.unknown())),
    }),
  }),
  z.object({
    kind: z.literal('entity'),
    type: z.string(),
    id: z.string(),
    uuid: z.string().nullable(),
    label: z.string(),
  }),
  z.object({
    kind: z.literal('schema'),
    fields: z.array(z.string()),
    languages: z.array(z.string()),
    lastPush: z.string().nullable().default(null),
    accounts: z.array(z.object({ id: z.string(), name: z.string() })).default([]),
  }),
  z.object({
    kind: z.literal('rolledBack'),
    reason: z.string(),
    invalid: z.array(z.object({ uuid: z.string(), reason: z.string() })),
  }),
  z.object({ kind: z.literal('end') }),
]);

export type DrushMessage = z.output<typeof messageSchema>;

/** A failure after which the site is certainly as it was. After any other, a push may have been saved. */
export class NothingSaved extends ScopewiseError {
  /** `invalid` has the UUIDs of the items that Drupal would not save, with its reasons. */
  constructor(
    message: string,
    readonly invalid: ReadonlyMap<string, string> = new Map(),
  ) {
    super('SYNC_FAILED', message);
  }
}

/**
 * Names a Drush command by its program and site alias. The other arguments are left out, since they may have secrets.
 */
export const describeDrush = ({ command: [program, ...rest] }: DrushSettings): string =>
  [basename(program), ...rest.filter((word) => /^(@[\w.-]+|drush)$/.test(word))].join(' ');

/** Runs one of our scripts on the site. It arrives on standard input, so nothing is installed there. */
export async function runDrush(
  settings: DrushSettings,
  script: 'read' | 'push',
  request: object,
  onMessage: (message: DrushMessage) => void,
): Promise<void> {
  const [program, ...words] = settings.command;
  const failure = (cause: string): ScopewiseError =>
    new ScopewiseError('SYNC_FAILED', `${describeDrush(settings)} ${cause}`);
  // Drush has no use for our secrets, and a site's settings may take our DATABASE_URL for their own.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(SCOPEWISE_|DATABASE_URL$)/.test(name)),
  );
  const child = spawn(program, [...words, 'php:script', '-'], { env });
  await once(child, 'spawn').catch((error: Error) =>
    Promise.reject(new NothingSaved(`${describeDrush(settings)} could not be started: ${error.message}.`)),
  );

  let said = '';
  let last: DrushMessage | undefined;
  let rolledBack: NothingSaved | undefined;
  const remember = (text: string): void => {
    said = (said + text).slice(-ERROR_TEXT_KEPT);
  };
  child.stderr.setEncoding('utf8').on('data', remember);
  // A command that ends without reading is reported by its exit code.
  child.stdin.on('error', () => undefined).end(codeOf(script, request));

  let timer: NodeJS.Timeout | undefined;
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) => {
      timer = setTimeout(
        () => reject(failure(`did not finish within ${settings.timeoutMs / 1000} s.`)),
        settings.timeoutMs,
      );
      child.on('close', resolve);
      createInterface({ input: child.stdout }).on('line', (line) => {
        try {
          if (!line.startsWith(MARK)) return remember(line && `${line}\n`);
          last = messageSchema.parse(JSON.parse(line.slice(MARK.length)));
          if (last.kind !== 'rolledBack') return onMessage(last);
          const invalid = new Map(last.invalid.map(({ uuid, reason }) => [uuid, reason]));
          rolledBack = new NothingSaved(
            `${describeDrush(settings)} failed: ${last.reason} Nothing was pushed.`,
            invalid,
          );
        } catch (error) {
          reject(error instanceof ScopewiseError ? error : failure('gave an answer that is cut off or garbled.'));
        }
      });
    });
    if (rolledBack) throw rolledBack;
    if (exitCode !== 0 || last?.kind !== 'end')
      throw failure(explainFailure({ exitCode, hasAnswered: last !== undefined, said }));
  } finally {
    clearTimeout(timer);
    // The command's own child processes may outlive it and keep the pipes open.
    for (const stream of child.stdio) stream?.destroy();
    child.kill();
  }
}

/** The request travels as Base64, so that no text of it can be taken for PHP. */
function codeOf(script: string, request: object): string {
  const php = (name: string): string =>
    readFileSync(packageFile(`sync/drupal/read/drush/${name}.php`), 'utf8').replace('<?php', '');
  const json = JSON.stringify(request, (_key, value) => (value instanceof Map ? Object.fromEntries(value) : value));
  const encoded = Buffer.from(json).toString('base64');
  return `$request = json_decode(base64_decode('${encoded}'), TRUE, 512, JSON_THROW_ON_ERROR);${php('common')}${php(script)}`;
}
