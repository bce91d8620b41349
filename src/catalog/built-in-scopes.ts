interface BuiltInScope {
  defaults: {
    label: string;
    description: string;
    subscribable: boolean;
    weight?: number;
    filter?: boolean;
    situational?: boolean;
    guarantees?: boolean;
  };
  neverSubscribable?: true;
  /** Among the scopes that guarantee, 1 is the narrowest. */
  width?: number;
  /** The form that its values must have. */
  format?: { pattern: RegExp; expected: string };
}

const pageFilter = { subscribable: false, filter: true, situational: true, guarantees: true };

export const BUILT_IN_SCOPES: ReadonlyMap<string, BuiltInScope> = new Map(
  Object.entries<BuiltInScope>({
    global: {
      defaults: {
        label: 'Global',
        description:
          'Goes to every agent ahead of all else, as long as its filters pass and the Global limit is not reached.',
        subscribable: false,
      },
      neverSubscribable: true,
      format: { pattern: /^global$/, expected: '"global"' },
    },
    use_case: {
      defaults: {
        label: 'Use cases',
        description:
          'The kinds of work that the item helps with. It ranks higher for agents that subscribe to one of them.',
        subscribable: true,
        weight: 90,
      },
    },
    tag: {
      defaults: {
        label: 'Tags',
        description: 'The topics that the item covers. It ranks higher for agents that subscribe to one of them.',
        subscribable: true,
        weight: 80,
      },
    },
    language: {
      defaults: {
        label: 'Languages',
        description: 'Limits the item to requests in these languages. It does not choose the translation.',
        ...pageFilter,
        weight: 60,
      },
      width: 5,
    },
    site_section: {
      defaults: {
        label: 'Site sections',
        description:
          'Limits the item to pages in these sections or path patterns. A request that names no page passes.',
        ...pageFilter,
        weight: 50,
      },
      width: 4,
    },
    entity_type: {
      defaults: {
        label: 'Entity types',
        description:
          'Limits the item to these kinds of content, such as articles. A request that names no entity passes.',
        ...pageFilter,
        weight: 30,
      },
      width: 3,
      format: { pattern: /^[^\s:]+:[^\s:]+$/, expected: '<type>:<bundle> or <type>:_all, such as "node:article"' },
    },
    taxonomy: {
      defaults: {
        label: 'Taxonomy terms',
        description: 'Limits the item to content that has one of these terms. A request that names no terms passes.',
        ...pageFilter,
        weight: 20,
      },
      width: 2,
    },
    entity_item: {
      defaults: {
        label: 'Specific entities',
        description: 'Limits the item to these very pieces of content, and by default guarantees it there.',
        ...pageFilter,
        situational: false,
      },
      neverSubscribable: true,
      width: 1,
      format: { pattern: /^[^\s:]+:\S+$/, expected: '<type>:<id> or <type>:<uuid>, such as "node:5"' },
    },
    role: {
      defaults: {
        label: 'Roles',
        description:
          'Limits the item to users with one of these roles. A match brings nothing in, and always include skips it.',
        subscribable: false,
        filter: true,
      },
      neverSubscribable: true,
    },
  }),
);

/** A `site_section` value that starts with this is a path pattern, not a section's id. */
export const CUSTOM_PATTERN = 'custom:';
