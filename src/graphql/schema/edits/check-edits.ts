import type { Check } from '../../../catalog/check.ts';
import type { EveryField } from '../../../common/every-field.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { BucketEnum } from '../enums.ts';
import { BLOCKING, EXPECTATIONS } from '../review/check.ts';
import { SelectRequestInput } from '../selection/request.ts';
import { exposeEdit, ID, VERSION, VERSION_UNLESS_NEW } from './edit-definition.ts';

const ExpectedBucketInput = builder.inputType('ExpectedBucketInput', {
  description: 'The bucket that an item must be in.',
  fields: (t) =>
    ({
      item: t.id({ required: true, description: 'Its id or UUID.' }),
      bucket: t.field({ type: BucketEnum, required: true, description: 'The bucket.' }),
    }) satisfies EveryField<Check['expect']['buckets'][number]>,
});

const ExpectationsInput = builder.inputType('ExpectationsInput', {
  description: "What a check's answer must be. Give at least one part.",
  fields: (t) =>
    ({
      includes: t.idList({ description: EXPECTATIONS.includes }),
      excludes: t.idList({ description: EXPECTATIONS.excludes }),
      buckets: t.field({ type: [ExpectedBucketInput], description: EXPECTATIONS.buckets }),
      textIncludes: t.stringList({ description: EXPECTATIONS.textIncludes }),
      textExcludes: t.stringList({ description: EXPECTATIONS.textExcludes }),
      maxTokens: t.int({ description: EXPECTATIONS.maxTokens }),
    }) satisfies EveryField<Check['expect']>,
});

export const checkEdits = {
  saveCheck: exposeEdit(
    'Creates or replaces a check.',
    EDITORS,
    builder.inputType('SaveCheckInput', {
      description: 'A check.',
      fields: (t) =>
        ({
          id: t.id(ID),
          version: t.string(VERSION_UNLESS_NEW),
          description: t.string({ description: 'What the check is for.' }),
          blocking: t.boolean({ description: BLOCKING }),
          request: t.field({ type: SelectRequestInput, required: true, description: 'The request to make.' }),
          expect: t.field({ type: ExpectationsInput, required: true, description: 'What the answer must be.' }),
        }) satisfies EveryField<Check, never, 'version'>,
    }),
  ),
  deleteCheck: exposeEdit(
    'Removes a check.',
    EDITORS,
    builder.inputType('DeleteCheckInput', {
      description: 'What to remove.',
      fields: (t) => ({ id: t.id(ID), version: t.string(VERSION) }),
    }),
  ),
};
