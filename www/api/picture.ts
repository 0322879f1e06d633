/** The longer side of a picture for a model. */
const MOST_PIXELS = 1000;

/** Any picture that the browser can show, as a JPEG. */
export async function jpegOf(address: string): Promise<Uint8Array> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: address });
  await image.decode();
  const scale = Math.min(1, MOST_PIXELS / Math.max(image.naturalWidth, image.naturalHeight));
  const side = (natural: number) => Math.max(1, Math.round(natural * scale));
  const canvas = new OffscreenCanvas(side(image.naturalWidth), side(image.naturalHeight));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The picture could not be drawn.');
  // What is transparent would turn black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
  return new Uint8Array(await jpeg.arrayBuffer());
}
