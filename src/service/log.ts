import { type DestinationStream, type Logger, pino, stdSerializers, stdTimeFunctions } from 'pino';
import type { Config } from '../config.ts';

/** An error's other properties can hold the row or the input that it is about. */
function describeError(error: Error): object {
  const { type, code, message, stack } = stdSerializers.err(error) ?? {};
  return { type, code, message, stack };
}

/** One JSON object a line. */
export const createLog = ({ logLevel }: Config, stream: DestinationStream): Logger =>
  pino(
    {
      level: logLevel,
      timestamp: stdTimeFunctions.isoTime,
      serializers: { err: describeError },
    },
    stream,
  );
