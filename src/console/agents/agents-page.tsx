import { Button, Code } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Bot, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useCatalog } from '../api/catalog.ts';
import { useApi } from '../api/use-api.ts';
import { EditDialog } from '../forms/dialog.tsx';
import { TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { AgentsDocument } from '../generated/api.ts';
import { DataTable } from '../ui/data-table.tsx';
import { agentPath, ValueTags } from '../ui/marks.tsx';
import { Page } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { count, MODES } from '../ui/words.ts';
import { BucketIntro } from './bucket-intro.tsx';

function NewAgentDialog({ onClose }: { onClose(): void }): ReactNode {
  const navigate = useNavigate();
  const form = useForm({ id: '', label: '' });
  return (
    <EditDialog
      title="New agent"
      action="Create agent"
      done="Agent created"
      form={form}
      edit={() => ({ saveAgent: form.values })}
      onDone={() => navigate(agentPath(form.values.id.trim()))}
      onClose={onClose}
    >
      <TextField label="Name" required {...form.field('label')} />
      <TextField
        label="Id"
        required
        description="What a request calls it. It cannot be changed later."
        {...form.field('id')}
      />
    </EditDialog>
  );
}

export function AgentsPage(): ReactNode {
  const { settings, isAdmin } = useCatalog();
  const query = useApi(AgentsDocument, {});
  const [isCreating, creating] = useDisclosure();
  return (
    <Page
      title="Agents"
      lead="Who asks for context, what each cares about, and how much it gets."
      actions={
        isAdmin && (
          <Button leftSection={<Plus size={16} />} onClick={creating.open}>
            New agent
          </Button>
        )
      }
    >
      <BucketIntro />
      <div className="card">
        <Loaded query={query}>
          {({ agents }) => (
            <DataTable
              rows={agents}
              keyOf={({ id }) => id}
              empty={
                <Empty icon={Bot} title="No agents yet">
                  Add one for each assistant that asks for context.
                </Empty>
              }
              columns={[
                {
                  title: 'Agent',
                  cell: ({ id, label }) => (
                    <>
                      <Link className="name" to={agentPath(id)}>
                        {label}
                      </Link>{' '}
                      <Code>{id}</Code>
                    </>
                  ),
                },
                { title: 'Subscriptions', cell: ({ subscriptions }) => <ValueTags include={subscriptions} /> },
                {
                  title: 'Overrides',
                  cell: (agent) => `${agent.alwaysInclude.length} always, ${agent.neverInclude.length} never`,
                },
                { title: 'Mode', cell: ({ mode }) => MODES[mode ?? settings.mode] },
                {
                  title: 'Budget',
                  align: 'end',
                  cell: ({ maxTokens }) => (
                    <span className="figure">{count(maxTokens ?? settings.maxTokens, 'token')}</span>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
      {isCreating && <NewAgentDialog onClose={creating.close} />}
    </Page>
  );
}
