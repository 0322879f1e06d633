// Conversations as Markdown, and cited tables as CSV.

import type { BlockId, Page, Table } from '#wasm';
import type { Citation } from '../../conversation/format.ts';
import { aboutWhat, markedPages } from '../../conversation/marks.ts';
import { withoutSecrets } from '../../conversation/redact.ts';
import { type Answer, bodyOf, type Conversation, type Turn } from '../../conversation/turn.ts';
import type { Reader } from '../../state/reader.ts';
import { literal, pageOf, reference } from '../common/references.ts';
import { ending, libraryNotes, workings } from './standing.ts';

const STILL_OPENING = 'is still being opened. Try again in a moment.';
const UNREADABLE = {
  deleted: 'was deleted. Add it again to download its table.',
  locked: 'needs its password first.',
  failed: 'could not be opened.',
  waiting: STILL_OPENING,
  reading: STILL_OPENING,
};

/** Word that there is no answer is neither a quote nor, always, the model's own. */
function signature({ model, abstained }: Answer): string | null {
  if (abstained) return model ? `Asked of ${model}.` : null;
  return model ? `Written by ${model}.` : 'Quoted from the documents.';
}

function where({ file, page, label }: Pick<Citation, 'file' | 'page' | 'label'>): string {
  return `${literal(file)}, ${pageOf({ page, label })}`;
}

function quoted(words: string): string {
  return words ? `: “${literal(words)}”` : '';
}

/** What the question is about, as far as the turn still has it. */
function about(turn: Turn): string | null {
  const pages = markedPages(turn).map(({ passages: [first], crop, words }, at) => {
    const opening = at === 0 ? aboutWhat(turn) : 'and';
    return `> ${opening} ${crop ? 'a region of ' : ''}${where(first)}${quoted(words)}`;
  });
  if (pages.length > 0) return pages.join('\n>\n');
  return turn.focus && `> About a part of page ${turn.focus.page} in the file`;
}

/** `cited` has the references of the turns before it in the same text, which keep their numbers. */
export async function turnMarkdown(reader: Reader, turn: Turn, cited: string[] = []) {
  const { question, answer } = turn;
  const body = bodyOf(turn);
  const sources = (body?.citations ?? []).map((each) => `${where(each)}${quoted(each.quote)}`);
  const numbers = sources.map((source) => cited.indexOf(source) + 1 || cited.push(source));
  const references = sources.map((source, at) => `- [${numbers[at]}] ${source}`);
  const standing = answer ? signature(answer) : (ending(turn) ?? 'Not finished.');
  const remarks = [...workings(turn), ...libraryNotes(turn)].map(
    ({ tone, text }) => `**${tone === 'doubtful' ? 'Warning' : 'Note'}:** ${literal(text)}`,
  );
  const parts = [
    `## ${literal(question)}`,
    about(turn),
    body && (await reader.markdown(body.blocks, numbers)),
    standing && `*${literal(standing)}*`,
    ...remarks,
    [...new Set(references)].join('\n'),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export async function conversationMarkdown(reader: Reader, { title, turns }: Conversation) {
  const [parts, cited] = [[`# ${literal(title)}\n`], [] as string[]];
  const kept = turns.map(withoutSecrets);
  const used = new Set(
    kept.flatMap((turn) => bodyOf(turn)?.citations ?? []).map(({ document }) => document),
  );
  const known = reader.state.documents.filter(
    ({ id, title }) => used.has(id) && title && !reader.isSecret(id),
  );
  if (known.length > 0)
    parts.push(`Documents cited:\n\n${known.map((each) => `- ${reference(each)}\n`).join('')}`);
  for (const turn of kept) parts.push(await turnMarkdown(reader, turn, cited));
  return parts.join('\n');
}

function tablesOn(page: Page): { id: BlockId; table: Table }[] {
  return page.blocks.flatMap(({ kind }, index) =>
    typeof kind === 'object' && 'table' in kind
      ? [{ id: { page: page.number, index }, table: kind.table }]
      : [],
  );
}

const same = (a: BlockId, b: BlockId | undefined) => a.page === b?.page && a.index === b.index;

/** One row that names each column in full, with the table's unit in its corner. */
function header({ table: cited }: Citation, { rows, header_rows }: Table): string[][] {
  // An answer that an earlier release stored has no columns.
  if (!cited?.columns) return rows.slice(0, header_rows);
  const [[corner = '', ...rest], unit] = [cited.columns, cited.unit ?? ''];
  const names = [corner.includes(unit) ? corner : `${corner} ${unit}`.trim(), ...rest];
  return names.some(Boolean) ? [names] : [];
}

/** Every row of a cited table, over all the pages that it runs across. */
async function wholeTable(reader: Reader, citation: Citation): Promise<string[][]> {
  const { document, file } = citation;
  const { status } = reader.state.documents.find(({ id }) => id === document) ?? {};
  if (status !== 'ready') throw new Error(`${file} ${UNREADABLE[status ?? 'deleted']}`);
  const last = (await reader.contents(document)).pages.length;
  const tables = async (page: number) =>
    page > last ? [] : tablesOn(await reader.page(document, page));

  let part = (await tables(citation.page)).find(({ id }) =>
    citation.table?.blocks.includes(id.index),
  );
  if (!part) throw new Error('The table is no longer where it was cited. Ask again.');
  for (let earlier = part.table.continues; earlier; earlier = part?.table.continues) {
    part = (await tables(earlier.page)).find(({ id }) => same(id, earlier));
  }
  const rows = part ? header(citation, part.table) : [];
  while (part) {
    const { id, table }: { id: BlockId; table: Table } = part;
    rows.push(...table.rows.slice(table.header_rows));
    part = (await tables(id.page + 1)).find((next) => same(id, next.table.continues));
  }
  return rows;
}

export async function tableCsv(reader: Reader, citation: Citation): Promise<Blob> {
  return reader.csv(await wholeTable(reader, citation));
}
