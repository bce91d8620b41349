import type { Agent } from '../catalog/agent.ts';
import type { ChangeSet, Changes } from '../catalog/change-set.ts';
import type { Check } from '../catalog/check.ts';
import { defineScope, type ScopeSettings, settingsOfScope } from '../catalog/scope.ts';
import { DEFAULT_SETTINGS } from '../catalog/settings.ts';
import type { Client } from './connection.ts';
import type { Definition } from './generated/sqlite/client.ts';

/** The rows for all that a change set holds besides items. */
export function toDefinitions(changes: ChangeSet, version: number): Definition[] {
  const rows = <Value>(
    kind: string,
    given: Changes<string, Value> | undefined,
    stored: (value: Value) => unknown = (value) => value,
  ): Definition[] =>
    [...(given ?? [])].map(
      ([id, value]) => ({ kind, id, version, data: value && JSON.stringify(stored(value)) }) as Definition,
    );
  return [
    ...rows('settings', changes.settings && new Map([['', changes.settings]])),
    ...rows('scope', changes.scopes, settingsOfScope),
    ...rows('agent', changes.agents),
    ...rows('check', changes.checks),
  ];
}

/** Of two rows for one object, the later counts. */
export function fromDefinitions(rows: readonly Definition[]): ChangeSet {
  const read = <Stored, Value = Stored>(
    kind: string,
    revive: (stored: Stored, id: string) => Value,
  ): Changes<string, Value> =>
    new Map(
      rows
        .filter((row) => row.kind === kind)
        .map(({ id, data }) => [id, data === null ? null : revive(JSON.parse(data), id)]),
    );
  return {
    settings: read('settings', (stored: object) => ({ ...DEFAULT_SETTINGS, ...stored })).get('') ?? undefined,
    scopes: read('scope', (stored: ScopeSettings, id) => defineScope(id, stored)),
    agents: read('agent', (agent: Agent) => agent),
    checks: read('check', (check: Check) => check),
  };
}

export async function agentIds(db: Client): Promise<string[]> {
  const rows = await db.definition.findMany({ where: { kind: 'agent', data: { not: null } }, select: { id: true } });
  return rows.map(({ id }) => id);
}
