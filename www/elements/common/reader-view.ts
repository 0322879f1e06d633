import { property } from 'lit/decorators.js';
import type { Reader } from '../../state/reader.ts';
import type { State } from '../../state/types.ts';
import { View } from './view.ts';

/** An element of the app that reads pages from the reader, or acts on it. */
export class ReaderView extends View {
  @property({ attribute: false }) reader!: Reader;
}

/** One that is also drawn again with each new state. */
export class StateView extends ReaderView {
  @property({ attribute: false }) state!: State;
}
