// Keys. Typed text comes through text.ts.
import { devices, keys } from '../enums.js';
import type { Controls } from './controls.js';

const meanings = new Map<string, number>([
  ['ArrowUp', keys.keyUp],
  ['ArrowDown', keys.keyDown],
  ['ArrowLeft', keys.keyLeft],
  ['ArrowRight', keys.keyRight],
  ['Enter', keys.keyEnter],
  ['Escape', keys.keyEscape],
  [' ', keys.keySpace],
  ['Tab', keys.keyTab],
  ['Backspace', keys.keyBackspace],
  ['Delete', keys.keyDelete],
  ['Home', keys.keyHome],
  ['End', keys.keyEnd],
  ['PageUp', keys.keyPageUp],
  ['PageDown', keys.keyPageDown],
]);

function isEditable(target: EventTarget | undefined): boolean {
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches('input, textarea, select'))
  );
}

/** The browser keeps its shortcuts, and an input method its keys. */
function meaningOf(event: KeyboardEvent): number {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return keys.keyOther;
  return meanings.get(event.key) ?? keys.keyOther;
}

/** Listens before the game does. `field` is the element that takes the Guide's text. */
export function listenToKeyboard(
  controls: Controls,
  field: HTMLElement,
  signal: AbortSignal,
): void {
  const onDown = (event: KeyboardEvent) => {
    const [target] = event.composedPath();
    // The page's own fields keep their keys, of which Home is one.
    if (target !== field && isEditable(target) && !controls.isGuideVisible) return;
    const key = meaningOf(event);
    const release = () => {
      const { code, location } = event;
      target?.dispatchEvent(
        new KeyboardEvent('keyup', {
          key: event.key,
          code,
          location,
          bubbles: true,
          composed: true,
        }),
      );
    };
    if (controls.press(`key ${event.code}`, { device: devices.keyboard, key }, release)) return;
    event.stopImmediatePropagation();
    const typesSpace = key === keys.keySpace && target === field;
    if (key !== keys.keyOther && !typesSpace) event.preventDefault();
  };
  const onUp = (event: KeyboardEvent) => {
    if (controls.isReleasing || controls.release(`key ${event.code}`)) return;
    event.stopImmediatePropagation();
    event.preventDefault(); // Space would press the page's focused button.
  };
  addEventListener('keydown', onDown, { capture: true, signal });
  addEventListener('keyup', onUp, { capture: true, signal });
  addEventListener(
    'blur',
    () => {
      controls.releaseAll();
    },
    { signal },
  );
}
