import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/catalog/limits.ts';
import { ADMIN_KEY, serve } from '../support/server.ts';
import { bearer, openPost } from './support.ts';

test('a chunked body is refused once it passes the limit, before it ends', async () => {
  const { sending, answer } = openPost(`${(await serve()).url}/graphql`);
  sending.write(' '.repeat(LIMITS.bodyBytes + 1));
  expect(await answer).toEqual({
    status: 413,
    errors: [{ message: expect.stringContaining('8 MiB'), extensions: { code: 'TOO_LARGE' } }],
  });
  sending.destroy();
});

test('a client can finish sending a body that was refused', async () => {
  const { sending, answer } = openPost(`${(await serve()).url}/graphql`);
  await once(sending.end(' '.repeat(4 * LIMITS.bodyBytes)), 'finish');
  expect((await answer).status).toBe(413);
});

test('a wrong key is refused without waiting for a chunked body', async () => {
  const { sending, answer } = openPost(`${(await serve()).url}/graphql`, bearer('wrong'));
  sending.write('{');
  expect((await answer).status).toBe(401);
  sending.destroy();
});

test('a client that hangs up in the middle of a chunked body is not logged as a fault of the server', async () => {
  const api = await serve();
  const socket = connect(new URL(api.url).port, '127.0.0.1');
  const headers = `host: x\r\nauthorization: Bearer ${ADMIN_KEY}\r\ncontent-type: application/json\r\ntransfer-encoding: chunked`;
  socket.end(`POST /graphql HTTP/1.1\r\n${headers}\r\n\r\n1\r\n{\r\n`).resume();
  await once(socket, 'close');
  await api.data('{ __typename }');
  expect(JSON.stringify(api.logs)).not.toContain('Unexpected error');
});
