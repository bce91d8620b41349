import type { Check } from '../../../catalog/check.ts';
import { versionOf } from '../../../catalog/edits/version.ts';
import { type CheckFailure, type CheckResult, runCheck } from '../../../review/checks.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { BucketEnum } from '../enums.ts';
import { VerdictType } from '../selection/verdict.ts';

type Expectations = Check['expect'];

export const EXPECTATIONS = {
  includes: 'Items, by id or UUID, that must be delivered whole.',
  excludes: 'Items of which nothing may be in the text.',
  buckets: 'Items that must be in a certain bucket.',
  textIncludes: 'Words or phrases that must be in the text. Letter case and line breaks do not count.',
  textExcludes: 'Words or phrases that must not be in the text, not even inside a longer word.',
  maxTokens: 'The most tokens that the text may have.',
} satisfies Record<keyof Expectations, string>;

export const BLOCKING = 'Whether an edit or import that would break it is refused.';

const ExpectedBucketType = builder.objectRef<Expectations['buckets'][number]>('ExpectedBucket').implement({
  description: 'The bucket that an item must be in.',
  extensions: EDITORS,
  fields: (t) => ({
    item: t.exposeID('item', { description: 'Its id or UUID.' }),
    bucket: t.expose('bucket', { type: BucketEnum, description: 'The bucket.' }),
  }),
});

const ExpectationsType = builder.objectRef<Expectations>('Expectations').implement({
  description: "What a check's answer must be.",
  extensions: EDITORS,
  fields: (t) => ({
    includes: t.exposeIDList('includes', { description: EXPECTATIONS.includes }),
    excludes: t.exposeIDList('excludes', { description: EXPECTATIONS.excludes }),
    buckets: t.expose('buckets', { type: [ExpectedBucketType], description: EXPECTATIONS.buckets }),
    textIncludes: t.exposeStringList('textIncludes', { description: EXPECTATIONS.textIncludes }),
    textExcludes: t.exposeStringList('textExcludes', { description: EXPECTATIONS.textExcludes }),
    maxTokens: t.exposeInt('maxTokens', { nullable: true, description: EXPECTATIONS.maxTokens }),
  }),
});

const CheckFailureType = builder.objectRef<CheckFailure>('CheckFailure').implement({
  description: 'An expectation that is not met.',
  extensions: EDITORS,
  fields: (t) => ({
    message: t.exposeString('message', { description: 'What was expected, and what was found.' }),
    verdict: t.expose('verdict', {
      type: VerdictType,
      nullable: true,
      description: 'The verdict behind it, if it is about an item.',
    }),
  }),
});

export const CheckType = builder.objectRef<Check>('Check');

export const CheckResultType = builder.objectRef<CheckResult>('CheckResult').implement({
  description: 'One run of a check.',
  extensions: EDITORS,
  fields: (t) => ({
    check: t.expose('check', { type: CheckType, description: 'The check.' }),
    passed: t.boolean({
      description: 'Whether every expectation is met.',
      resolve: ({ failures }) => failures.length === 0,
    }),
    failures: t.expose('failures', { type: [CheckFailureType], description: 'Those that are not.' }),
  }),
});

CheckType.implement({
  description: 'A regression test for context: a saved request, and what its answer must be.',
  extensions: EDITORS,
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Its name.' }),
    description: t.exposeString('description', { description: 'What it guards.' }),
    blocking: t.exposeBoolean('blocking', { description: BLOCKING }),
    request: t.string({
      description: 'Its `SelectRequest`, as JSON.',
      resolve: ({ request }) => JSON.stringify(request),
    }),
    expect: t.expose('expect', { type: ExpectationsType, description: 'What the answer must be.' }),
    result: t.field({
      type: CheckResultType,
      description: 'Runs it.',
      resolve: (check, _, { state }) => runCheck(state.snapshot, check, state.service.selector),
    }),
    version: t.string({ description: 'Pass it to an edit.', resolve: versionOf }),
  }),
});

builder.queryField('checks', (t) =>
  t.field({
    type: [CheckType],
    extensions: EDITORS,
    description: 'The saved checks, by id.',
    resolve: (_, __, { state }) => [...state.snapshot.catalog.checks.values()],
  }),
);
