import { guideSwitches } from '../enums.js';
import type { Native } from '../native.js';
import type { OverlayOptions } from '../types.js';
import { Controls } from './controls.js';
import { listenToKeyboard } from './keyboard.js';
import { Pads } from './pads.js';
import { listenToPointer } from './pointer.js';
import { Sounds } from './sounds.js';
import { TextField } from './text.js';

/** The processor draws each pixel, so a larger canvas is scaled up. */
const PIXELS_MAX = 2560 * 1600;

function coverWindow(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  Object.assign(canvas.style, {
    position: 'fixed',
    inset: '0',
    width: '100%',
    height: '100%',
    zIndex: '2147483647',
  });
  document.body.append(canvas);
  return canvas;
}

function switchesOf({ guideButton = true, sounds = true }: OverlayOptions): number {
  return (
    (guideButton ? 0 : guideSwitches.noGuideButton) |
    (sounds ? 0 : guideSwitches.noSounds) |
    (matchMedia('(prefers-reduced-motion: reduce)').matches ? guideSwitches.reducedMotion : 0)
  );
}

/**
 * The Guide on a canvas. While a screen is up, the game's listeners get no keys or pointer events,
 * and they get a release for each that was held when it opened.
 */
export class Overlay {
  readonly canvas: HTMLCanvasElement;
  readonly #native: Native;
  readonly #context: CanvasRenderingContext2D;
  readonly #detaching = new AbortController();
  readonly #controls: Controls;
  readonly #pads: Pads;
  readonly #field: TextField;
  readonly #sounds = new Sounds();
  #size = { width: 0, height: 0 };
  #frame = 0;

  /** @internal */
  constructor(native: Native, options: OverlayOptions) {
    native.call((c, client) => c._playlog_guide_set_switches(client, switchesOf(options)));
    this.#native = native;
    this.canvas = options.canvas ?? coverWindow();
    const context = this.canvas.getContext('2d');
    if (!context)
      throw new TypeError('the Guide needs a canvas of its own, and this one is in use');
    this.#context = context;
    Object.assign(this.canvas.style, { pointerEvents: 'none', touchAction: 'none' });

    const { signal } = this.#detaching;
    this.#controls = new Controls(native);
    this.#pads = new Pads(this.#controls);
    this.#field = new TextField(this.#controls);
    listenToKeyboard(this.#controls, this.#field.element, signal);
    listenToPointer(this.#controls, this.canvas, signal);
    native.closing.signal.addEventListener(
      'abort',
      () => {
        this.detach();
      },
      { signal },
    );

    // Reading the size in each frame would make the browser lay the page out again.
    const observer = new ResizeObserver(() => {
      this.#size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    });
    observer.observe(this.canvas);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      if (!options.canvas) this.canvas.remove();
    });
    this.#requestFrame();
  }

  get isAttached(): boolean {
    return !this.#detaching.signal.aborted;
  }

  /** Use this for navigator.getGamepads(). A pad is null while its input is the Guide's. */
  getGamepads(): (Gamepad | null)[] {
    return this.#pads.poll();
  }

  /** Stops drawing and listening, and takes down a screen that is up. */
  detach(): void {
    if (!this.isAttached) return;
    const native = this.#native;
    this.#detaching.abort();
    cancelAnimationFrame(this.#frame);
    this.#controls.releaseAll();
    if (native.isReady && native.isGuideVisible)
      native.call((c, client) => c._playlog_guide_close(client));
    this.#field.hide();
    this.#sounds.close();
    this.canvas.style.pointerEvents = 'none';
    this.#context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  #requestFrame(): void {
    this.#frame = requestAnimationFrame(() => {
      this.#requestFrame();
      if (this.#native.isReady) this.#runFrame();
    });
  }

  #runFrame(): void {
    this.#pads.poll();
    this.#native.update();
    this.#controls.releaseForGame();
    if (!this.#native.isReady) return;
    const isVisible = this.#controls.isGuideVisible;
    this.canvas.style.pointerEvents = isVisible ? 'auto' : 'none';
    if (isVisible && document.pointerLockElement) document.exitPointerLock();
    this.#draw();
    this.#placeField();
    this.#sounds.playDue(this.#native);
  }

  #draw(): void {
    const { canvas } = this;
    const native = this.#native;
    const area = this.#size.width * this.#size.height;
    if (area === 0) return;
    const scale = Math.min(devicePixelRatio, Math.sqrt(PIXELS_MAX / area));
    const width = Math.max(Math.round(this.#size.width * scale), 1);
    const height = Math.max(Math.round(this.#size.height * scale), 1);
    native.call((c, client) => c._playlog_guide_draw_image(client, width, height, native.out));

    // A playlog_image has its pixels, its width, its height, and whether it has changed.
    const image = native.word(native.out);
    const pixels = native.word(image, 0);
    const hasChanged = Boolean(native.c.HEAPU8[image + 12]);
    if (!pixels) {
      if (hasChanged) this.#context.clearRect(0, 0, canvas.width, canvas.height);
      return;
    }
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    if (!hasChanged && !isResized) return;
    const bytes = new Uint8ClampedArray(native.c.HEAPU8.buffer, pixels, 4 * width * height);
    this.#context.putImageData(new ImageData(bytes, width, height), 0, 0);
  }

  #placeField(): void {
    const { c, client, out } = this.#native;
    if (!c._playlog_guide_wants_text(client)) {
      this.#field.hide();
      return;
    }
    const caret = c._playlog_guide_caret(client, out) ? c.HEAP32.subarray(out / 4) : [];
    const [x = 0, y = 0, , height = 0] = caret;
    const box = this.canvas.getBoundingClientRect();
    const scale = box.width / this.canvas.width;
    this.#field.show(
      this.canvas,
      new DOMRect(box.x + x * scale, box.y + y * scale, 0, height * scale),
    );
  }
}
