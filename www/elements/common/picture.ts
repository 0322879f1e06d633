import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Rect } from '#wasm';
import type { DocumentId } from '../../storage/records.ts';
import { position, sizeOf, whole } from './boxes.ts';
import { ReaderView } from './reader-view.ts';
import { style } from './style.ts';

/** Below the viewer's pages. */
const PRIORITY = -2;

/**
 * A small picture of a page or a part of it, as large as fits this element's box. It holds pixels
 * only while on the screen, so a long conversation costs no more than a short one.
 */
@customElement('fr-picture')
export class Picture extends ReaderView {
  @property() document: DocumentId = '';
  @property({ type: Number }) page = 1;
  @property({ attribute: false }) region?: Rect;
  @property({ attribute: false }) marks: readonly Rect[] = [];
  /** What the canvas shows, once that is known. */
  @state() private frame?: Rect;
  @state() private visible = false;
  @query('canvas') private canvas!: HTMLCanvasElement;
  private job?: AbortController;

  constructor() {
    super();
    // Leaving the page counts as leaving the screen.
    new IntersectionObserver((entries) => {
      this.visible = entries.at(-1)?.isIntersecting ?? false;
    }).observe(this);
  }

  override updated(changed: PropertyValues) {
    if (!['visible', 'document', 'page', 'region'].some((name) => changed.has(name))) return;
    this.job?.abort();
    if (this.frame) showBitmap(this.canvas, null);
    if (!this.visible) return;
    this.job = new AbortController();
    // A deleted or locked document leaves a blank sheet, and a click on it says why.
    this.draw(this.job.signal).catch(() => undefined);
  }

  private async draw(signal: AbortSignal) {
    const { reader, document, page, region } = this;
    const size = (await reader.contents(document)).pages[page - 1];
    if (!size || signal.aborted) return;
    this.frame = region ?? whole(size);
    const { width, height } = sizeOf(this.frame);
    const fit = Math.min(this.clientWidth / width, this.clientHeight / height);
    // Small print reads better drawn large and scaled down.
    const scale = fit * Math.max(2, devicePixelRatio);
    const options = { scale, region, signal, priority: PRIORITY };
    const bitmap = await reader.render(document, page, options);
    if (signal.aborted) bitmap.close();
    else showBitmap(this.canvas, bitmap);
  }

  override render() {
    const { frame, marks } = this;
    const { width, height } = frame ? sizeOf(frame) : { width: 3, height: 4 };
    return html`<div ${style({ '--ratio': `${width / height}` })}>
      <canvas width="1" height="1"></canvas>
      ${frame ? marks.map((rect) => html`<i ${style(position(rect, frame))}></i>`) : nothing}
    </div>`;
  }

  static override styles = css`
    :host { display: grid; flex: none; place-items: center; container-type: size; }
    div {
      position: relative;
      width: min(100cqw, 100cqh * var(--ratio));
      aspect-ratio: var(--ratio);
      overflow: hidden;
      border-radius: 3px;
      background: white;
      box-shadow: 0 0 0 1px #1b2a2c26, 0 1px 3px #1b2a2c1f;
    }
    canvas, i { position: absolute; }
    canvas { inset: 0; width: 100%; height: 100%; }
    i { min-height: 2px; background: var(--fr-marker); mix-blend-mode: multiply; }
  `;
}

/** Hands a bitmap's pixels to a canvas without copying them. Null frees the canvas's memory. */
export function showBitmap(canvas: HTMLCanvasElement, bitmap: ImageBitmap | null): void {
  canvas.width = bitmap?.width ?? 1;
  canvas.height = bitmap?.height ?? 1;
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
}
