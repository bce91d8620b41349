import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/library/client.ts';
import { openCatalog } from '../../src/library/index.ts';
import { scopewiseMiddleware } from '../../src/library/middleware.ts';
import { loopbackModel, saying } from '../choosing/loopback-model.ts';
import { childOf } from '../choosing/support.ts';
import { item } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';

const CATALOG = {
  agents: [{ id: 'writer' }, { id: 'asker', push: false }, { id: 'empty', neverInclude: [1] }],
  items: [
    item(1, 'Voice', { scope: { global: ['global'] } }),
    childOf(2, 1, 'Press releases'),
    childOf(3, 1, 'Blog posts'),
    item(4, 'Shop', { scope: { site_section: ['custom:/shop'] } }),
  ],
};
const promptFor = (request) => openCatalog(CATALOG).select({ agent: 'writer', ...request }).prompt;

const SOURCES = {
  'a catalog': () => openCatalog(CATALOG),
  async 'a client'() {
    const { url, withKey } = await serve(CATALOG);
    return createClient({ url, key: (await withKey({ agents: ['writer', 'asker', 'empty'] })).secret });
  },
};

describe.each(Object.keys(SOURCES))('on %s', (name) => {
  async function setUp() {
    const [endpoint, source] = [await loopbackModel(saying('Done.')), await SOURCES[name]()];
    const model = (request) =>
      wrapLanguageModel({
        model: createOpenAICompatible({ name: 'test', baseURL: endpoint.url })('small'),
        middleware: scopewiseMiddleware(source, request),
      });
    const sent = async (request, call) => {
      await generateText({ model: model(request), ...call });
      return endpoint.calls.at(-1).messages;
    };
    return { endpoint, model, sent };
  }

  test('it appends the prompt to the system prompt, with the last user message as the task', async () => {
    const { sent } = await setUp();
    const messages = [
      { role: 'user', content: 'A blog post' },
      { role: 'assistant', content: 'Here it is.' },
      { role: 'user', content: 'Now a press release' },
    ];
    const context = promptFor({ conditional: [2] });
    expect(await sent({ agent: 'writer' }, { system: 'Be brief.', messages })).toEqual([
      { role: 'system', content: `Be brief.\n\n${context}` },
      ...messages,
    ]);
    expect(await sent({ agent: 'writer' }, { messages })).toEqual([{ role: 'system', content: context }, ...messages]);
    const [{ content }] = await sent({ agent: 'writer' }, { prompt: `A press release${' x'.repeat(60_000)}` });
    expect(content).toBe(context);
  });

  test('a call adds to the request, streamed or not', async () => {
    const { endpoint, model, sent } = await setUp();
    const request = { agent: 'writer', task: 'blog', path: '/about' };
    const call = { prompt: 'A press release', providerOptions: { scopewise: { path: '/shop', task: undefined } } };
    const expected = { role: 'system', content: promptFor({ conditional: [3], path: '/shop' }) };
    expect((await sent(request, call))[0]).toEqual(expected);
    endpoint.answer = (response) =>
      response.end(
        `data: ${JSON.stringify({ choices: [{ delta: { content: 'Done.' }, finish_reason: 'stop' }] })}\n\n`,
      );
    expect(await streamText({ model: model(request), ...call }).text).toBe('Done.');
    expect(endpoint.calls[1].messages[0]).toEqual(expected);
  });

  test('it adds nothing if push is off, or if there is nothing to add', async () => {
    const { sent } = await setUp();
    const call = { prompt: 'Hello', providerOptions: { scopewise: { path: '/about' } } };
    for (const agent of ['asker', 'empty'])
      expect(await sent({ agent }, call)).toEqual([{ role: 'user', content: 'Hello' }]);
  });

  test('if the select fails, the model is not called', async () => {
    const { endpoint, sent } = await setUp();
    await expect(sent({ agent: 'nobody' }, { prompt: 'Hello' })).rejects.toThrow(/agent/);
    await expect(sent({ agent: 'writer', strict: true, maxTokens: 5 }, { prompt: 'Hello' })).rejects.toThrow(/strict/);
    expect(endpoint.calls).toEqual([]);
  });
});
