// The form in which a visitor names a model and a key of their own.

import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Provider, ProviderInfo } from '#wasm-ask';
import type { Source } from '../api/index.ts';
import { diagnose } from '../base/failure.ts';
import { sentence } from '../conversation/attempt.ts';
import { ProviderForm } from '../elements/common/provider-form.ts';
import { Keyring } from '../provider/keyring.ts';
import type { SetAside } from '../storage/records.ts';
import { recall, remember } from './memory.ts';

const CHOICE = 'provider';
const SET_ASIDE = 'set-aside';
const keys = new Keyring('flowreader.widget-keys');

/** The visitor's provider with its key, once they have named a model. */
export function ownProvider(): Provider | undefined {
  const provider = recall<Provider>(CHOICE);
  return provider?.model ? keys.keyed(provider) : undefined;
}

/** It fires `change` when the provider does. */
@customElement('fr-own-key')
export class OwnKey extends ProviderForm {
  @property({ attribute: false }) source!: () => Promise<Source>;
  @state() protected provider = recall<Provider>(CHOICE);
  protected setAside = recall<SetAside>(SET_ASIDE);
  protected readonly keys = keys;

  override firstUpdated() {
    void this.attempt(async (source) => {
      this.kinds = await source.providers();
      return '';
    });
  }

  protected choose(provider: Provider | undefined, setAside: SetAside) {
    [this.provider, this.setAside] = [provider, setAside];
    remember(SET_ASIDE, setAside);
    this.change({});
  }

  protected keepKey(provider: Provider, secret: string) {
    keys.set(provider, secret, false);
  }

  protected keyEntered() {
    const { provider } = this;
    if (!provider) return;
    void this.attempt(async (source) => {
      this.models = await source.models(keys.keyed(provider));
      return `Models on offer: ${this.models.length}.`;
    });
  }

  protected change(changes: Partial<Provider>) {
    this.provider &&= { ...this.provider, ...changes };
    remember(CHOICE, this.provider);
    this.dispatchEvent(new Event('change'));
  }

  private async attempt(work: (source: Source) => Promise<string>) {
    const explain = (thrown: unknown) => sentence(diagnose(thrown));
    this.outcome = await this.source().then(work).catch(explain);
  }

  private renderFields(provider: Provider, { key_page }: ProviderInfo) {
    return html`
      ${key_page ? nothing : this.renderAddress(provider)}
      ${this.renderKey('Key', provider)}
      ${this.renderWorkspace((id) => this.change({ workspace: id || undefined }))}
      ${this.renderModel()}
      <p class="hint">Your questions, the passages found for them and your key go to this provider.
        ${key_page ? nothing : 'With a model whose tag ends in “cloud”, Ollama passes the text on to ollama.com.'}
        The key is forgotten when the tab closes. Until then, scripts on ${location.host} can read it.</p>`;
  }

  override render() {
    const { provider, info } = this;
    return html`
      ${this.renderKinds('As this site has it')}
      ${provider && info ? this.renderFields(provider, info) : nothing}
      <p class="hint" role="status">${this.outcome}</p>`;
  }

  static override styles = css`:host { display: grid; gap: 12px; padding: 16px 0; }`;
}
