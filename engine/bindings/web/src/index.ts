export { type Client, open } from './client.js';
export type { ErrorCode } from './enums.js';
export { PlaylogError } from './error.js';
export type { Gamer } from './gamer.js';
export type { Guide } from './guide/guide.js';
export type { Overlay } from './guide/overlay.js';
export type * from './types.js';
