import type { Point } from '../common/boxes.ts';
import { DOUBLE_TAP_MS } from '../common/fields.ts';

/** In pixels. */
const TAP_SLIP = 30;

/** Reports each pinch of two fingers or a trackpad, or turn of the wheel with Ctrl, as a factor. */
export function onPinch(target: HTMLElement, zoom: (factor: number, centre: Point) => void): void {
  const active = { passive: false };
  let spread = 0;

  const wheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    // A wheel's notch is many times a trackpad's step.
    const step = Math.max(-15, Math.min(15, event.deltaY));
    zoom(Math.exp(-step / 100), { x: event.clientX, y: event.clientY });
  };

  const touch = (event: TouchEvent) => {
    const [a, b] = event.touches;
    const before = spread;
    spread = a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    if (!a || !b || event.type !== 'touchmove') return;
    if (event.cancelable) event.preventDefault();
    const centre = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
    if (before > 0 && spread > 0) zoom(spread / before, centre);
  };

  target.addEventListener('wheel', wheel, active);
  target.addEventListener('touchstart', touch, { passive: true });
  target.addEventListener('touchmove', touch, active);
}

/** Reports the second of two taps at one place, which then selects and clicks nothing. */
export function onDoubleTap(target: HTMLElement, tapped: (point: Point) => void): void {
  let last: PointerEvent | null = null;
  let isDouble = false;
  // A touch that scrolls is cancelled, and never comes up.
  target.addEventListener('pointerup', (event) => {
    const isNear = last && Math.hypot(event.x - last.x, event.y - last.y) < TAP_SLIP;
    isDouble = Boolean(last && isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS);
    last = event.pointerType === 'touch' && event.isPrimary && !isDouble ? event : null;
    if (isDouble) tapped(event);
  });
  target.addEventListener('touchend', (event) => {
    if (isDouble && event.cancelable) event.preventDefault();
  });
}
