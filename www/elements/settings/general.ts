import { html, nothing } from 'lit';
import type { EncoderStatus } from '../../engine/models/encoder.ts';
import type { ReaderStatus } from '../../engine/models/reader.ts';
import { OCR_CHOICES, ocrChoice } from '../../engine/ocr/languages.ts';
import { prefer, preferences, type Theme } from '../../state/preferences.ts';
import type { Reader } from '../../state/reader.ts';
import type { State } from '../../state/types.ts';
import { withValue } from '../common/fields.ts';
import { bytes } from '../common/format.ts';

const THEMES: Record<Theme, string> = {
  system: 'Same as the system',
  light: 'Light',
  dark: 'Dark',
};
const BACKENDS = {
  auto: 'Whichever is faster',
  cpu: 'The processor',
  gpu: 'The graphics card (WebGPU)',
};
const READER_USES = {
  auto: 'Unless the browser is saving data',
  always: 'Always',
  never: 'Never',
};
const SELECTORS = {
  flow: 'Min-cost flow (recommended)',
  cds: 'Constrained dominant set',
  topk: 'Highest scores',
};

interface Choice<Value extends string> {
  readonly label: string;
  readonly hint?: string;
  readonly options: Readonly<Record<Value, string>>;
  readonly value: Value;
  readonly choose: (value: Value) => unknown;
}

function choice<Value extends string>({ label, hint, options, value, choose }: Choice<Value>) {
  const id = label.replaceAll(' ', '-');
  return html`<div class="choice">
    <label class="field">${label}
      <select aria-describedby=${hint ? id : nothing} @change=${withValue((chosen) => choose(chosen as Value))}>
        ${Object.entries(options).map(([key, text]) => html`<option value=${key} .selected=${key === value}>${text}</option>`)}
      </select>
    </label>
    ${hint ? html`<p class="hint" id=${id}>${hint}</p>` : nothing}
  </div>`;
}

function encoderText(status: EncoderStatus | null): string {
  switch (status?.phase) {
    case undefined:
      return 'It is loaded when a document first needs it.';
    case 'downloading':
      return `Downloading: ${bytes(status.loaded)} of ${bytes(status.total)}.`;
    case 'starting':
      return 'It is starting.';
    case 'ready':
      return `In use: ${status.description}. ${status.warning?.message ?? ''}`;
    case 'failed':
      return `${status.error?.message} Until it loads, search goes by words and structure.`;
  }
}

function readerText(status: ReaderStatus | null): string {
  switch (status?.phase) {
    case undefined:
      return 'They are loaded once a document is open.';
    case 'off':
      return 'Without them, quotes are chosen by their words.';
    case 'withheld':
      return `To save data, their ${bytes(status.total)} were not downloaded.`;
    case 'downloading':
      return `Downloading: ${bytes(status.loaded)} of ${bytes(status.total)}.`;
    case 'starting':
      return 'They are starting.';
    case 'ready':
      return 'They are in use.';
    case 'failed':
      return `${status.error?.message} ${status.error?.hint}`;
  }
}

/** The settings that have nothing to do with a model. */
export function general(reader: Reader, { settings, encoder, reader: models }: State) {
  return [
    choice({
      label: 'Theme',
      options: THEMES,
      value: preferences().theme,
      choose: (theme) => prefer({ theme }),
    }),
    choice({
      label: 'Language of scans',
      hint: 'Used to read scans, and the text in pictures. For a scan already read, choose “Read it again” in the library.',
      options: OCR_CHOICES,
      value: ocrChoice(settings.ocr_language),
      choose: (ocr_language) => reader.configure({ ocr_language }),
    }),
    choice({
      label: 'Run the search model on',
      hint: `This small model finds passages by meaning, on your device. ${encoderText(encoder)}`,
      options: BACKENDS,
      value: settings.backend,
      choose: (backend) => reader.configure({ backend }),
    }),
    choice({
      label: 'Use the quote models',
      hint: `These read the passages on your device, and pick out the answer. ${readerText(models)}`,
      options: READER_USES,
      value: settings.reader,
      choose: (use) => reader.configure({ reader: use }),
    }),
    choice({
      label: 'Choose evidence by',
      hint: 'Only the flow follows links between passages, and so only it draws them on the map.',
      options: SELECTORS,
      value: settings.config.selector ?? 'flow',
      choose: (selector) => reader.configure({ config: { ...settings.config, selector } }),
    }),
  ];
}
