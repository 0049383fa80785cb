// A mark for each event, in the order of the log, in which a wrong clock cannot reorder them.
import type { Bundle } from './bundle.js';
import { dateAndTime, element, fill, find } from './dom.js';
import { LANES, type Selection } from './lanes.js';

const TIME_LABELS = 7;
const MARK_WIDTH_MIN = 2;
const MARK_WIDTH_MAX = 10;

export class Timeline {
  readonly #track: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #playhead: HTMLElement;
  readonly #lanes: Uint8Array;
  #shown: Uint32Array = new Uint32Array();

  constructor(root: Element, lanes: Uint8Array, choose: (number: number) => void) {
    const track = (this.#track = find(root, '.track', HTMLElement));
    this.#canvas = find(track, 'canvas', HTMLCanvasElement);
    this.#playhead = find(track, '.playhead', HTMLElement);
    this.#lanes = lanes;
    track.ariaValueMax = String(lanes.length);

    const scrub = (event: PointerEvent) => {
      const box = track.getBoundingClientRect();
      const number = Math.floor(((event.clientX - box.x) / box.width) * lanes.length);
      choose(Math.max(0, Math.min(number, lanes.length - 1)));
    };
    track.addEventListener('pointerdown', (event) => {
      track.setPointerCapture(event.pointerId);
      scrub(event);
    });
    track.addEventListener('pointermove', (event) => {
      if (track.hasPointerCapture(event.pointerId)) scrub(event);
    });
    new ResizeObserver(() => {
      this.#draw();
    }).observe(track);
  }

  #placeOf(number: number): string {
    return `${(100 * (number + 0.5)) / this.#lanes.length}%`;
  }

  async labelTimes(bundle: Bundle, axis: Element): Promise<void> {
    const numbers = Array.from({ length: TIME_LABELS }, (_, index) =>
      Math.floor((this.#lanes.length * (index + 0.5)) / TIME_LABELS),
    );
    const entries = await bundle.call('entries', [...new Set(numbers)]);
    const spansDays = new Set(entries.map(({ time }) => dateAndTime(time)[0])).size > 1;
    const labels = entries.map(({ number, time }) => {
      const [date, clock] = dateAndTime(time);
      const label = element('span', '', spansDays ? `${date} ${clock.slice(0, 5)}` : clock);
      label.style.left = this.#placeOf(number);
      return label;
    });
    fill(axis, ...labels);
  }

  show(selection: Selection): void {
    this.#shown = selection.numbers;
    this.#draw();
  }

  mark(number: number): void {
    this.#playhead.style.left = this.#placeOf(number);
    this.#track.ariaValueNow = String(number + 1);
  }

  #draw(): void {
    const canvas = this.#canvas;
    const context = canvas.getContext('2d');
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!context) return;
    const style = getComputedStyle(canvas);
    const colors = LANES.map((_, lane) => style.getPropertyValue(`--lane-${lane}`));
    const laneHeight = canvas.height / LANES.length;
    const step = canvas.width / this.#lanes.length;
    const width = Math.round(
      Math.max(
        MARK_WIDTH_MIN * devicePixelRatio,
        Math.min(step - 1, MARK_WIDTH_MAX * devicePixelRatio),
      ),
    );

    // A million events have only as many places as there are pixels.
    const lastDrawn = LANES.map(() => -1);
    for (const number of this.#shown) {
      const lane = this.#lanes[number] ?? 0;
      const x = Math.round(
        Math.max(0, Math.min((number + 0.5) * step - width / 2, canvas.width - width)),
      );
      if (lastDrawn[lane] === x) continue;
      lastDrawn[lane] = x;
      context.fillStyle = colors[lane] ?? '';
      context.fillRect(
        x,
        Math.round((lane + 0.2) * laneHeight),
        width,
        Math.round(0.6 * laneHeight),
      );
    }
  }
}
