import { type DestinationStream, destination, type Logger, pino, stdSerializers, stdTimeFunctions } from 'pino';
import type { Config } from '../config.ts';

/** An error's other properties can hold the row or the input that it is about. */
function describeError(error: Error): object {
  const { type, code, message, stack } = stdSerializers.err(error) ?? {};
  return { type, code, message, stack };
}

/** JSON lines on standard error, which leaves standard output to results and to MCP. */
export const createLog = ({ logLevel }: Config, stream: DestinationStream = destination(2)): Logger =>
  pino(
    {
      level: logLevel,
      timestamp: stdTimeFunctions.isoTime,
      serializers: { err: describeError },
    },
    stream,
  );
