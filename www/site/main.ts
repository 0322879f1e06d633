#!/usr/bin/env node
// `flowreader-site`: indexes a built site, and writes the widget into it.

import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { HtmlReader, initSync, SiteBuilder } from '#wasm';
import { FOLDER } from '../api/published.ts';
import { workerCount } from '../base/queue.ts';
import { wasmModule } from '../base/remote.ts';
import { bytes, count } from '../elements/common/format.ts';
import { Watched } from '../engine/watched.ts';
import { inert, run } from './command.ts';
import { findFiles } from './files.ts';
import type { HtmlApi } from './html.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { Output } from './output.ts';
import { Pdfs } from './pdfs.ts';
import { Progress } from './progress.ts';

const MOST_THREADS = 6;

async function index(options: Options, output: Output, progress: Progress): Promise<string> {
  const module = await wasmModule();
  initSync({ module });
  // A malformed selector is the command's fault, not each page's.
  new HtmlReader(options.content, options.ignore).free();

  let failed = 0;
  const skip = (path: string, thrown: unknown) => {
    failed++;
    progress.warn(`${path} was skipped`, thrown);
  };
  const { readable, pictures } = await findFiles(options, skip);
  const builder = new SiteBuilder();
  for (const path of pictures) builder.add_picture(path);

  const [queue, pdfs] = [readable.entries(), new Pdfs(options.ocr)];
  const drain = async () => {
    const html = new Watched<HtmlApi>('html-worker.js', {
      prepare: (peer) => peer.call('start', { module, options }),
    });
    const read = async (path: string, status: string) => {
      const file = join(options.folder, path);
      progress.status(status);
      if (!/\.pdf$/i.test(path)) return html.run('read', file);
      const { article, figures, warnings } = await pdfs.read(file, (stage, done, total) =>
        progress.status(`${status}, ${stage === 'ocr' ? 'scan' : 'page'} ${done}/${total}`),
      );
      for (const warning of warnings) progress.warn(path, warning);
      for (const [figure, jpeg] of figures) {
        output.addFigure(figure, jpeg);
        builder.add_picture(figure);
      }
      return article;
    };
    for (const [at, path] of queue) {
      const status = `Reading ${at + 1}/${readable.length}: ${path}`;
      const article = await read(path, status).catch((thrown) => skip(path, thrown));
      if (article) builder.add(path, article);
    }
    html.stop();
  };
  await Promise.all(Array.from({ length: workerCount(MOST_THREADS) }, drain));
  pdfs.close();

  progress.status('Writing the index', true);
  const built = builder.finish();
  if (built.articles === 0) {
    throw new Error(
      readable.length === 0
        ? `${options.folder} has no HTML or PDF files to index. Name the built site, and check any --include or --exclude.`
        : 'No file has any content. Check --content and --ignore, and whether pages are marked noindex.',
    );
  }
  const size = output.finish(built, options);
  const repeats = built.repeats.length;
  const others = [
    [repeats, 'repeating others'],
    [Math.max(0, readable.length - built.articles - repeats - failed), 'empty or unlisted'],
    [failed, 'unreadable'],
  ].flatMap(([amount, reason]) => (amount ? `${amount} ${reason}` : []));
  return [
    `Indexed ${count(built.articles, 'file')} into ${inert(output.path)} (${bytes(size)}).`,
    ...(others.length > 0 ? [`Left out: ${others.join(', ')}.`] : []),
    'Add this to every page, with BASE as the path that the site is served under:',
    `  <script type="module" src="/BASE/${FOLDER}/widget.js"></script>`,
  ].join('\n');
}

await run(async () => {
  const options = parseOptions();
  if (!options) return console.log(USAGE);
  const folder = await stat(options.folder).catch(() => null);
  if (!folder?.isDirectory()) throw new Error(`${options.folder} is not a folder.`);
  const [output, progress] = [new Output(options.folder), new Progress(options.quiet)];
  const summary = await index(options, output, progress).finally(() => {
    progress.clear();
    output.discard();
  });
  if (!options.quiet) console.log(summary);
});
