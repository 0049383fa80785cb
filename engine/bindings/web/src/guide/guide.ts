import { int32, numberOf, uint32 } from '../arguments.js';
import { guidePages, icons, toastPositions } from '../enums.js';
import { PlaylogError } from '../error.js';
import type { Native } from '../native.js';
import type {
  GuidePage,
  Keyboard,
  MessageBox,
  OverlayOptions,
  Player,
  ToastPosition,
} from '../types.js';
import { Overlay } from './overlay.js';

/** The Guide's screens. One is up at a time: showing another fails with GUIDE_VISIBLE. */
export class Guide {
  readonly #native: Native;
  #overlay: Overlay | undefined;

  /** @internal */
  constructor(native: Native) {
    this.#native = native;
  }

  /** Draws the Guide and its toasts on a canvas from now on, and gives it the page's input. */
  attach(options: OverlayOptions = {}): Overlay {
    this.#overlay?.detach();
    this.#overlay = new Overlay(this.#native, options);
    return this.#overlay;
  }

  /** Whether a screen is up. A game pauses then. Toasts do not count. */
  get isVisible(): boolean {
    return this.#native.isGuideVisible;
  }

  /** A screen that nobody can see would never be answered. */
  #expectOverlay(): Native {
    if (this.#overlay?.isAttached) return this.#native;
    throw new PlaylogError(
      'INVALID_OPERATION',
      'the Guide has no canvas; call guide.attach() first',
    );
  }

  /** Lets each player pick or create a profile. A lone player with one profile is not asked. */
  showSignIn(panes: 1 | 2 | 4 = 1): void {
    this.#expectOverlay().call((c, client) =>
      c._playlog_show_sign_in(client, uint32('panes', panes), false),
    );
  }

  showPage(page: GuidePage, player: Player = 0): void {
    const number = numberOf('the page', guidePages, page);
    this.#expectOverlay().call((c, client) =>
      c._playlog_show_page(client, int32('the player', player), number),
    );
  }

  /** Resolves with the index of the button that the player chose, or null if they cancelled. */
  async showMessageBox(box: MessageBox): Promise<number | null> {
    const native = this.#expectOverlay();
    const [first, second, third, ...others] = box.buttons as readonly (string | undefined)[];
    if (others.length > 0)
      throw new PlaylogError('INVALID_ARGUMENT', 'a message box has one to three buttons');
    const { answer } = await native.begin((c, _, user) =>
      c._js_begin_message_box(
        int32('the player', box.player ?? 0),
        native.text(box.title),
        native.text(box.text),
        native.text(first),
        native.text(second),
        native.text(third),
        int32('the focus', box.focus ?? 0),
        numberOf('the icon', icons, box.icon ?? 'none'),
        user,
      ),
    );
    return answer.cancelled ? null : answer.button;
  }

  /** Resolves with the text that the player entered, or null if they cancelled. */
  async showKeyboard(keyboard: Keyboard = {}): Promise<string | null> {
    const native = this.#expectOverlay();
    const { answer } = await native.begin((c, _, user) =>
      c._js_begin_keyboard(
        int32('the player', keyboard.player ?? 0),
        native.text(keyboard.title),
        native.text(keyboard.description),
        native.text(keyboard.text),
        Boolean(keyboard.isPassword),
        Boolean(keyboard.isPrivate),
        user,
      ),
    );
    return answer.cancelled ? null : answer.text;
  }

  /** Takes down whatever is up. A message box or keyboard resolves as cancelled. */
  close(): void {
    this.#native.call((c, client) => c._playlog_guide_close(client));
    this.#native.updateSoon();
  }

  setToastPosition(position: ToastPosition): void {
    const number = numberOf('the position', toastPositions, position);
    this.#native.call((c, client) => c._playlog_guide_set_toast_position(client, number));
  }
}
