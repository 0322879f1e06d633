import { css, html, LitElement } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { until } from 'lit/directives/until.js';

/** TeX set as MathML. The source shows while the typesetter loads, and if it is not valid. */
@customElement('fr-formula')
export class Formula extends LitElement {
  @property() tex = '';
  @property({ type: Boolean, reflect: true }) display = false;

  private async typeset(): Promise<Element> {
    const { default: temml } = await import('temml');
    const holder = document.createElement('span');
    // Without `trust`, Temml makes no links and loads no images.
    const limits = { trust: false, maxExpand: 200, maxSize: [20, 200] as [number, number] };
    temml.render(this.tex, holder, { ...limits, displayMode: this.display, throwOnError: true });
    return holder;
  }

  override render() {
    const source = html`<code>${this.tex}</code>`;
    const typeset = this.typeset().catch(() => source);
    return until(typeset, source);
  }

  static override styles = css`
    :host([display]) { display: block; padding: 0.4em 0; overflow: auto hidden; }
    code { font: 0.85em var(--fr-mono); }
    math { font-family: 'Cambria Math', 'STIX Two Math', math; }
  `;
}
