// Passes input to the library, which decides whether the game may see it too.
import { inputKinds } from '../enums.js';
import type { Native } from '../native.js';

/** The members of playlog_input. */
export interface Input {
  device?: number;
  key?: number;
  player?: number;
  control?: number;
  x?: number;
  y?: number;
  text?: string;
}

interface Held {
  input: Input & { control: number };
  releaseInGame: (() => void) | undefined;
}

export class Controls {
  /** Set while the game is being sent a release, which is not for the Guide. */
  isReleasing = false;
  readonly #native: Native;
  readonly #held = new Map<string, Held>();
  #lastControl = 0;

  constructor(native: Native) {
    this.#native = native;
  }

  get isGuideVisible(): boolean {
    return this.#native.isGuideVisible;
  }

  /** Returns whether the game may see the input. So do `press` and `release`. */
  send(
    kind: number,
    { device = 0, key = 0, player = 0, control = 0, x = 0, y = 0, text }: Input,
  ): boolean {
    const native = this.#native;
    if (!native.isReady) return !native.isGuideVisible;
    const clean = text?.replace(/[\0\p{Surrogate}]/gu, '');
    return Boolean(
      native.ask((c) =>
        c._js_guide_input(kind, device, key, player, control, x, y, native.text(clean)),
      ),
    );
  }

  /** `releaseInGame` runs if the Guide opens while the game takes the control for held. */
  press(name: string, input: Input, releaseInGame?: () => void): boolean {
    const control = this.#held.get(name)?.input.control ?? ++this.#lastControl;
    const held = { input: { ...input, control }, releaseInGame };
    this.#held.set(name, held);
    return this.send(inputKinds.press, held.input);
  }

  release(name: string): boolean {
    const held = this.#held.get(name);
    this.#held.delete(name);
    return !held || this.send(inputKinds.release, held.input);
  }

  /** Releases those whose names start so. A page that loses the focus is not told of releases. */
  releaseAll(prefix = ''): void {
    for (const name of this.#held.keys()) {
      if (name.startsWith(prefix)) this.release(name);
    }
  }

  /** Lets go, for the game, of what it had seen pressed when the Guide opened. */
  releaseForGame(): void {
    for (
      let control;
      this.#native.isReady && (control = this.#native.c._js_guide_next_release());
    ) {
      this.isReleasing = true;
      for (const held of this.#held.values()) {
        if (held.input.control === control) held.releaseInGame?.();
      }
      this.isReleasing = false;
    }
  }
}
