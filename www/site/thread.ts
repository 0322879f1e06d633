import { Worker } from 'node:worker_threads';
import type { Reading } from '../api/reading/pdf.ts';
import type { Report, Thread } from '../api/reading/watch.ts';
import { failure } from '../base/failure.ts';
import { packaged } from './command.ts';
import type { FileJob, WorkerSetup } from './worker.ts';

/** A thread that reads files. It starts with its first job. */
export class FileThread implements Thread<FileJob, Reading> {
  #worker: Worker | undefined;
  #listen: (report: Report<Reading>) => void = () => {};

  constructor(private readonly workerData: WorkerSetup) {}

  run(job: FileJob, listen: (report: Report<Reading>) => void): void {
    this.#listen = listen;
    this.#worker ??= this.#start();
    this.#worker.postMessage(job);
  }

  stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    // A panic is reported as a warning about its file. What the thread prints could quote the file.
    const options = { workerData: this.workerData, stderr: true };
    const worker = new Worker(packaged('bin/worker.js'), options);
    worker.stderr.resume();
    const say = (report: Report<Reading>) => worker === this.#worker && this.#listen(report);
    worker.on('message', say);
    worker.on('error', ({ message }) =>
      say({ error: failure('crashed', `The reader crashed (${message}).`).diagnostic }),
    );
    return worker;
  }
}
