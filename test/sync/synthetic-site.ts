// Synthetic files in the formats of Drupal's ai_context module. No site wrote them.

export const uuid = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;

export const itemPath = (n) => `recipes/guide/content/ai_context_item/${uuid(n)}.yml`;
export const SIDE = 'scopewise.side.json';
export const newItemPath = (n) => `recipes/scopewise/content/ai_context_item/${uuid(n)}.yml`;
export const configPath = (name) => `config/sync/${name}.yml`;
export const SETTINGS = configPath('ai_context.settings');
export const AGENTS = configPath('ai_context.agents');
export const CONSUMERS = configPath('ai_context.consumers');
export const SECTIONS = configPath('ai_context.scope_settings.site_section');

const field = (name, value, property = 'value') =>
  value === undefined ? '' : `${name}:\n  -\n    ${property}: ${value}\n`;
const indented = (text) => text.replace(/^(?=.)/gm, '  ');

function section({ label, content, state = 'published' }, shared = '') {
  return [
    field('status', state === 'published'),
    field('uid', 1, 'target_id'),
    field('label', label),
    field('content', content),
    shared,
    field('moderation_state', state),
    field('content_translation_outdated', false),
  ].join('');
}

/** Texts are given as YAML. `scope` is 'lost', or from beta5 on a map. */
export function itemFile(
  n,
  { label = `'Item ${n}'`, content = `"Line one.\\r\\nLine ${n}."`, state, priority = 5, parent, scope, fr } = {},
) {
  const rows = Object.entries(scope ?? {}).flatMap(([id, values]) =>
    [values].flat().map((value) => `  -\n    scope_id: ${id}\n    value: ${value}\n`),
  );
  const shared =
    field('parent', parent && uuid(parent), 'entity') +
    field('priority', priority) +
    (scope ? `scope:\n${scope === 'lost' ? '  - {  }\n' : rows.join('')}` : '');
  return [
    `_meta:\n  version: '1.0'\n  entity_type: ai_context_item\n  uuid: ${uuid(n)}\n  default_langcode: en\n`,
    parent ? `  depends:\n    ${uuid(parent)}: ai_context_item\n` : '',
    `default:\n${indented(section({ label, content, state }, shared))}`,
    fr ? `translations:\n  fr:\n${indented(indented(section(fr, field('priority', priority))))}` : '',
  ].join('');
}

export const item = (n, fields = {}) => ({ [itemPath(n)]: itemFile(n, fields) });

export const settingsFile = (more = '', maxTokens = 1500) => `_core:
  default_config_hash: abc-123
max_global_items: 3
max_tokens: ${maxTokens}
provider_config:
  temperature: 1.0
  weights:
    7: a
    5: b
  config: {  }
context_prefix: 'Follow this guidance.'
${more}`;

const list = (values, indent) =>
  values.length > 0 ? values.map((value) => `\n${indent}- ${value}`).join('') : ' {  }';

export function agentRow({
  id = 'id: writer',
  always = [],
  never = [],
  subscriptions = { use_case: ['writing'] },
  more = '',
} = {}) {
  const scopes = Object.entries(subscriptions).map(([scope, values]) => `\n      ${scope}:${list(values, '        ')}`);
  return `  -
    ${id}
    always_include:${list(always, '      ')}
    never_include:${list(never, '      ')}
    loop_aware: false
    scope_subscriptions:${scopes.join('') || ' {  }'}
${more}`;
}

export const agentsFile = (...rows) => `agents:\n${rows.map(agentRow).join('')}`;
export const consumersFile = (...rows) =>
  `consumers:\n${rows.map((row) => agentRow({ id: "consumer_id: 'agent:writer'", ...row })).join('')}`;

export const role = (id, canView = true) => ({
  [configPath(`user.role.${id}`)]:
    `id: ${id}\nis_admin: false\npermissions:${list(canView ? ["'access published ai context'"] : [], '  ')}\n`,
});

const SECTIONS_FILE =
  "enabled: true\nsections:\n  -\n    id: blog\n    label: Blog\n    patterns:\n      - /blog\n      - '/blog/*'\n";

export const beta4Site = () => ({
  [SETTINGS]: settingsFile(),
  [AGENTS]: agentsFile({}),
  [SECTIONS]: SECTIONS_FILE,
  ...item(1, { fr: { label: 'Un', content: 'Bonjour.' } }),
  ...item(2, { parent: 1 }),
  ...item(3),
});

export const beta5Site = () => ({
  [SETTINGS]: settingsFile('selection_mode: relevant\n'),
  [CONSUMERS]: consumersFile({}),
  [SECTIONS]: SECTIONS_FILE,
  ...item(1, { scope: { use_case: 'writing', tag: ["'7'", "'5'"] }, fr: { label: 'Un', content: 'Bonjour.' } }),
  ...item(2, { scope: { role: ['editor', 'writer'] } }),
  ...item(3, { scope: { site_section: 'blog', taxonomy: "'9'" } }),
});
