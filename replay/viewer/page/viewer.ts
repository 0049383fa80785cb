// An open bundle: it keeps the timeline, the list, the Guide and the state at one playhead.
import type { Summary } from '../worker/replies.js';
import { showAudit } from './audit.js';
import type { Bundle } from './bundle.js';
import { counted, element, fill, find, link } from './dom.js';
import { LANES, Selection } from './lanes.js';
import { EventList } from './list.js';
import { showState } from './state.js';
import { explainVerdict, showEntry, showSummary } from './summary.js';
import { Timeline } from './timeline.js';

const NARROWEST_GUIDE = 480;

export class Viewer {
  readonly #timeline: Timeline;
  readonly #list: EventList;
  readonly #isLaneShown = LANES.map(() => true);
  #matches: Uint8Array | undefined;
  #selection: Selection;
  #current = -1;

  constructor(
    readonly root: HTMLElement,
    readonly bundle: Bundle,
    readonly lanes: Uint8Array,
  ) {
    this.#selection = new Selection(lanes, this.#isLaneShown);
    this.#timeline = new Timeline(root, lanes, this.#choose);
    this.#list = new EventList(root, bundle, lanes, this.#selection, this.#choose);
  }

  #part(selector: string): HTMLElement {
    return find(this.root, selector, HTMLElement);
  }

  /** A bug is most often at the end of its report, so the playhead starts there. */
  start(name: string, summary: Summary): void {
    showSummary(this.#part('.summary'), name, summary);
    fill(this.#part('.verdict'), ...explainVerdict(summary, this.#choose));
    this.#addLaneSwitches();
    this.#listen();
    this.#filter();
    this.#choose(summary.replay.kind === 'differs' ? summary.replay.entry : this.lanes.length - 1);
    void this.#timeline.labelTimes(this.bundle, this.#part('.axis'));
    this.#part('.list').focus();
  }

  #addLaneSwitches(): void {
    const counts = LANES.map(() => 0);
    for (const lane of this.lanes) counts[lane] = (counts[lane] ?? 0) + 1;
    const switches = LANES.map((name, lane) => {
      const box = Object.assign(element('input', ''), { type: 'checkbox', checked: true });
      box.addEventListener('change', () => {
        this.#isLaneShown[lane] = box.checked;
        this.#filter();
      });
      return element(
        'label',
        `lane-${lane}`,
        box,
        name,
        element('small', '', counts[lane]?.toLocaleString('en')),
      );
    });
    fill(this.#part('.lanes'), ...switches);
  }

  #listen(): void {
    const search = find(this.root, '.search', HTMLInputElement);
    search.addEventListener('input', () => void this.#search(search.value));
    for (const button of this.root.querySelectorAll<HTMLElement>('[data-step]')) {
      button.addEventListener('click', () => {
        this.#step(Number(button.dataset.step));
      });
    }
    this.#part('.events-tab').addEventListener('click', () => {
      this.#showTab('events');
    });
    this.#part('.audit-tab').addEventListener('click', () => {
      this.#showTab('audit');
    });
  }

  /** Acts on a key, and returns whether it has a meaning. */
  press(event: KeyboardEvent): boolean {
    const search = find(this.root, '.search', HTMLInputElement);
    if (this.root.dataset.tab === 'audit' || event.ctrlKey || event.metaKey || event.altKey)
      return false;
    const page = this.#list.pageSize;
    const rows: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
    };
    if (event.target === search) Object.assign(rows, { Enter: event.shiftKey ? -1 : 1 });
    else Object.assign(rows, { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity });
    const step = rows[event.key];
    if (step) this.#step(step);
    else if (event.key === '/' && event.target !== search) search.select();
    else return false;
    return true;
  }

  #step(rows: number): void {
    this.#choose(this.#selection.step(this.#current, rows));
  }

  #filter(): void {
    const selection = (this.#selection = new Selection(
      this.lanes,
      this.#isLaneShown,
      this.#matches,
    ));
    const shown = selection.numbers.length;
    const all = counted(this.lanes.length, 'event');
    fill(
      this.#part('.count'),
      shown === this.lanes.length ? all : `${shown.toLocaleString('en')} of ${all}`,
    );
    this.#timeline.show(selection);
    this.#list.show(selection);
  }

  async #search(text: string): Promise<void> {
    fill(this.#part('.count'), 'Searching…');
    const matches = await this.bundle.call('search', text);
    if (!matches) return;
    this.#matches = matches;
    this.#filter();
  }

  #showTab(tab: 'events' | 'audit'): void {
    this.root.dataset.tab = tab;
    this.#part('.events-tab').ariaPressed = String(tab === 'events');
    this.#part('.audit-tab').ariaPressed = String(tab === 'audit');
  }

  async audit(): Promise<void> {
    const frame = find(this.root, '.audit', HTMLIFrameElement);
    const findings = await showAudit(frame, await this.bundle.call('audit'), this.#goToPosition);
    if (findings > 0)
      this.#part('.audit-tab').append(element('span', 'badge bad', counted(findings, 'finding')));
  }

  readonly #goToPosition = (position: string): void => {
    this.#showTab('events');
    void this.bundle.call('findPosition', position).then(this.#choose);
  };

  readonly #explain = async (gamertag: string, key: string): Promise<Node[]> => {
    const reasons = await this.bundle.call('reasons', gamertag, key);
    return reasons.map(({ message, position }) =>
      element(
        'p',
        '',
        `${message} `,
        position &&
          link(`Position ${position}`, () => {
            this.#goToPosition(position);
          }),
      ),
    );
  };

  readonly #choose = (number: number): void => {
    if (number === this.#current) return;
    this.#current = number;
    this.#timeline.mark(number);
    this.#list.mark(number);
    void this.#showMoment(number);
  };

  async #showMoment(number: number): Promise<void> {
    const moment = this.#part('.moment');
    const screen = this.#part('.screen');
    const canvas = find(screen, 'canvas', HTMLCanvasElement);
    const width = Math.max(Math.round(screen.clientWidth * devicePixelRatio), NARROWEST_GUIDE);
    const height = Math.round((width * 9) / 16);
    moment.ariaBusy = 'true';
    const [entry] = await this.bundle.call('entries', [number]);
    if (!entry || number !== this.#current) return;
    showEntry(this.#part('.entry'), entry);

    const reached = await this.bundle.call('move', number, width, height);
    if (!reached) return;
    Object.assign(canvas, { width, height });
    if (reached.guide) canvas.getContext('2d')?.putImageData(reached.guide, 0, 0);
    const absence = reached.state.players
      ? 'The Guide showed nothing here.'
      : 'The replay does not reach this event.';
    fill(this.#part('.caption'), !reached.guide && absence);
    showState(this.#part('.state'), reached.state, this.#explain);
    if (number === this.#current) moment.ariaBusy = 'false';
  }
}
