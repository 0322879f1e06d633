import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { bytesOf } from '../base/failure.ts';
import type { DocumentId } from './records.ts';

const PIECE_BYTES = 1 << 24;

/** A file's SHA-256. The browser's own digest takes only what fits in memory, and only on HTTPS. */
export async function identify(file: Blob): Promise<DocumentId> {
  const hash = sha256.create();
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    hash.update(await bytesOf(file.slice(start, start + PIECE_BYTES)));
  }
  return bytesToHex(hash.digest());
}
