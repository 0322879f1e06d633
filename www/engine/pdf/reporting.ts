import type { Workers } from '#wasm';

type Run = (job: Uint8Array, onReport: (report: Uint8Array) => void) => Promise<void>;

/** Lets ingestion take a job's reports one by one, and after the last of them its failure. */
export function reporting(run: Run): Pick<Workers, 'read' | 'report'> {
  let outcomes: ReadableStreamDefaultReader<Uint8Array | Error>;
  return {
    read(job) {
      outcomes = new ReadableStream<Uint8Array | Error>({
        start(stream) {
          // To fail the stream would drop the reports that it still holds.
          const pass = (outcome: Uint8Array | Error) => stream.enqueue(outcome);
          run(job, pass).catch(pass);
        },
      }).getReader();
    },
    async report() {
      const { value } = await outcomes.read();
      if (value instanceof Uint8Array) return value;
      throw value;
    },
  };
}
