// A canvas takes no text, so an unseen field at the Guide's caret does: typed, pasted or composed.
import { inputKinds } from '../enums.js';
import type { Controls } from './controls.js';

export class TextField {
  readonly element = document.createElement('input');
  #focusedBefore: Element | null = null;

  constructor(controls: Controls) {
    const field = this.element;
    // The Guide has keys of its own for a touch screen, and the text may be a password.
    Object.assign(field, {
      inputMode: 'none',
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: false,
    });
    Object.assign(field.style, {
      position: 'fixed',
      width: '1px',
      padding: '0',
      border: '0',
      opacity: '0',
      pointerEvents: 'none',
    });
    const commit = () => {
      if (field.value) controls.send(inputKinds.text, { text: field.value });
      else controls.send(inputKinds.composition, { text: '' });
      field.value = '';
    };
    field.addEventListener('compositionend', commit);
    field.addEventListener('input', (event) => {
      event.stopPropagation();
      if (!(event as InputEvent).isComposing) {
        commit();
        return;
      }
      const caret = Array.from(field.value.slice(0, field.selectionEnd ?? undefined)).length;
      controls.send(inputKinds.composition, { text: field.value, control: caret });
    });
  }

  /** Takes the focus. An input method lists its candidates beside the caret, in CSS pixels. */
  show(canvas: HTMLCanvasElement, caret: DOMRect): void {
    const field = this.element;
    if (!field.isConnected) {
      this.#focusedBefore = document.activeElement;
      canvas.after(field);
    }
    Object.assign(field.style, {
      left: `${caret.x}px`,
      top: `${caret.y}px`,
      height: `${caret.height}px`,
    });
    if (document.activeElement !== field) field.focus({ preventScroll: true });
  }

  hide(): void {
    if (!this.element.isConnected) return;
    this.element.remove();
    this.element.value = '';
    if (this.#focusedBefore instanceof HTMLElement)
      this.#focusedBefore.focus({ preventScroll: true });
  }
}
