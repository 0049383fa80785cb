// The mouse, fingers and pens. While the Guide is up, its canvas is the target of their events.
import { devices, inputKinds, keys } from '../enums.js';
import type { Controls, Input } from './controls.js';

const PIXELS_PER_NOTCH = 60;
const SHIELDED_EVENTS = [
  'mousedown',
  'mouseup',
  'mousemove',
  'click',
  'dblclick',
  'auxclick',
  'contextmenu',
  'touchstart',
  'touchmove',
  'touchend',
];

const meanings = new Map<number, number>([
  [0, keys.pointerPrimary],
  [2, keys.pointerSecondary],
]);

export function listenToPointer(
  controls: Controls,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): void {
  const options = { capture: true, passive: false, signal };
  const inputOf = (event: PointerEvent): Input => {
    const box = canvas.getBoundingClientRect();
    return {
      device: event.pointerType === 'mouse' ? devices.mouse : devices.touch,
      key: meanings.get(event.button) ?? keys.keyOther,
      x: ((event.clientX - box.x) * canvas.width) / box.width,
      y: ((event.clientY - box.y) * canvas.height) / box.height,
    };
  };
  const shield = (event: Event) => {
    if (event.target !== canvas) return;
    event.stopImmediatePropagation();
    if (event.cancelable) event.preventDefault();
  };

  const onDown = (event: PointerEvent) => {
    // The rest of the page stays usable beside the Guide.
    if (controls.isGuideVisible && event.target !== canvas) return;
    const { target, pointerId, pointerType, button, clientX, clientY } = event;
    const release = () => {
      const members = { pointerId, pointerType, button, clientX, clientY, bubbles: true };
      target?.dispatchEvent(new PointerEvent('pointerup', members));
      if (pointerType === 'mouse') target?.dispatchEvent(new MouseEvent('mouseup', members));
    };
    if (!controls.press(`pointer ${pointerId}`, inputOf(event), release)) shield(event);
  };
  const onUp = (event: PointerEvent) => {
    if (controls.isReleasing || controls.release(`pointer ${event.pointerId}`)) return;
    event.stopImmediatePropagation();
  };
  const onMove = (event: PointerEvent) => {
    if (event.target === canvas) controls.send(inputKinds.move, inputOf(event));
    shield(event);
  };

  // A touchpad sends many small steps where a wheel sends one notch.
  let scrolled = 0;
  const onWheel = (event: WheelEvent) => {
    scrolled +=
      event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / PIXELS_PER_NOTCH : event.deltaY;
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches !== 0) controls.send(inputKinds.scroll, { device: devices.mouse, y: -notches });
    shield(event);
  };

  addEventListener('pointerdown', onDown, options);
  addEventListener('pointerup', onUp, options);
  addEventListener('pointercancel', onUp, options);
  addEventListener('pointermove', onMove, options);
  canvas.addEventListener('wheel', onWheel, options);
  for (const type of SHIELDED_EVENTS) canvas.addEventListener(type, shield, options);
}
