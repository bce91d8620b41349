import { ScopewiseError } from '../../catalog/errors.ts';
import type { Service } from '../../service/service.ts';
import { hashSecret } from '../../store/keys.ts';
import { bearerSecret, trySecret } from '../auth/authenticate.ts';
import { type Route, sendJson } from '../http/respond.ts';

/**
 * Past this age of the snapshot, the database is reported as slow. It is polled four times a second, so either the
 * connection hangs or a large import is being read.
 */
const BEHIND_SECONDS = 3;

export const healthRoute =
  (service: Service): Route =>
  (_, response) =>
    sendJson(response, service.isStale ? 503 : 200, { ok: !service.isStale });

/**
 * A server stays ready without its database until its snapshot is too old. All servers lose the database together, so a
 * load balancer that dropped them would stop every select.
 */
export const readinessRoute =
  (service: Service): Route =>
  (_, response) => {
    const { isStale, disconnected, snapshotAgeSeconds: age, config } = service;
    const { isGone } = service.store.database;
    sendJson(response, isStale ? 503 : 200, {
      ready: !isStale,
      database: isGone ? 'gone' : disconnected ? 'unreachable' : age > BEHIND_SECONDS ? 'slow' : 'connected',
      snapshotAgeSeconds: Number.isFinite(age) ? Math.floor(age) : null,
      answersForSeconds: Math.max(0, Math.ceil(config.maxStaleSeconds - age)),
    });
  };

/** The metrics token works even when the keys in memory are too old to trust, which is when metrics are needed most. */
export const metricsRoute =
  (service: Service): Route =>
  async (request, response) => {
    const { config, keyring, metrics } = service;
    const secret = bearerSecret(request);
    const isToken = config.metricsToken !== undefined && hashSecret(secret) === hashSecret(config.metricsToken);
    const isAdmin = !service.isStale && keyring.keyOfSecret(secret)?.level === 'ADMIN';
    if (!secret || !trySecret(service, request, secret, isToken || isAdmin))
      throw new ScopewiseError(
        'UNAUTHENTICATED',
        'Send SCOPEWISE_METRICS_TOKEN, or an admin key, as "Authorization: Bearer <token>".',
      );
    const text = await metrics.registry.metrics();
    response.writeHead(200, { 'content-type': metrics.registry.contentType, 'cache-control': 'no-store' }).end(text);
  };
