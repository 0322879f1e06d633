// How a document is described, on screen and in Markdown.

import type { Profile } from '#wasm';
import { labelOf, profileOf } from '../../state/profile.ts';
import type { DocumentRecord } from '../../storage/records.ts';
import { stem } from './format.ts';

/** What a document is called. */
export const nameOf = (document: DocumentRecord) => stem(labelOf(document));

/** Of "Ada Roe" or "Roe, Ada". */
export function surname(author: string): string {
  return author.split(',')[0]?.split(' ').at(-1) ?? author;
}

/** Its organisation, or its authors as a citation has them. */
function byline({ authors = [], organisation }: Profile): string {
  const [first = '', second, third] = authors.map(surname);
  return organisation ?? (third ? `${first} et al.` : second ? `${first} and ${second}` : first);
}

/** What is known of it besides what it is called. */
export function particulars(document: DocumentRecord): string[] {
  const [profile, label] = [profileOf(document), labelOf(document)];
  const { title, date, kind } = profile;
  const shown = label === title ? [] : [title];
  const isNew = (fact = '') => ![label, title].join().toLowerCase().includes(fact.toLowerCase());
  const facts = [byline(profile), date?.slice(0, 4), kind].filter(isNew);
  return [...shown, ...facts, label === title && stem(document.name)].flatMap((part) => part || []);
}

/** Whether a text has every word of a query, whatever their case and accents. */
export function hasWords(text: string, query: string): boolean {
  const folded = (own: string) =>
    own
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .toLowerCase();
  const within = folded(text);
  return folded(query)
    .split(/\s+/)
    .every((word) => within.includes(word));
}

/** One line of text that no Markdown reader takes for markup. */
export function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#|~$]/g, '\\$&');
}

/** In Markdown. */
export function pageOf({ page, label }: { page: number; label: string }): string {
  return `page ${literal(label)}${label === `${page}` ? '' : ` (${page} in the file)`}`;
}

/** An entry of a bibliography, in Markdown. */
export function reference(document: DocumentRecord): string {
  const { title, authors = [], organisation, date } = profileOf(document);
  const by = literal([...authors, organisation ?? []].flat().join(', '));
  const when = date && `(${literal(date)})`;
  const parts = [
    [by, when].filter(Boolean).join(' '),
    title && `*${literal(title.trim())}*`,
    literal(document.name),
  ];
  return parts.filter(Boolean).join('. ');
}
