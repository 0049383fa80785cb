// What the page may ask of the worker. Long work goes in steps, so that rows are read in between.
import instantiate, { type Module } from 'viewer-module';
import type { Entry, Reason, State, Summary } from './replies.js';

const ENTRIES_PER_STEP = 25_000;

let c: Module;
let entryCount = 0;
let playhead = 0;
let latestMove = 0;
let latestSearch = 0;

/** A replay only runs forwards. This copy of all the module's memory makes a short move back quick. */
let checkpoint: { playhead: number; memory: Uint8Array } | undefined;

function withBytes<Value>(bytes: Uint8Array, use: (memory: number) => Value): Value {
  const memory = c._malloc(bytes.length + 1);
  if (!memory)
    throw new Error('the file is too large for a browser; open it with the playlog tool');
  c.HEAPU8.set(bytes, memory);
  c.HEAPU8[memory + bytes.length] = 0;
  try {
    return use(memory);
  } finally {
    c._free(memory);
  }
}

function withText<Value>(text: string, use: (memory: number) => Value): Value {
  return withBytes(new TextEncoder().encode(text), use);
}

/** Copies the bytes of the struct span that a call has returned. */
function bytesOf(reply: number): Uint8Array<ArrayBuffer> {
  if (!reply) throw new Error(c.UTF8ToString(c._viewer_error()));
  const [data = 0, size = 0] = c.HEAPU32.subarray(reply / 4);
  return c.HEAPU8.slice(data, data + size);
}

function textOf(reply: number): string {
  return new TextDecoder().decode(bytesOf(reply));
}

function pause(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

function moveTo(number: number): void {
  // After a failure the module starts over, wherever it is sent.
  playhead = number;
  bytesOf(c._viewer_move(number));
}

function rewindBefore(number: number): void {
  if (checkpoint && checkpoint.playhead <= number) {
    c.HEAPU8.set(checkpoint.memory);
    playhead = checkpoint.playhead;
  } else {
    moveTo(0);
  }
}

/** Returns false if a later move has taken over. */
async function travelTo(number: number): Promise<boolean> {
  const move = ++latestMove;
  await pause();
  if (move === latestMove && number < playhead) rewindBefore(number);
  while (move === latestMove && number - playhead > 2 * ENTRIES_PER_STEP) {
    moveTo(playhead + ENTRIES_PER_STEP);
    if (number - playhead <= 2 * ENTRIES_PER_STEP)
      checkpoint = { playhead, memory: c.HEAPU8.slice() };
    await pause();
  }
  if (move === latestMove) moveTo(number);
  return move === latestMove;
}

export const calls = {
  async open(file: File): Promise<{ summary: Summary; lanes: Uint8Array }> {
    c = await instantiate();
    const bytes = new Uint8Array(await file.arrayBuffer());
    const reply = withText(file.name, (name) =>
      withBytes(bytes, (memory) => c._viewer_open(name, memory, bytes.length)),
    );
    const summary = JSON.parse(textOf(reply)) as Summary;
    const lanes = bytesOf(c._viewer_lanes());
    entryCount = lanes.length;
    playhead = entryCount - 1;
    return { summary, lanes };
  },

  entries(numbers: number[]): Entry[] {
    return numbers.map((number) => JSON.parse(textOf(c._viewer_entry(number))) as Entry);
  },

  /** Gives a byte for each entry, or null if a later search has taken over. */
  async search(text: string): Promise<Uint8Array | null> {
    const search = ++latestSearch;
    const matches = new Uint8Array(entryCount);
    if (text === '') return matches.fill(1);
    for (let first = 0; first < entryCount && search === latestSearch; first += ENTRIES_PER_STEP) {
      const end = Math.min(first + ENTRIES_PER_STEP, entryCount);
      matches.set(bytesOf(withText(text, (wanted) => c._viewer_match(wanted, first, end))), first);
      await pause();
    }
    return search === latestSearch ? matches : null;
  },

  /** Gives the state and the Guide just after an entry, or null if a later move has taken over. */
  async move(
    number: number,
    width: number,
    height: number,
  ): Promise<{ state: State; guide: ImageData | null } | null> {
    if (!(await travelTo(number))) return null;
    const state = JSON.parse(textOf(c._viewer_state())) as State;
    const pixels = new Uint8ClampedArray(bytesOf(c._viewer_guide(width, height)).buffer);
    return { state, guide: pixels.length > 0 ? new ImageData(pixels, width, height) : null };
  },

  reasons(gamertag: string, key: string): Reason[] {
    const reply = withText(gamertag, (who) =>
      withText(key, (what) => c._viewer_reasons(who, what)),
    );
    return JSON.parse(textOf(reply)) as Reason[];
  },

  audit(): string {
    return textOf(c._viewer_audit());
  },

  findPosition(position: string): number {
    return withText(position, (digits) => c._viewer_find_position(digits));
  },
};

export type Calls = typeof calls;
