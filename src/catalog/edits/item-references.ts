import type { Catalog } from '../catalog.ts';
import { didYouMean, InvalidInput, type Problem } from '../errors.ts';
import type { ItemFields } from '../item.ts';
import { unknownSections } from '../scope.ts';

/**
 * The fields with their parent as a UUID. An import may leave a parent or a section to arrive later, but an editor who
 * names one that does not exist has made a mistake.
 */
export function resolveReferences(catalog: Catalog, fields: Partial<ItemFields>): Partial<ItemFields> {
  const problems: Problem[] = [];
  const sections = Object.keys(catalog.scopes.get('site_section')?.sections ?? {});
  for (const polarity of ['scope', 'exclude'] as const) {
    for (const section of unknownSections(catalog.scopes, fields[polarity])) {
      const message = `There is no section "${section}". For a path, write "custom:/path/*".${didYouMean(section, sections)}`;
      problems.push({ path: ['fields', polarity, 'site_section'], message });
    }
  }
  const parent = fields.parent ? catalog.item(fields.parent) : undefined;
  if (fields.parent && !parent)
    problems.push({ path: ['fields', 'parent'], message: `There is no item "${fields.parent}".` });
  if (problems.length > 0) throw new InvalidInput(problems);
  return parent ? { ...fields, parent: parent.uuid } : fields;
}
