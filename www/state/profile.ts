// What a document is, once the user's corrections are counted, and what it is called.

import type { Profile } from '#wasm';
import type { DocumentRecord } from '../storage/records.ts';

/** A shorter title, such as "Agreement", says less than most names. */
const LEAST_TITLE_WORDS = 3;
/** What browsers, scanners and publishers call any file. */
const DEFAULT_NAME = /^(download|document|doc|file|scan|untitled|main|paper|fulltext|pdf|copy)$/i;

/** What its pages say. */
export function readProfile({ title, facts }: DocumentRecord): Profile {
  return { ...facts, title: title ?? undefined };
}

export function profileOf(document: DocumentRecord): Profile {
  const corrected = Object.entries({ ...readProfile(document), ...document.corrections });
  return Object.fromEntries(corrected.filter(([, value]) => value));
}

/** Its file's name or, if nobody chose that, as with `download (7).pdf`, its title. */
export function labelOf(document: DocumentRecord): string {
  const { name, renamed, corrections } = document;
  const { title, authors = [], organisation } = profileOf(document);
  if (renamed || !title) return name;
  const own = wordsOf([title, ...authors, organisation].join(' ')).join('');
  const plain = name.replace(/\.pdf$/i, '').split(/[\s_-]+/);
  const words = plain.filter((word) => /^\p{L}{3,}$/u.test(word) && !DEFAULT_NAME.test(word));
  const isShared = (word: string) =>
    /\p{L}.|.\p{L}/u.test(word) && own.includes(word.toLowerCase());
  // Beside a serial number, one word is a publisher's code.
  const isChosen = words.length > Number(/\d{5}/.test(name)) || plain.some(isShared);
  const isTelling = corrections?.title || wordsOf(title).length >= LEAST_TITLE_WORDS;
  return isTelling && !isChosen ? title : name;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
