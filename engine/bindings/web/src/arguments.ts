// WebAssembly would silently wrap a number that does not fit its parameter. These refuse it.
import { PlaylogError } from './error.js';

function integer(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new PlaylogError(
    'OUT_OF_RANGE',
    `${name} is ${String(value)}; it must be a whole number from ${least} to ${most}`,
  );
}

export function int32(name: string, value: number): number {
  return integer(name, value, -(2 ** 31), 2 ** 31 - 1);
}

export function uint32(name: string, value: number): number {
  return integer(name, value, 0, 2 ** 32 - 1);
}

export function int64(name: string, value: number | bigint): bigint {
  if (typeof value !== 'bigint') {
    return BigInt(integer(name, value, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  }
  if (BigInt.asIntN(64, value) === value) return value;
  throw new PlaylogError('OUT_OF_RANGE', `${name} is ${value}, which does not fit in 64 bits`);
}

/** Returns the number for a word of an enumeration. */
export function numberOf<Word extends string>(
  name: string,
  words: Readonly<Record<Word, number>>,
  word: Word,
): number {
  if (Object.hasOwn(words, word)) return words[word];
  throw new PlaylogError(
    'INVALID_ARGUMENT',
    `${name} is ${JSON.stringify(word)}; it must be one of ${Object.keys(words).join(', ')}`,
  );
}

export function wordOf<Word extends string>(
  words: Readonly<Record<Word, number>>,
  number: number,
): Word {
  const word = (Object.keys(words) as Word[]).find((it) => words[it] === number);
  if (word === undefined) throw new Error(`the binding has no word for ${number}`);
  return word;
}
