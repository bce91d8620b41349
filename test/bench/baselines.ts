import promptTsx from '@vscode/prompt-tsx';
import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
import { Engine } from 'json-rules-engine';

const blocksOf = (catalog) =>
  catalog.items.map((item) => {
    const text = `- id: ${item.id}\n  label: ${item.translations.en.label}\n  guidance:\n${item.translations.en.content}`;
    return { item, priority: item.priority, text, tokens: countTokens(text) };
  });

/** The least that anyone would write: copy, sort by priority, and fill from stored token counts. No rules. */
export function sortAndFill(catalog) {
  const blocks = blocksOf(catalog);
  return ({ maxTokens }) => {
    const texts = [];
    let left = maxTokens;
    for (const block of [...blocks].sort((a, b) => b.priority - a.priority)) {
      left -= block.tokens;
      if (left < 0) break;
      texts.push(block.text);
    }
    return texts.join('\n\n');
  };
}

/**
 * What a user could install instead: a rule for each item in json-rules-engine, and @vscode/prompt-tsx to pack what passes.
 * It gets every advantage: stored token counts, only the best 100 to pack, and no translations, children or explanations.
 */
export function rulesAndPromptTsx(catalog) {
  const blocks = blocksOf(catalog);
  const engine = new Engine([], { allowUndefinedFacts: true });
  engine.addOperator('overlaps', (fact, values) => values.some((value) => fact?.includes(value)));
  engine.addOperator('avoids', (fact, values) => !values.some((value) => fact?.includes(value)));
  for (const [index, { item }] of blocks.entries()) {
    const { global: _global, use_case: _useCase, tag: _tag, ...filters } = item.scope;
    const conditions = (values, operator) => Object.entries(values).map(([fact, value]) => ({ fact, operator, value }));
    engine.addRule({
      conditions: { all: [...conditions(filters, 'overlaps'), ...conditions(item.exclude, 'avoids')] },
      event: { type: 'passes', params: { index } },
    });
  }

  const known = new Map(blocks.map(({ text, tokens }) => [text, tokens]));
  const tokenLength = ({ text }) => known.get(text) ?? countTokens(text);
  const tokenizer = {
    mode: promptTsx.OutputMode.Raw,
    tokenLength,
    countMessageTokens: ({ content }) => content.reduce((sum, part) => sum + tokenLength(part), 0),
  };
  class Context extends promptTsx.PromptElement {
    render() {
      const message = ({ text }, place) => globalThis.vscpp(promptTsx.SystemMessage, { priority: 1_000 - place }, text);
      return globalThis.vscpp(globalThis.vscppf, null, this.props.blocks.map(message));
    }
  }

  return async (request) => {
    const { subscriptions } = catalog.agents.find(({ id }) => id === request.agent);
    const segments = request.path.split('/');
    const { events } = await engine.run({
      language: segments.slice(1, 2),
      site_section: segments,
      entity_type: [`node:${request.entity.bundle}`, 'node:_all'],
      taxonomy: request.entity.terms,
      entity_item: [`node:${request.entity.id}`],
      role: request.roles,
      region: request.attributes[0].values,
    });
    const scoreOf = ({ scope }) =>
      Object.entries(subscriptions).flatMap(([id, values]) => values.filter((value) => scope[id]?.includes(value)))
        .length;
    const ranked = events
      .map(({ params }) => ({ ...blocks[params.index], score: scoreOf(blocks[params.index].item) }))
      .sort((a, b) => b.score - a.score || b.priority - a.priority);
    const { messages } = await promptTsx.renderPrompt(
      Context,
      { blocks: ranked.slice(0, 100) },
      { modelMaxPromptTokens: request.maxTokens },
      tokenizer,
    );
    return messages.flatMap(({ content }) => content.map(({ text }) => text)).join('\n\n');
  };
}
