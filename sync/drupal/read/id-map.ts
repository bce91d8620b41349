import { existsSync } from 'node:fs';
import { badFile, readTextFile } from '../../../src/catalog/file/text-file.ts';
import { isUuid, uuid } from '../../../src/catalog/primitives.ts';
import { labelReference } from '../format/config/agents.ts';
import type { IdMap } from '../format/references.ts';
import { readYaml } from '../format/yaml/read.ts';
import { asMap } from '../format/yaml/tree.ts';
import { DRUPAL_LIMITS } from '../limits.ts';

/** Reads Drupal's item ids: a JSON or YAML map, a table of ids and UUIDs, or `2=<uuid>,7=null` itself. */
export function readIdMap(given: string): IdMap {
  if (given.includes('=') && !existsSync(given))
    return distinctPairs('--id-map', readTable('--id-map', given.split(',')));
  const text = readTextFile(given, DRUPAL_LIMITS.fileBytes);
  return distinctPairs(
    given,
    /\.(json|ya?ml)$/i.test(given) ? readMap(given, text) : readTable(given, text.split(/\r\n|\r|\n/)),
  );
}

type Pair = [reference: string, uuid: string | null];

function readMap(file: string, text: string): Pair[] {
  const document = readYaml(text, file);
  if (Array.isArray(document.tree) ? document.tree.length > 0 : !document.isCollection)
    document.fail('Expected a map from ids to UUIDs.');
  return [...asMap(document.tree).keys()].map((key) => {
    const at = document.get(key);
    if (!/^(\d+$|label:)/.test(key)) at.fail('Expected an id, or "label:" and a label.');
    return [
      key.startsWith('label:') ? labelReference(key.slice('label:'.length)) : `drupal:${Number(key)}`,
      at.optional()?.text(uuid) ?? null,
    ];
  });
}

function readTable(file: string, lines: readonly string[]): Pair[] {
  return lines.flatMap((line, index): Pair[] => {
    // Headings, comments and empty rows are skipped.
    if (!/\d/.test(line) || line.trim().startsWith('#')) return [];
    const cells = line.split(/[\s,;=:|"']+/);
    const [id, ...otherIds] = cells.filter((cell) => /^\d+(\.0+)?$/.test(cell));
    const [item, ...otherItems] = cells.filter((cell) => isUuid(cell) || cell.toLowerCase() === 'null');
    if (!id || !item || otherIds.length + otherItems.length > 0)
      throw badFile(file, index + 1, 'Expected one id, and one UUID or null.');
    return [[`drupal:${Number(id)}`, isUuid(item) ? item.toLowerCase() : null]];
  });
}

function distinctPairs(file: string, pairs: readonly Pair[]): IdMap {
  if (pairs.length === 0) throw badFile(file, undefined, 'There is no id in it.');
  const map = new Map(pairs);
  const ids = new Map(
    pairs.filter(([reference]) => reference.startsWith('drupal:')).map(([reference, item]) => [item, reference]),
  );
  const clash = pairs.find(
    ([reference, item]) =>
      map.get(reference) !== item || (item && reference.startsWith('drupal:') && ids.get(item) !== reference),
  );
  if (clash) throw badFile(file, undefined, `${clash[0]} or its UUID is given twice, with different values.`);
  return map;
}
