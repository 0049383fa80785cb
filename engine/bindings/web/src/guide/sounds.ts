import type { Native } from '../native.js';

const SAMPLE_RATE = 48_000;
const FULL_SCALE = 2 ** 15;

export class Sounds {
  #context: AudioContext | undefined;

  /** Plays the Guide's sounds that are due. A browser allows none before the player's first input. */
  playDue(native: Native): void {
    while (native.c._playlog_guide_next_sound(native.client, native.out)) {
      if (!navigator.userActivation.hasBeenActive) continue;
      const first = native.word(native.out, 0) / Int16Array.BYTES_PER_ELEMENT;
      const samples = native.c.HEAP16.subarray(first, first + native.word(native.out, 1));
      const context = (this.#context ??= new AudioContext());
      const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
      buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / FULL_SCALE));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start();
    }
  }

  close(): void {
    void this.#context?.close();
    this.#context = undefined;
  }
}
