// The selection, as two carets in the document. The browser's own shows it and may move it, but
// only the pages at its ends need to exist, and the engine gives its text.

import type { ReactiveController } from 'lit';
import type { Caret, Stretch } from '#wasm';
import { compare, endOf, startOf } from '../../state/matches.ts';
import { copyText } from '../common/clipboard.ts';
import { isTyping } from '../common/fields.ts';
import { reason } from '../common/format.ts';
import type { DocumentView, PageView } from './page.ts';
import type { Boundary } from './text-layer.ts';

const SETTLE_MS = 200;

export interface Ends {
  /** Where it was begun. */
  readonly anchor: Caret;
  readonly focus: Caret;
}

interface Copied {
  /** OCR may change the text. */
  readonly revision: number;
  readonly coming: Promise<string>;
  text?: string;
}

export class PageSelection implements ReactiveController {
  /** Kept while the browser's selection is elsewhere, as it is while a page number is typed. */
  ends: Ends | null = null;
  /** Whether the user has finished making it. */
  isSettled = false;
  private isShown = false;
  private isStale = false;
  private copied?: Copied;
  private timer?: number;
  private listening?: AbortController;

  constructor(
    private readonly host: DocumentView,
    private readonly views: ReadonlyMap<number, PageView>,
  ) {
    host.addController(this);
  }

  /** Null unless something is selected, and shows as such. */
  get stretch(): Stretch | null {
    if (!this.ends || !this.isShown) return null;
    const { anchor, focus } = this.ends;
    const order = compare(anchor, focus);
    if (order === 0) return null;
    return order < 0 ? { from: anchor, to: focus } : { from: focus, to: anchor };
  }

  /** The pages that must exist for it. */
  get pages(): number[] {
    return this.ends && this.stretch ? [this.ends.anchor.page, this.ends.focus.page] : [];
  }

  select(ends: Ends | null): void {
    this.take(ends);
    this.isStale = true;
  }

  selectAll(): void {
    this.select({ anchor: startOf(1), focus: endOf(this.host.contents.pages.length) });
    this.settle();
  }

  /** Shows it again, after the browser's selection or the words at its ends were lost. */
  restore(): void {
    if (!this.ends) return;
    this.isShown = this.isStale = true;
    this.host.requestUpdate();
  }

  /** A page's words have come, or changed. */
  mend({ number }: PageView): void {
    if (!this.pages.includes(number)) return;
    this.write();
    this.host.requestUpdate();
  }

  settle(): void {
    this.isSettled = true;
    this.prepareCopy();
    this.host.requestUpdate();
  }

  hostConnected(): void {
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener('selectionchange', () => this.read(), { signal });
    document.addEventListener('copy', (event) => this.copy(event), { signal });
    // The event does not leave a shadow root.
    for (const target of [document, this.host])
      target.addEventListener('selectstart', (event) => this.started(event), { signal });
  }

  hostDisconnected(): void {
    this.listening?.abort();
    clearTimeout(this.timer);
  }

  hostUpdated(): void {
    if (this.isStale) this.write();
    this.isStale = false;
  }

  private take(ends: Ends | null): void {
    clearTimeout(this.timer);
    Object.assign(this, { ends, isShown: true, isSettled: false, copied: undefined });
    this.host.requestUpdate();
  }

  /** Whether the words at its ends have yet to come. */
  private get isWaiting(): boolean {
    return this.pages.some((page) => !this.views.get(page)?.text);
  }

  private write(): void {
    if (this.isWaiting) return;
    const ends = this.stretch && this.ends;
    const [anchor, focus] = [ends?.anchor, ends?.focus].map((it) => it && this.boundaryOf(it));
    if (anchor && focus) getSelection()?.setBaseAndExtent(...anchor, ...focus);
    else getSelection()?.removeAllRanges();
  }

  /** Follows what keys and a touch screen's handles do to the browser's selection. */
  private read(): void {
    if (this.isStale || this.isWaiting) return;
    const range = selectedRange(this.host.renderRoot as ShadowRoot);
    const start = range && this.caretAt([range.startContainer, range.startOffset]);
    const end = range && this.caretAt([range.endContainer, range.endOffset]);
    if (!start || !end) {
      this.isShown = false;
      this.host.requestUpdate();
      return;
    }
    const shown = (caret: Caret) => {
      const boundary = this.boundaryOf(caret);
      return (boundary && this.caretAt(boundary)) ?? caret;
    };
    const before = this.stretch;
    const [keepsStart, keepsEnd] = before
      ? [compare(shown(before.from), start) === 0, compare(shown(before.to), end) === 0]
      : [];
    if (keepsStart && keepsEnd) return;
    const [anchor, focus] = keepsEnd ? [end, start] : [start, end];
    this.take({ anchor, focus });
    this.views.get(focus.page)?.text?.steady(focus);
    this.timer = window.setTimeout(() => this.settle(), SETTLE_MS);
  }

  private boundaryOf(caret: Caret): Boundary | undefined {
    return this.views.get(caret.page)?.text?.boundaryOf(caret);
  }

  private caretAt(boundary: Boundary): Caret | undefined {
    const holder = [...this.views.values()].find((view) => view.contains(boundary[0]));
    return holder?.text?.caretAt(boundary);
  }

  /** A menu's "Select all" would take only the pages that exist. No press starts on these elements. */
  private started(event: Event): void {
    const [target] = event.composedPath();
    if (target !== this.host && !(target === document.body && this.host.matches(':focus-within')))
      return;
    event.preventDefault();
    this.selectAll();
  }

  /** The event of copying cannot wait, so the text is fetched ahead. */
  private prepareCopy() {
    const { stretch, host } = this;
    const { reader, document, revision } = host;
    if (stretch && this.copied?.revision !== revision) {
      const copied: Copied = { revision, coming: reader.copy(document, stretch) };
      copied.coming.then((text) => Object.assign(copied, { text })).catch(() => {});
      this.copied = copied;
    }
    return this.copied;
  }

  private copy(event: ClipboardEvent): void {
    // A browser tells of a change to its selection only some time after.
    this.read();
    const copied = this.stretch && !isTyping(event) && this.prepareCopy();
    if (!copied) return;
    event.preventDefault();
    if (copied.text !== undefined) event.clipboardData?.setData('text/plain', copied.text);
    else
      copyText(copied.coming).catch((error) =>
        this.host.reader.notify(`The selection was not copied. ${reason(error)}`, 'error'),
      );
  }
}

function composedRanges(selection: Selection, root: ShadowRoot): StaticRange[] {
  try {
    return selection.getComposedRanges?.({ shadowRoots: [root] }) ?? [];
  } catch {
    // Safari 17 takes the roots themselves.
    return Reflect.apply(selection.getComposedRanges, selection, [root]);
  }
}

/** The browser's selection, if it lies under `root`. Browsers differ in how they reveal that. */
function selectedRange(root: ShadowRoot): AbstractRange | undefined {
  const own = (root as { getSelection?: () => Selection | null }).getSelection?.();
  const selection = own ?? getSelection();
  if (!selection?.rangeCount) return undefined;
  return [...composedRanges(selection, root), selection.getRangeAt(0)].find(
    (each) =>
      !each.collapsed && root.contains(each.startContainer) && root.contains(each.endContainer),
  );
}
