// A rating's columns, to C and back.
import { int64, numberOf, wordOf } from './arguments.js';
import { columnTypes, outcomes } from './enums.js';
import type { Native } from './native.js';
import type { Column } from './types.js';
import type { Pointer } from './wasm.js';

export interface RawColumn {
  name: string;
  type: number;
  integer: string;
  value: number | string;
}

function membersOf(native: Native, column: Column): [bigint, number, Pointer, number] {
  switch (column.type) {
    case 'single':
    case 'double':
      return [0n, column.value, 0, 0];
    case 'string':
      return [0n, 0, native.text(column.value), 0];
    case 'stream':
      return [0n, 0, native.bytes(column.value), column.value.length];
    case 'outcome':
      return [BigInt(numberOf('an outcome', outcomes, column.value)), 0, 0, 0];
    default:
      return [int64('a column', column.value), 0, 0, 0];
  }
}

/** Copies columns for the current call. */
export function passColumns(native: Native, columns: [string, Column][]): Pointer {
  const memory = native.own(native.c._js_new_columns(columns.length));
  columns.forEach(([name, column], index) => {
    const type = numberOf("a column's type", columnTypes, column.type);
    native.c._js_set_column(memory, index, native.text(name), type, ...membersOf(native, column));
  });
  return memory;
}

function bytesOf(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

function columnOf({ type: number, integer, value }: RawColumn): Column {
  const type = wordOf(columnTypes, number);
  switch (type) {
    case 'int32':
    case 'single':
    case 'double':
      return { type, value: Number(value) };
    case 'string':
      return { type, value: String(value) };
    case 'stream':
      return { type, value: bytesOf(String(value)) };
    case 'outcome':
      return { type, value: wordOf(outcomes, Number(value)) };
    default:
      return { type, value: BigInt(integer) };
  }
}

export function takeColumns(columns: RawColumn[]): Record<string, Column> {
  return Object.fromEntries(columns.map((column) => [column.name, columnOf(column)]));
}
