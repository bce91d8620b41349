import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback link to the tests' database that can be cut, or made to hang as a lost network does. */
export async function relayTo(databaseUrl) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set();
  let state = 'open';
  const server = createServer((near) => {
    if (state === 'cut') return near.resetAndDestroy();
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => state === 'open' && to.write(bytes));
      from.on('error', () => undefined).on('close', () => [sockets.delete(from), to.destroy()]);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const drop = (next) => {
    state = next;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => [drop('cut'), server.close()]);
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    cut: () => drop('cut'),
    hang: () => (state = 'hanging'),
    mend: () => drop('open'),
  };
}
