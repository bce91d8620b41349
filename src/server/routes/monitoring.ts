import { ScopewiseError } from '../../catalog/errors.ts';
import type { Service } from '../../service/service.ts';
import { hashSecret } from '../../store/keys.ts';
import { bearerSecret, trySecret } from '../auth/authenticate.ts';
import { type Route, sendJson } from '../http/respond.ts';

/** Polls are a quarter of a second apart, so this is a link that hangs, or a large import being read. */
const BEHIND_SECONDS = 3;

export const healthRoute =
  (service: Service): Route =>
  (_, response) =>
    sendJson(response, service.isStale ? 503 : 200, { ok: !service.isStale });

/** Still ready without its database: all servers lose it together, and a balancer that dropped them would end selects. */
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

/** The token serves even when the keys are too old to trust, which is when metrics are wanted most. */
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
