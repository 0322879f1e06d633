// The keys that act on the pages.

import { isTyping } from '../common/fields.ts';
import type { Scroller } from './scroller.ts';

const SCROLLING_KEY = /^(Arrow|Page|Home$|End$)/;

export function pressOnPages(event: KeyboardEvent, scroller: Scroller): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const { camera, selection } = scroller;
  if (isTyping(event) || altKey) return;
  const turn = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() !== 'a') return;
    scroller.focus();
    selection.selectAll();
  } else if (turn && !shiftKey && !camera.overflows) camera.turnTo(camera.page + turn);
  else if (key === '+' || key === '=') camera.stepZoom(1);
  else if (key === '-') camera.stepZoom(-1);
  else if (key === '0') camera.zoomTo('auto');
  else {
    // The browser scrolls what has the focus, which a tool may have taken. Space presses a tool.
    const scrolls = SCROLLING_KEY.test(key) || (key === ' ' && event.target === document.body);
    if (scrolls && !scroller.matches(':focus-within')) scroller.focus();
    return;
  }
  event.preventDefault();
}
