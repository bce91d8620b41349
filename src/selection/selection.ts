import type { Bucket } from '../catalog/buckets.ts';
import { ScopewiseError } from '../catalog/errors.ts';
import type { SelectRequest } from '../catalog/request.ts';
import type { SelectionMode } from '../catalog/settings.ts';
import { Admission } from './decide/admission.ts';
import { Buckets } from './decide/buckets.ts';
import { Delivery } from './decide/delivery.ts';
import type { Choice } from './decide/subcontext.ts';
import { Absences } from './explain/absences.ts';
import { Verdict } from './explain/verdict.ts';
import { VerdictList } from './explain/verdict-list.ts';
import { type Audience, deliverable } from './explain/visibility.ts';
import { STRICT_CODES, WARNING_CODES, WARNINGS, type WarningCode } from './explain/warnings.ts';
import { REASONS, type Reason } from './reasons.ts';
import { type ResolvedRequest, resolveRequest } from './request/request.ts';
import { countFirsts, difference, has, type ItemSet, intersection, members, NONE, union } from './snapshot/item-set.ts';
import type { Snapshot } from './snapshot/snapshot.ts';
import { renderPrompt, SEPARATOR } from './text.ts';
import { wordWarning } from './wording/warning-message.ts';

export interface SelectOptions {
  /** Who reads the answer; by default an editor. It changes what is explained, never the text. */
  readonly audience?: Audience;
  /** Used when the request has no `conditional` list. */
  readonly choice?: Choice;
  /** The id under which its use is recorded. */
  readonly id?: string;
}

export interface Warning {
  readonly code: WarningCode;
  readonly message: string;
  /** The items that it is about, of those that the audience may see. */
  readonly verdicts: VerdictList;
}

/** Decides which items go into a prompt. The same catalog and request always give the same answer. */
export function select(snapshot: Snapshot, request: SelectRequest, options: SelectOptions = {}): Selection {
  const selection = new Selection(snapshot, resolveRequest(snapshot, request), options);
  const fatal = request.strict ? selection.warnings.filter(({ code }) => STRICT_CODES.includes(code)) : [];
  if (fatal.length === 0) return selection;
  const message = `This request is strict, so no text is returned. ${fatal.map((warning) => warning.message).join(' ')}`;
  throw new ScopewiseError('STRICT_VIOLATION', message, { warnings: fatal.map(({ code }) => code) });
}

/** The answer to one request. The text is decided at once; whatever explains it, when it is read. */
export class Selection {
  readonly id: string | undefined;
  readonly admission: Admission;
  readonly buckets: Buckets;
  readonly delivery: Delivery;
  readonly audience: Audience;
  readonly choice: Choice | undefined;
  /** The conditional children to place. */
  readonly chosen: ItemSet;
  #absences: Absences | undefined;
  #visible: ItemSet | undefined;
  #warnings: readonly Warning[] | undefined;

  constructor(
    readonly snapshot: Snapshot,
    readonly request: ResolvedRequest,
    { audience = 'editor', choice, id }: SelectOptions,
  ) {
    this.id = id;
    this.audience = audience;
    this.choice = request.conditional ? undefined : choice;
    this.chosen =
      request.conditional ??
      (choice ? snapshot.setOf([...choice.chosen.keys()].flatMap((id) => snapshot.order.entry(id) ?? [])) : NONE);
    this.admission = new Admission(snapshot, request);
    this.buckets = new Buckets(snapshot, request, this.admission);
    this.delivery = new Delivery(snapshot, request, this.admission, this.chosen, this.buckets);
  }

  get text(): string {
    return this.delivery.placements.map(({ text }) => text).join(SEPARATOR);
  }

  get prompt(): string {
    return renderPrompt(this.snapshot.catalog.settings.prefix, this.text);
  }

  get tokens(): number {
    const last = this.delivery.placements.at(-1);
    return last ? this.maxTokens - last.room + last.tokens : 0;
  }

  get maxTokens(): number {
    return this.request.limits.maxTokens;
  }

  get mode(): SelectionMode {
    return this.request.limits.mode;
  }

  get catalogVersion(): string {
    return this.snapshot.version;
  }

  get language(): string {
    return this.request.situation.language;
  }

  /** Delivered and shortened items, in the order of the text. */
  get items(): Verdict[] {
    return this.delivery.placements.map(({ rank }) => new Verdict(this, rank));
  }

  get absences(): Absences {
    this.#absences ??= new Absences(this);
    return this.#absences;
  }

  /** The items that the audience may learn anything about. Every verdict, count and message keeps to these. */
  get visible(): ItemSet {
    this.#visible ??=
      this.audience === 'editor' ? this.snapshot.all : deliverable(this.snapshot, this.request, this.admission);
    return this.#visible;
  }

  /** The same text, explained to another audience. */
  explainedTo(audience: Audience): Selection {
    return new Selection(this.snapshot, this.request, { audience, choice: this.choice, id: this.id });
  }

  /** An item's verdict, by id or UUID. Undefined alike for an unknown item and one that the audience may not see. */
  explain(reference: string): Verdict | undefined {
    const entry = this.snapshot.entry(reference);
    const rank = entry && this.snapshot.order.rankOf(entry);
    return rank !== undefined && has(this.visible, rank) ? new Verdict(this, rank) : undefined;
  }

  /** In standard order. */
  verdicts(items: ItemSet): VerdictList {
    return new VerdictList(this, intersection(items, this.visible));
  }

  /** A bucket's items in its own order, omitted ones included. */
  bucket(bucket: Bucket): VerdictList {
    const list = this.buckets.lists.find((candidate) => candidate.bucket === bucket);
    return list
      ? new VerdictList(this, list.kept, () => list.ranks())
      : this.verdicts(difference(this.absences.followers, this.absences.claimed));
  }

  excluded(reasons?: readonly Reason[]): VerdictList {
    const { excluded, exclusions } = this.absences;
    if (!reasons) return this.verdicts(excluded);
    const firstWith = (reason: Reason): ItemSet => {
      const at = exclusions.findIndex(([other]) => other === reason);
      const earlier = union(exclusions.slice(0, at).map(([, items]) => items));
      return difference(exclusions[at]?.[1] ?? NONE, earlier);
    };
    return this.verdicts(intersection(excluded, union([...new Set(reasons)].map(firstWith))));
  }

  /** How many items have each reason, for the reasons that any has. */
  get reasonCounts(): { reason: Reason; count: number }[] {
    const { exclusions, inText } = this.absences;
    const absent = countFirsts(
      difference(this.visible, inText),
      exclusions.map(([, items]) => items),
    );
    const counts = new Map(exclusions.map(([reason], at) => [reason, absent[at]]));
    for (const { reason } of this.items) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    return REASONS.map((reason) => ({ reason, count: counts.get(reason) ?? 0 })).filter(({ count }) => count > 0);
  }

  /** The conditional children that a second request could ask for. */
  get offers(): Verdict[] {
    return Array.from(members(this.absences.notChosen), (rank) => new Verdict(this, rank));
  }

  get warnings(): readonly Warning[] {
    this.#warnings ??= WARNING_CODES.flatMap((code) => this.warning(code) ?? []);
    return this.#warnings;
  }

  warning(code: WarningCode): Warning | undefined {
    const items = WARNINGS[code](this);
    if (!items) return undefined;
    const message = (): string => wordWarning(code, items, this);
    return {
      code,
      verdicts: this.verdicts(items),
      get message(): string {
        return message();
      },
    };
  }
}
