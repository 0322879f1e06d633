// The command line of `flowreader-site`.

import { parseArgs } from 'node:util';
import { OCR_LANGUAGES } from '../engine/ocr/languages.ts';
import type { ScriptSettings } from '../widget/settings.ts';

export const USAGE = `Usage: flowreader-site FOLDER [OPTIONS]

Indexes a built site's HTML and PDFs, and writes the widget to FOLDER/flowreader/.

What is indexed:
  --include GLOB        Only files that match, such as 'guide/**'. May be repeated
  --exclude GLOB        No files that match. May be repeated
  --content SELECTOR    The elements that hold a page's content (default: main, else body)
  --ignore SELECTOR     Elements to drop, besides navigation and footers. May be repeated
  --ocr LANGUAGE        The language of scanned pages, or none (default: eng)
                        ${OCR_LANGUAGES.join(', ')}
The widget:
  --label TEXT          The words on the launcher
  --no-launcher         Add no launcher: pages place <flow-reader> themselves
  --no-pdf-reader       Leave out what only <flow-reader pdf> loads (220 MB)
  --visitor-keys        Let visitors have answers written with their own key
  --endpoint URL        Your OpenAI-compatible proxy, which writes answers for everybody
  --model NAME          The model to ask it for

  --quiet               Print only warnings
  --help`;

export interface Options {
  readonly folder: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly content: string | undefined;
  readonly ignore: string | undefined;
  readonly ocr: string | undefined;
  readonly quiet: boolean;
  readonly pdfReader: boolean;
  readonly widget: ScriptSettings;
}

/** Null if help was asked for. */
export function parseOptions(): Options | null {
  const [text, texts] = [{ type: 'string' }, { type: 'string', multiple: true }] as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ include: texts, exclude: texts, content: text, ignore: texts, ocr: text },
      ...{ label: text, 'no-launcher': flag, 'visitor-keys': flag, endpoint: text, model: text },
      ...{ 'no-pdf-reader': flag, quiet: flag, help: { ...flag, short: 'h' } },
    },
  });
  if (values.help) return null;
  const [folder, extra] = positionals;
  if (folder === undefined || extra !== undefined) {
    throw new Error('Name one folder, that of the built site. See --help.');
  }
  const { include = [], exclude = [], content, ocr = 'eng', label, endpoint, model } = values;
  if (ocr !== 'none' && !OCR_LANGUAGES.includes(ocr)) {
    throw new Error(`--ocr takes none or one of ${OCR_LANGUAGES.join(', ')}.`);
  }
  if (endpoint !== undefined) checkEndpoint(endpoint);
  else if (model !== undefined) throw new Error('--model needs --endpoint.');
  return {
    ...{ folder, include, exclude, content },
    ignore: values.ignore?.join(', '),
    ocr: ocr === 'none' ? undefined : ocr,
    quiet: values.quiet ?? false,
    pdfReader: !values['no-pdf-reader'],
    widget: {
      launcher: !values['no-launcher'],
      defaults: { label, endpoint, model, visitorKeys: values['visitor-keys'] },
    },
  };
}

/** The address is public, so it may have no place for a secret. No message repeats it. */
function checkEndpoint(address: string): void {
  if (!/^(https?:\/\/|\/)/i.test(address) || !URL.canParse(address, 'http://localhost')) {
    throw new Error('--endpoint takes an address that starts with https://, http:// or /.');
  }
  if (/[@?#]/.test(address)) {
    throw new Error('--endpoint may hold no password, query or fragment: every visitor sees it.');
  }
}
