#!/usr/bin/env node
// `flowreader-site`: indexes a built site, and writes the widget into it.

import { readFile, stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { HtmlReader, initSync, SiteBuilder } from '#wasm';
import { FOLDER } from '../api/published.ts';
import { watch } from '../api/reading/watch.ts';
import { bytes, count } from '../elements/common/format.ts';
import { inert, packaged, run } from './command.ts';
import { findFiles } from './files.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { Output } from './output.ts';
import { Progress } from './progress.ts';
import { FileThread } from './thread.ts';

const MOST_THREADS = 6;

async function index(options: Options, output: Output, progress: Progress): Promise<string> {
  const module = await WebAssembly.compile(await readFile(packaged('lib/flowreader.wasm')));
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

  const queue = readable.entries();
  const drain = async () => {
    const thread = new FileThread({ module, options });
    for (const [at, path] of queue) {
      const reading = await watch(thread, { file: join(options.folder, path) }, ({ page, pages }) =>
        progress.status(
          `Reading ${at + 1}/${readable.length}: ${path}${page ? `, page ${page}/${pages}` : ''}`,
        ),
      ).catch((thrown) => skip(path, thrown));
      if (!reading) continue;
      for (const warning of reading.warnings) progress.warn(path, warning);
      for (const [figure, jpeg] of reading.figures) {
        output.addFigure(figure, jpeg);
        builder.add_picture(figure);
      }
      builder.add(path, reading.article);
    }
    thread.stop();
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) }, drain));

  progress.status('Writing the index', true);
  const built = builder.finish();
  if (built.articles === 0) {
    throw new Error(
      readable.length === 0
        ? `${options.folder} has no HTML or PDF files to index. Name the built site, and check any --include or --exclude.`
        : 'No file has any content. Check --content and --ignore, and whether pages are marked noindex.',
    );
  }
  const size = output.finish(built, options.widget);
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
