import { type CSSResultGroup, LitElement } from 'lit';
import { controls } from '../../styles/controls.ts';

/** An element whose own styles follow the reset and the controls that all share. */
export class View extends LitElement {
  protected static override finalizeStyles(own: CSSResultGroup = []) {
    return LitElement.finalizeStyles([controls, own]);
  }
}
