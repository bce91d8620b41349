import { connect } from 'node:net';

const CONNECTIONS = 16;
const READY_PER_SECOND = 20_000;

/**
 * Keeps requests in flight for a while, and gives their rate and the longest wait. It writes to sockets itself: an HTTP
 * client costs about as much as the server does, and would flatter every ratio.
 */
export async function load({ url, key, path = '/graphql', nextBody, expected, seconds = 1, until }) {
  const { hostname, port } = new URL(url);
  const head = `POST ${path} HTTP/1.1\r\nhost: ${hostname}:${port}\r\nauthorization: Bearer ${key}\r\ncontent-type: application/json\r\naccept: application/json, text/event-stream\r\n`;
  const nextRequest = () => {
    const body = nextBody();
    return Buffer.from(`${head}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  // Made beforehand, so that making them does not compete with the server.
  const ready = Array.from({ length: until ? 0 : seconds * READY_PER_SECOND }, nextRequest);
  const start = performance.now();
  const isOver = until ?? (() => performance.now() - start > seconds * 1000);
  let answered = 0;
  let longest = 0;
  const run = (resolve, reject) => {
    const socket = connect(Number(port), hostname).setEncoding('latin1').on('error', reject);
    let received = '';
    let sentAt = 0;
    const send = () => {
      if (isOver()) return resolve(socket.destroy());
      const request = ready.pop() ?? nextRequest();
      sentAt = performance.now();
      socket.write(request);
    };
    socket.on('connect', send).on('data', (chunk) => {
      received += chunk;
      const length = /content-length: (\d+)/i.exec(received)?.[1];
      if (
        length ? received.length < received.indexOf('\r\n\r\n') + 4 + Number(length) : !received.endsWith('0\r\n\r\n')
      )
        return;
      if (!received.includes(expected)) return reject(new Error(received));
      longest = Math.max(longest, performance.now() - sentAt);
      answered++;
      received = '';
      send();
    });
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, () => new Promise(run)));
  return { rate: answered / ((performance.now() - start) / 1000), longest: longest * 1000, answered };
}
