// The list of events. Only the rows in view exist.
import type { Entry } from '../worker/replies.js';
import type { Bundle } from './bundle.js';
import { dateAndTime, element, fill, find } from './dom.js';
import type { Selection } from './lanes.js';

const ROW_HEIGHT = 26;
/** Browsers limit an element's height, so a longer list scrolls by more than a row for its height. */
const HEIGHT_MAX = 8_000_000;

export class EventList {
  readonly #scroller: HTMLElement;
  readonly #rows: HTMLElement;
  readonly #extent: HTMLElement;
  #selection: Selection;
  #first = 0;
  #scrolledTo = 0;
  #current = 0;
  #isLoading = false;
  #isStale = false;

  constructor(
    root: Element,
    readonly bundle: Bundle,
    readonly lanes: Uint8Array,
    selection: Selection,
    readonly choose: (number: number) => void,
  ) {
    this.#scroller = find(root, '.list', HTMLElement);
    this.#extent = find(root, '.extent', HTMLElement);
    this.#rows = find(root, '.rows', HTMLElement);
    this.#selection = selection;
    this.#scroller.addEventListener('scroll', () => {
      const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
      if (scrollTop === this.#scrolledTo) return;
      this.#scrolledTo = scrollTop;
      this.#first = Math.round((scrollTop / (scrollHeight - clientHeight)) * this.#lastFirst);
      void this.#load();
    });
    new ResizeObserver(() => {
      this.mark(this.#current);
    }).observe(this.#scroller);
  }

  get pageSize(): number {
    return Math.max(Math.floor(this.#scroller.clientHeight / ROW_HEIGHT), 1);
  }

  get #lastFirst(): number {
    return Math.max(this.#selection.numbers.length - this.pageSize, 0);
  }

  show(selection: Selection): void {
    this.#selection = selection;
    this.#extent.style.height = `${Math.min(selection.numbers.length * ROW_HEIGHT, HEIGHT_MAX)}px`;
    this.mark(this.#current);
  }

  /** Makes an entry the current one, and brings it into view. */
  mark(number: number): void {
    this.#current = number;
    const rank = this.#selection.rankOf(number);
    const offset = rank - this.#first;
    if (offset === -1) this.#first--;
    else if (offset === this.pageSize) this.#first++;
    else if (offset < 0 || offset > this.pageSize)
      this.#first = rank - Math.floor(this.pageSize / 2);
    this.#first = Math.max(0, Math.min(this.#first, this.#lastFirst));

    const { scrollHeight, clientHeight } = this.#scroller;
    this.#scroller.scrollTop =
      (this.#first / Math.max(this.#lastFirst, 1)) * (scrollHeight - clientHeight);
    this.#scrolledTo = this.#scroller.scrollTop;
    void this.#load();
  }

  /** One request is under way at a time, and the next is for whatever is in view by then. */
  async #load(): Promise<void> {
    this.#isStale = true;
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#isStale) {
      this.#isStale = false;
      const numbers = this.#selection.numbers.subarray(this.#first, this.#first + this.pageSize);
      const entries = await this.bundle.call('entries', [...numbers]);
      fill(
        this.#rows,
        ...entries.map((entry) => this.#row(entry)),
        entries.length === 0 && element('p', 'empty', 'No event matches.'),
      );
    }
    this.#isLoading = false;
  }

  #row(entry: Entry): HTMLElement {
    const row = element(
      'div',
      `row lane-${this.lanes[entry.number] ?? 0}`,
      element('span', 'position', entry.position ?? 'tape'),
      element('span', 'time', dateAndTime(entry.time)[1]),
      element('span', 'type', entry.type),
      element(
        'span',
        'fields',
        entry.refusal && element('b', 'bad', entry.refusal),
        entry.otherSession && element('i', '', `in ${entry.otherSession}`),
        entry.gamertag !== '' && element('bdi', 'gamertag', entry.gamertag),
        entry.fields,
      ),
    );
    row.role = 'option';
    row.ariaSelected = String(entry.number === this.#current);
    row.addEventListener('pointerdown', () => {
      this.choose(entry.number);
    });
    return row;
  }
}
