import { didYouMean } from '../../catalog/errors.ts';
import { unknownSections } from '../../catalog/scope.ts';
import { type LintRule, named, publishedEntries } from './finding.ts';

export const danglingSection: LintRule = {
  code: 'DANGLING_SECTION',
  severity: 'ERROR',
  description: 'An item names a site section that does not exist.',
  *find(snapshot) {
    const { scopes } = snapshot.catalog;
    const sections = Object.keys(scopes.get('site_section')?.sections ?? {});
    for (const entry of publishedEntries(snapshot)) {
      for (const section of new Set([
        ...unknownSections(scopes, entry.include),
        ...unknownSections(scopes, entry.exclude),
      ])) {
        yield {
          entry,
          message: `${named(entry)} names the section "${section}", which does not exist and so matches no page.${didYouMean(section, sections)}`,
          fix: 'Create the section, or name another.',
        };
      }
    }
  },
};
