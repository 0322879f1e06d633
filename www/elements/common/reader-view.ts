import type { CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import type { Reader } from '../../state/reader.ts';
import type { State } from '../../state/types.ts';
import { appControls } from '../../styles/app-controls.ts';
import { View } from './view.ts';

/** An element of the app that reads pages from the reader, or acts on it. */
export class ReaderView extends View {
  @property({ attribute: false }) reader!: Reader;

  protected static override finalizeStyles(own: CSSResultGroup = []) {
    return View.finalizeStyles([appControls, own]);
  }
}

/** One that is also drawn again with each new state. */
export class StateView extends ReaderView {
  @property({ attribute: false }) state!: State;
}
