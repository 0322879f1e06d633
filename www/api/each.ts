// Several PDFs, each asked on its own.

import type { Cell, Profile, Provider, Sheet } from '#wasm-ask';
import { type Corpus, rethrow, Source } from './source.ts';

/** A corpus whose files can be asked one by one. */
export interface Pdfs extends Corpus {
  readonly held: readonly { id: string; name: string; profile: Profile }[];
  cell(
    id: string,
    text: string,
    provider: Provider | undefined,
    signal: AbortSignal,
  ): Promise<Cell>;
  csv(sheet: Sheet): Promise<string>;
}

/** One PDF's answer to one question. */
export interface Share {
  readonly question: string;
  /** The file's name. A second of one name has a number after it. */
  readonly file: string;
  /** What its pages say that it is. */
  readonly profile: Profile;
  readonly cell: Cell;
}

/** One PDF or several, ready to be asked together or one by one. */
export class PdfSource extends Source {
  constructor(
    private readonly pdfs: Pdfs,
    provider: Provider | undefined,
  ) {
    super(pdfs, provider);
  }

  /** Each PDF with what its pages say that it is, in the order in which they were given. */
  get documents(): Pick<Share, 'file' | 'profile'>[] {
    return this.pdfs.held.map(({ name, profile }) => ({ file: name, profile }));
  }

  /**
   * Asks each PDF in turn, and none sees another. With a provider, that is one or two calls for each.
   * The stream throws as that of `ask` does.
   */
  async *each(
    question: string,
    options: { readonly signal?: AbortSignal } = {},
  ): AsyncGenerator<Share, void, undefined> {
    const signal = this.signalWith(options.signal);
    for (const { id, name, profile } of this.pdfs.held) {
      signal.throwIfAborted();
      const cell = await this.pdfs.cell(id, question, this.provider, signal).catch(rethrow);
      yield { question, file: name, profile, cell };
    }
  }

  /** Answers of `each` as CSV, with a row for each PDF and columns for each question. */
  csv(shares: readonly Share[]): Promise<string> {
    const questions = [...new Set(shares.map(({ question }) => question))];
    const rows = [...Map.groupBy(shares, ({ file }) => file)].map(([file, own]) => ({
      file,
      profile: own[0]?.profile ?? {},
      cells: questions.map((asked) => own.findLast(({ question }) => question === asked)?.cell),
    }));
    return this.pdfs.csv({ questions, rows }).catch(rethrow);
  }
}
