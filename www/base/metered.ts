/** A response's body. `onBytes` hears how much has come, and ends the download by throwing. */
export function metered(response: Response, onBytes: (received: number) => unknown): Promise<Blob> {
  let received = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, controller) {
      received += chunk.length;
      await onBytes(received);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(meter)).blob();
}
