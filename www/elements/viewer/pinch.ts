import type { Point } from '../common/boxes.ts';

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
