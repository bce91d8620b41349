import type { Bucket } from '../../catalog/buckets.ts';
import type { Item, Translation } from '../../catalog/item.ts';
import { own } from '../../common/records.ts';
import type { Placement } from '../decide/delivery.ts';
import type { FilterResult } from '../decide/filter.ts';
import { BUCKET_REASONS, type Outcome, type Reason } from '../reasons.ts';
import type { Selection } from '../selection.ts';
import type { Block, Entry } from '../snapshot/entry.ts';
import { has } from '../snapshot/item-set.ts';
import { wordVerdict } from '../wording/verdict-message.ts';

export interface ScopeCheck {
  readonly scope: string;
  /** Null for a scope that is not a filter. */
  readonly result: FilterResult | null;
  /** This scope's share of the score. */
  readonly credit: number;
}

/** What became of one item, and why. Each part is worked out when it is read. */
export class Verdict {
  readonly entry: Entry;
  readonly placement: Placement | undefined;

  constructor(
    readonly selection: Selection,
    readonly rank: number,
  ) {
    this.entry = selection.snapshot.order.at(rank);
    this.placement = selection.delivery.placementOf(rank);
  }

  get item(): Item {
    return this.entry.item;
  }

  get outcome(): Outcome {
    if (this.placement) return this.placement.shortened ? 'SHORTENED' : 'DELIVERED';
    return this.bucket ? 'OMITTED' : 'EXCLUDED';
  }

  get bucket(): Bucket | null {
    const { placement, selection, rank } = this;
    if (typeof placement?.via === 'string') return placement.via;
    return (
      selection.buckets.claimOf(rank)?.bucket ??
      (placement || has(selection.absences.followers, rank) ? 'SUBCONTEXT' : null)
    );
  }

  get reason(): Reason {
    const { placement } = this;
    if (!placement) return this.selection.absences.exclusions.find(([, items]) => has(items, this.rank))?.[0] as Reason;
    if (placement.shortened) return 'TOKEN_LIMIT';
    if (typeof placement.via === 'string') return BUCKET_REASONS[placement.via];
    return this.item.subcontextType === 'REQUIRED' ? 'REQUIRED_CHILD' : 'CHOSEN_CHILD';
  }

  get score(): number {
    return this.selection.request.scoring.scoreOf(this.rank);
  }

  get message(): string {
    return wordVerdict(this);
  }

  get block(): Block {
    return this.placement?.block ?? this.entry.blockUsed(this.selection.language);
  }

  /** The language of the translation used. */
  get language(): string {
    return this.block.language;
  }

  get translation(): Translation {
    return this.block.translation;
  }

  /** Tokens of its block as it stands in the text. */
  get tokens(): number {
    return this.placement?.tokens ?? 0;
  }

  /** Each scope that the item has values for or the request subscribes to. */
  get scopes(): ScopeCheck[] {
    const { snapshot, admission, request } = this.selection;
    const { include, exclude } = this.entry;
    return [...snapshot.scopes]
      .filter(([id]) => own(include, id) || own(exclude, id) || request.scoring.scopes.includes(id))
      .map(([id, indexed]) => ({
        scope: id,
        result: admission.filters.find((filter) => filter.indexed === indexed)?.resultOf(this.rank) ?? null,
        credit: request.scoring.scoreOf(this.rank, indexed),
      }));
  }
}
