import { differences, withValueAt } from '../../../../src/common/field-paths.ts';
import type { FieldEdit, Subject } from '../../../state/fields.ts';
import { SETTINGS_SUBJECT } from '../../../state/fields.ts';
import { type DrupalConfig, readConfig } from '../../format/config/read-config.ts';
import type { YamlNode } from '../../format/yaml/node.ts';
import type { SiteMemory } from '../../memory/memory.ts';

/** The fields that change, in the catalog's terms, if one of a site's config objects is replaced by `document`. */
export function editsOfReplacing(
  documents: ReadonlyMap<string, YamlNode | undefined>,
  name: string,
  document: YamlNode,
): FieldEdit[] {
  // An object that only an override gives has nothing stored, which is not the same as an empty list of agents.
  const read = (objects: Iterable<[string, YamlNode | undefined]>): DrupalConfig => {
    const config = [...objects].flatMap(([key, at]) =>
      at?.entries().length ? [[key, { hash: '', document: at }] as const] : [],
    );
    return readConfig({ config: new Map(config), recipes: [] });
  };
  const [before, after] = [read(documents), read([...documents, [name, document]])];
  const between = (subject: Subject, from: unknown, to: unknown): FieldEdit[] =>
    differences(from, to).map((difference) => ({ ...subject, ...difference }));
  const ids = (collection: 'scopes' | 'agents'): string[] => [
    ...new Set([...before[collection].keys(), ...after[collection].keys()]),
  ];
  return [
    ...between(SETTINGS_SUBJECT, before.settings, after.settings),
    // A scope exists even if the site has no config for it, and an agent does not.
    ...ids('scopes').flatMap((id) =>
      between({ kind: 'SCOPE', subject: id }, before.scopes.get(id) ?? {}, after.scopes.get(id) ?? {}),
    ),
    ...ids('agents').flatMap((id) =>
      between({ kind: 'AGENT', subject: id }, before.agents.get(id), after.agents.get(id)),
    ),
  ];
}

/** Applies edits to the stored bases, as if Drupal had been read with them. */
export function withConfigEdits(site: SiteMemory, edits: readonly FieldEdit[]): SiteMemory {
  const edited = <Base>(kind: Subject['kind'], bases: [string, Base][]): [string, Base][] => {
    const byId = new Map(bases);
    for (const { subject, path, to } of edits.filter((edit) => edit.kind === kind)) {
      const base = withValueAt(byId.get(subject), path, to);
      if (base === undefined) byId.delete(subject);
      else byId.set(subject, base);
    }
    return [...byId];
  };
  return {
    ...site,
    settings: edits
      .filter(({ kind }) => kind === 'SETTINGS')
      .reduce((settings, { path, to }) => withValueAt(settings, path, to), site.settings),
    scopes: edited('SCOPE', site.scopes),
    agents: edited('AGENT', site.agents),
  };
}
