import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const saying = (content) => (response) =>
  response
    .setHeader('content-type', 'application/json')
    .end(JSON.stringify({ choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }] }));

/** An OpenAI-compatible endpoint. Set `answer` to change what it does. */
export async function loopbackModel(answer) {
  const server = createServer(async (request, response) => {
    model.calls.push({ path: request.url, authorization: request.headers.authorization, ...(await json(request)) });
    model.answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  const model = { url: `http://127.0.0.1:${server.address().port}/v1`, calls: [], answer, stop };
  return model;
}
