// Gamepads, which a page can only poll.
import { devices, keys } from '../enums.js';
import type { Controls } from './controls.js';

/** In the order of the standard mapping. */
const buttonKeys = [
  keys.padA,
  keys.padB,
  keys.padX,
  keys.padY,
  keys.padLeftShoulder,
  keys.padRightShoulder,
  keys.padLeftTrigger,
  keys.padRightTrigger,
  keys.padBack,
  keys.padStart,
  keys.padLeftStick,
  keys.keyOther,
  keys.padUp,
  keys.padDown,
  keys.padLeft,
  keys.padRight,
  keys.padGuide,
];

/** Each axis of the left stick has a key for a negative value, and one for a positive value. */
const axisKeys = [
  [keys.padLeft, keys.padRight],
  [keys.padUp, keys.padDown],
] as const;

// A push takes more to begin than to last, so that a stick on the edge does not chatter.
const AXIS_PUSHED = 0.55;
const AXIS_STILL_PUSHED = 0.37;

/** An embedding page may forbid gamepads, and asking then throws. */
function connectedPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

export class Pads {
  readonly #controls: Controls;
  #held = new Set<string>();

  constructor(controls: Controls) {
    this.#controls = controls;
  }

  #pressedOn(pad: Gamepad): [name: string, key: number][] {
    const pressed: [string, number][] = [];
    const isStandard = pad.mapping === 'standard';
    pad.buttons.forEach((button, index) => {
      const key = isStandard ? buttonKeys[index] : undefined;
      if (button.pressed) pressed.push([`pad ${pad.index} button ${index}`, key ?? keys.keyOther]);
    });
    axisKeys.forEach(([negative, positive], index) => {
      const value = isStandard ? (pad.axes[index] ?? 0) : 0;
      const key = value < 0 ? negative : positive;
      const name = `pad ${pad.index} stick ${key}`;
      if (Math.abs(value) > (this.#held.has(name) ? AXIS_STILL_PUSHED : AXIS_PUSHED))
        pressed.push([name, key]);
    });
    return pressed;
  }

  /** Passes every pad on, and returns them with null for each that the game may not read now. */
  poll(): (Gamepad | null)[] {
    const held = new Set<string>();
    const pads = connectedPads().map((pad) => {
      if (!pad) return null;
      let isGames = !this.#controls.isGuideVisible;
      for (const [name, key] of this.#pressedOn(pad)) {
        held.add(name);
        if (!this.#controls.press(name, { device: devices.pad, key, player: pad.index }))
          isGames = false;
      }
      return isGames ? pad : null;
    });
    for (const name of this.#held) {
      if (!held.has(name)) this.#controls.release(name);
    }
    this.#held = held;
    return pads;
  }
}
