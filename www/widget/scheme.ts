// Whether the page around the widget is light or dark. Generators mark that in as many ways as
// there are generators, but all of them colour their text.

export type Scheme = 'light' | 'dark';

/** Calls back now, and whenever the scheme may have changed, until `signal` aborts. */
export function watchScheme(element: Element, show: (scheme: Scheme) => void, signal: AbortSignal) {
  const check = () => show(schemeAround(element));
  const observer = new MutationObserver(check);
  for (const root of [document.documentElement, document.body]) {
    observer.observe(root, { attributes: true });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', check, { signal });
  // Some themes fade from one scheme to the other, and some load their colours late.
  document.body.addEventListener('transitionend', check, { signal });
  addEventListener('load', check, { signal });
  check();
}

let pixel: OffscreenCanvasRenderingContext2D | null = null;

function schemeAround(element: Element): Scheme {
  // A canvas reads every way of writing a colour.
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pixel) return 'light';
  pixel.reset();
  pixel.fillStyle = getComputedStyle(element.parentElement ?? document.body).color;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? 'dark' : 'light';
}
