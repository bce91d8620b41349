import type { SelectRequest } from '../catalog/request.ts';
import type { Selector } from '../choosing/selector.ts';
import { type Selection, select } from '../selection/selection.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { oneLine } from '../selection/text.ts';
import type { Verdict } from '../selection/verdict.ts';
import { type CheckResult, runCheck } from './checks.ts';
import { plainRequests } from './plain-requests.ts';

export type ChangeKind = 'ENTERS' | 'LEAVES' | 'CUT' | 'RESTORED' | 'REWORDED';

export interface ItemChange {
  readonly kind: ChangeKind;
  readonly id: number;
  readonly label: string;
  /** Of the translation used. */
  readonly language: string;
  /** The item's verdict after the change, as a sentence. */
  readonly message: string;
}

/** How the answer to one request changes. */
export interface RequestImpact {
  readonly agent: string | undefined;
  /** The check whose request it is; undefined for an agent's plain request. */
  readonly check: string | undefined;
  readonly language: string;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  readonly changes: readonly ItemChange[];
}

export interface Impact {
  /** Only the requests whose answer changes. */
  readonly requests: readonly RequestImpact[];
  /** The checks that fail after the change, and did not before. */
  readonly broken: readonly CheckResult[];
  readonly mended: readonly CheckResult[];
}

/** Asks each agent's plain request and each check of both snapshots, and compares the answers. */
export async function impactOf(before: Snapshot, after: Snapshot, selector: Selector): Promise<Impact> {
  const requests = [...new Set([...after.catalog.agents.keys(), ...before.catalog.agents.keys()])].flatMap((agent) =>
    agentImpact(before, after, agent),
  );
  const broken: CheckResult[] = [];
  const mended: CheckResult[] = [];
  for (const check of after.catalog.checks.values()) {
    const [earlier, later] = [await runCheck(before, check, selector), await runCheck(after, check, selector)];
    const failedBefore = earlier.failures.length > 0 && before.catalog.checks.has(check.id);
    if (later.failures.length > 0 !== failedBefore) (failedBefore ? mended : broken).push(later);
    requests.push(...compare(earlier.selection, later.selection, check.id));
  }
  return { requests, broken, mended };
}

/** A further language is listed only if it fares differently from those before it, or gets other new wording. */
function agentImpact(before: Snapshot, after: Snapshot, agent: string): RequestImpact[] {
  const ask = (snapshot: Snapshot, request: SelectRequest): Selection | undefined =>
    snapshot.catalog.agents.has(agent) ? select(snapshot, request) : undefined;
  const seen = new Set<string>();
  const { catalog } = before.catalog.agents.has(agent) ? before : after;
  const { defaultLanguage, languages } = after.catalog.settings;
  return plainRequests(catalog, agent, [defaultLanguage, ...languages])
    .flatMap((request) => compare(ask(before, request), ask(after, request), undefined))
    .filter(({ changes }) => {
      const signature = changes.map(({ kind, id, language }) => [kind, id, kind === 'REWORDED' && language]).join();
      return !seen.has(signature) && seen.add(signature);
    });
}

function compare(
  before: Selection | undefined,
  after: Selection | undefined,
  check: string | undefined,
): RequestImpact[] {
  const inText = new Map(
    [...(before?.items ?? []), ...(after?.items ?? [])].map((verdict) => [verdict.item.uuid, verdict]),
  );
  const changes = [...inText].flatMap(([uuid, { item, translation, language }]): ItemChange[] => {
    const later = after?.explain(uuid);
    const kind = kindOf(before?.explain(uuid), later);
    const message = later?.message ?? (after ? 'It is deleted.' : 'The request gets no answer.');
    return kind ? [{ kind, id: item.id, label: oneLine(translation.label), language, message }] : [];
  });
  const either = after ?? before;
  if (!either || changes.length === 0) return [];
  const [tokensBefore, tokensAfter] = [before?.tokens ?? 0, after?.tokens ?? 0];
  return [{ agent: either.request.agent?.id, check, language: either.language, tokensBefore, tokensAfter, changes }];
}

function kindOf(before: Verdict | undefined, after: Verdict | undefined): ChangeKind | undefined {
  if (!before?.placement) return 'ENTERS';
  if (!after?.placement) return after?.outcome === 'OMITTED' ? 'CUT' : 'LEAVES';
  if (before.outcome !== after.outcome) return after.outcome === 'SHORTENED' ? 'CUT' : 'RESTORED';
  if (before.block.text !== after.block.text) return 'REWORDED';
  const gained = after.placement.text.length - before.placement.text.length;
  return gained === 0 ? undefined : gained < 0 ? 'CUT' : 'RESTORED';
}
