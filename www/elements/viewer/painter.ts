import type { Rect } from '#wasm';
import type { RenderOptions } from '../../state/types.ts';
import { showBitmap } from '../common/picture.ts';

/** While zooming or resizing, the old pixels are stretched until this long after the last change. */
const SETTLE_MS = 120;

/** Keeps one canvas showing a page, or a region of it, at the scale last asked for. */
export class Painter {
  readonly canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  private wanted = '';
  private painted = false;
  private job?: AbortController;
  private timer?: number;

  constructor(
    private readonly render: (options: RenderOptions) => Promise<ImageBitmap>,
    private readonly failed: (error: unknown) => void,
  ) {}

  paint(scale: number, priority: number, region?: Rect): void {
    const wanted = JSON.stringify([scale, region]);
    if (wanted === this.wanted) return;
    this.cancel();
    this.wanted = wanted;
    this.job = new AbortController();
    const options = { scale, priority, region, signal: this.job.signal };
    const wait = this.painted || region ? SETTLE_MS : 0;
    this.timer = window.setTimeout(() => this.draw(options), wait);
  }

  clear(): void {
    this.cancel();
    if (this.painted) showBitmap(this.canvas, null);
    this.painted = false;
    this.wanted = '';
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.job?.abort();
  }

  private async draw(options: RenderOptions): Promise<void> {
    try {
      const bitmap = await this.render(options);
      if (options.signal?.aborted) return bitmap.close();
      // Sized from the bitmap, not the page, so that each of its pixels meets one of the screen's.
      const length = (points: number) => `calc(${points}px * var(--scale))`;
      Object.assign(this.canvas.style, {
        left: length(options.region?.x0 ?? 0),
        top: length(options.region?.y0 ?? 0),
        width: length(bitmap.width / options.scale),
        height: length(bitmap.height / options.scale),
      });
      showBitmap(this.canvas, bitmap);
      this.painted = true;
    } catch (error) {
      if (!options.signal?.aborted) this.failed(error);
    }
  }
}
