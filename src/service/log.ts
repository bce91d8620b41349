import { type DestinationStream, type Logger, pino, stdSerializers, stdTimeFunctions } from 'pino';
import type { Config } from '../config.ts';

/** Logs only these properties of an error. The others can hold a row or an input, and so restricted text. */
function describeError(error: Error): object {
  const { type, code, message, stack } = stdSerializers.err(error) ?? {};
  return { type, code, message, stack };
}

/** A logger that writes one JSON object on each line. */
export const createLog = ({ logLevel }: Config, stream: DestinationStream): Logger =>
  pino(
    {
      level: logLevel,
      timestamp: stdTimeFunctions.isoTime,
      serializers: { err: describeError },
    },
    stream,
  );
