import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '../api/use-api.ts';
import { EditDialog } from '../forms/dialog.tsx';
import { LongTextField, NumberField, TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { type ChecksQuery, PreviewDocument, type SelectRequest } from '../generated/api.ts';
import { Loaded } from '../ui/states.tsx';
import { type Expectations, ItemExpectations } from './item-expectations.tsx';

export type Check = ChecksQuery['checks'][number];

interface Props {
  request: SelectRequest;
  /** Left out, a new one starts from what the request gets now. */
  check?: Check;
  /** The item that Preview explains. If it is absent, that is probably what a new check is about. */
  explained?: string | null;
  onClose(): void;
}

export function CheckDialog({ request, check, explained, onClose }: Props): ReactNode {
  // Checks run against what is published.
  const query = useApi(PreviewDocument, { request, drafts: false });
  const delivered = query.data?.preview.items ?? [];
  const expected: Check['expect'] = check?.expect ?? {
    includes: delivered.filter(({ outcome }) => outcome === 'DELIVERED').map(({ item }) => item.id),
    excludes: explained && !delivered.some(({ item }) => item.id === explained) ? [explained] : [],
    buckets: [],
    maxTokens: null,
  };
  const form = useForm(
    {
      id: check?.id ?? '',
      description: check?.description ?? '',
      'expect.includes': expected.includes,
      'expect.excludes': expected.excludes,
      'expect.buckets': expected.buckets,
      'expect.maxTokens': expected.maxTokens,
    },
    check?.version,
  );
  const { id, description, ...values } = form.values;
  const lists: Expectations = {
    includes: values['expect.includes'],
    excludes: values['expect.excludes'],
    buckets: values['expect.buckets'],
  };
  const expect = { ...lists, maxTokens: values['expect.maxTokens'] };
  const isEmpty = Object.values(lists).flat().length === 0 && expect.maxTokens === null;
  const rows = (
    <ItemExpectations
      delivered={delivered}
      value={lists}
      onChange={({ includes, excludes, buckets }) =>
        form.set({ 'expect.includes': includes, 'expect.excludes': excludes, 'expect.buckets': buckets })
      }
    />
  );
  return (
    <EditDialog
      title={check ? `Edit the check “${check.id}”` : 'Save as check'}
      action="Save check"
      done="Check saved"
      form={form}
      edit={(version) => ({ saveCheck: { id, description, request, expect, version: check && version } })}
      disabled={isEmpty || !(check || query.data)}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        A check repeats its request against what is published. Health shows when it fails, and so does every edit that
        would break it.
      </Text>
      {!check && <TextField label="Name" required {...form.field('id')} />}
      <LongTextField label="What it guards" minRows={1} placeholder="Optional" {...form.field('description')} />
      {check ? rows : <Loaded query={query}>{() => rows}</Loaded>}
      <NumberField
        label="Most tokens"
        placeholder="No limit"
        description={isEmpty && 'Expect something of an item, or set this limit.'}
        {...form.field('expect.maxTokens')}
      />
    </EditDialog>
  );
}
