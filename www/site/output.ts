// Writing FOLDER/flowreader/. It is made beside the old one, which it replaces only when whole.

import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { BuiltSite } from '#wasm';
import { FOLDER, POINTER, type Pointer, VERSION } from '../api/published.ts';
import { packaged } from './command.ts';
import type { Options } from './options.ts';

const SCRIPT = 'widget.js';
const OURS = /^(site\.json|widget\.js|index|figures|code-[0-9a-f]{12})$/;
/** Where gzip notes the system that it ran on, and the value for none. */
const [SYSTEM_BYTE, UNKNOWN_SYSTEM] = [9, 255];

export class Output {
  readonly path: string;
  readonly #stage: string;

  /** Refuses to replace anything that this command did not write. */
  constructor(site: string) {
    this.path = join(site, FOLDER);
    this.#stage = join(site, `.${FOLDER}-partial`);
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    const wasWritten = names.includes(SCRIPT) || names.includes(POINTER);
    // Hidden files are the file manager's, and compressed copies those of a later build step.
    const bare = names
      .filter((name) => name[0] !== '.')
      .map((name) => name.replace(/\.(gz|br)$/, ''));
    const foreign = bare.find((name) => !wasWritten || !OURS.test(name));
    if (foreign) {
      throw new Error(`${this.path} holds ${foreign}, which is not the widget's. Move it away.`);
    }
    this.discard();
  }

  /** Takes a figure's path under the site's folder. */
  addFigure(path: string, jpeg: Uint8Array): void {
    this.#write(path.slice(FOLDER.length), jpeg);
  }

  /** Returns the bytes of the index. */
  finish(built: BuiltSite, { widget, pdfReader }: Options): number {
    let size = 0;
    for (const name of built.names) {
      const packed = gzipSync(built.take(name), { level: 9 });
      packed[SYSTEM_BYTE] = UNKNOWN_SYSTEM;
      this.#write(`index/${name}`, packed);
      size += packed.length;
    }
    const code = this.#writeCode(pdfReader);
    const script = readFileSync(packaged(`site/${SCRIPT}`), 'utf8');
    this.#write(SCRIPT, `const SETTINGS=${JSON.stringify(widget)};\n${script}`);
    const pointer: Pointer = { flowreader: VERSION, code, manifest: built.manifest };
    this.#write(POINTER, `${JSON.stringify(pointer)}\n`);
    rmSync(this.path, { recursive: true, force: true });
    renameSync(this.#stage, this.path);
    return size;
  }

  discard(): void {
    rmSync(this.#stage, { recursive: true, force: true });
  }

  #writeCode(pdfReader: boolean): string {
    const filesIn = (folder: string, pattern: RegExp, prefix = '') =>
      readdirSync(packaged(folder))
        .filter((name) => pattern.test(name))
        .sort()
        .map((name) => [prefix + name, readFileSync(packaged(`${folder}/${name}`))] as const);
    const files = filesIn('site/code', /./);
    if (pdfReader) {
      files.push(...filesIn('lib', /\.wasm$|-worker\.js$/));
      for (const part of ['encoder', 'reader', 'ocr']) {
        files.push(...filesIn(`app/${part}`, /./, `${part}/`));
      }
    }
    const hash = files.reduce((sum, [, bytes]) => sum.update(bytes), createHash('sha256'));
    const folder = `code-${hash.digest('hex').slice(0, 12)}`;
    for (const [name, bytes] of files) this.#write(`${folder}/${name}`, bytes);
    return folder;
  }

  #write(path: string, content: Uint8Array | string): void {
    const file = join(this.#stage, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}
