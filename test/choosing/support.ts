import { openCatalog } from '../../src/library/index.ts';

const translation = (given) => {
  const [label, purpose = ''] = [given].flat();
  return { label, purpose, content: 'Guidance.' };
};

/** A Global parent, 9000, with conditional children from 1. Each is a label, a label and a purpose, or item fields. */
export const family = (children, { parent = 'Standards', language = 'en' } = {}) => ({
  settings: { defaultLanguage: language },
  items: [
    { id: 9000, scope: { global: ['global'] }, translations: { [language]: translation(parent) } },
    ...children.map((child, index) => childOf(index + 1, 9000, child, language)),
  ],
});

export function childOf(id, parent, given, language = 'en') {
  const { text, ...fields } = typeof given === 'string' || Array.isArray(given) ? { text: given } : given;
  const translations = text && { [language]: translation(text) };
  return { id, parent, subcontextType: 'CONDITIONAL', inheritScope: true, translations, ...fields };
}

export const chosenIn = ({ items }) =>
  items
    .filter(({ reason }) => reason === 'CHOSEN_CHILD')
    .map(({ id }) => id)
    .sort((a, b) => a - b);

export function chooserOf(children, options?) {
  const catalog = openCatalog(family(children, options));
  return (task, request = {}) => chosenIn(catalog.select({ task, ...request }));
}
