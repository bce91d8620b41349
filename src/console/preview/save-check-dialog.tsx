import { Checkbox, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/use-api.ts';
import { isSaved } from '../api/use-edit.ts';
import { Dialog } from '../forms/dialog.tsx';
import { NumberField, TextField } from '../forms/fields.tsx';
import { ItemPicker } from '../forms/pickers.tsx';
import { useForm } from '../forms/use-form.ts';
import { PreviewDocument, type SelectRequest } from '../generated/api.ts';
import { Columns } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';

interface Props {
  request: SelectRequest;
  /** The item that is being explained. If it is absent, that is probably what the check is about. */
  item: string | null;
  onClose(): void;
}

export function SaveCheckDialog({ request, item, onClose }: Props): ReactNode {
  // Checks run against what is published.
  const query = useApi(PreviewDocument, { request, drafts: false });
  const items = query.data?.preview.items ?? [];
  const whole = items.filter(({ outcome }) => outcome === 'DELIVERED');
  const [ticked, setTicked] = useState<string[]>();
  const includes = ticked ?? whole.map((verdict) => verdict.item.id);
  const form = useForm({
    id: '',
    description: '',
    absent: items.some((verdict) => verdict.item.id === item) ? null : item,
    maxTokens: null as number | null,
  });
  const { id, description, absent, maxTokens } = form.values;
  const save = async (): Promise<void> => {
    const expect = { includes, excludes: absent ? [absent] : [], maxTokens };
    if (isSaved(await form.save(() => ({ saveCheck: { id, description, request, expect } }), 'Check saved'))) onClose();
  };
  return (
    <Dialog
      title="Save as check"
      action="Save check"
      state={form}
      disabled={!query.data}
      onSubmit={save}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        A check repeats this request against what is published. Health shows when it fails, and so does every edit that
        would break it.
      </Text>
      <TextField label="Name" required {...form.field('id')} />
      <TextField label="What it guards" placeholder="Optional" {...form.field('description')} />
      <Loaded query={query}>
        {() =>
          whole.length > 0 && (
            <Checkbox.Group label="Must be included whole" value={includes} onChange={setTicked}>
              <Stack gap="xs" mt={6} mah="14rem" p={3} style={{ overflowY: 'auto' }}>
                {whole.map((verdict) => (
                  <Checkbox key={verdict.item.id} value={verdict.item.id} label={verdict.translation.label} />
                ))}
              </Stack>
            </Checkbox.Group>
          )
        }
      </Loaded>
      <Columns width="12rem">
        <ItemPicker label="Must be absent" {...form.field('absent')} />
        <NumberField label="Most tokens" placeholder="No limit" {...form.field('maxTokens')} />
      </Columns>
    </Dialog>
  );
}
