import type { ErrorCode } from './enums.js';

/** A call has failed. The message names the cause and, where there is one, the cure. */
export class PlaylogError extends Error {
  override readonly name = 'PlaylogError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
