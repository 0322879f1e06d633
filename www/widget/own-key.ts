// The form in which a visitor names a model and a key of their own.

import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Model, Provider, ProviderInfo } from '#wasm-ask';
import type { Source } from '../api/index.ts';
import { diagnose } from '../base/failure.ts';
import { withValue } from '../elements/common/fields.ts';
import { View } from '../elements/common/view.ts';
import { Keyring } from '../provider/keyring.ts';
import { recall, remember } from './memory.ts';

const CHOICE = 'provider';
const keys = new Keyring('flowreader.widget-keys');

/** The visitor's provider with its key, once they have named a model. */
export function ownProvider(): Provider | undefined {
  const provider = recall<Provider>(CHOICE);
  return provider?.model ? keys.keyed(provider) : undefined;
}

@customElement('fr-own-key')
export class OwnKey extends View {
  @property({ attribute: false }) source!: () => Promise<Source>;
  @state() private provider = recall<Provider>(CHOICE);
  @state() private kinds: readonly ProviderInfo[] = [];
  @state() private models: readonly Model[] = [];
  @state() private outcome = '';

  override firstUpdated() {
    void this.attempt(async (source) => {
      this.kinds = await source.providers();
      return '';
    });
  }

  private async attempt(work: (source: Source) => Promise<string>) {
    this.outcome = await this.source()
      .then(work)
      .catch((thrown) => {
        const { message, hint } = diagnose(thrown);
        return `${message} ${hint ?? ''}`;
      });
  }

  private choose(provider: Provider | undefined) {
    this.provider = provider;
    remember(CHOICE, provider);
  }

  private list(provider: Provider) {
    return this.attempt(async (source) => {
      this.models = await source.models(keys.keyed(provider));
      return `Models on offer: ${this.models.length}.`;
    });
  }

  private renderFields(provider: Provider, { base_url, key_page }: ProviderInfo) {
    const name = (model: string) =>
      this.choose({ ...provider, model, listed: this.models.find(({ id }) => id === model) });
    const move = (url: string) => {
      this.models = [];
      this.choose({ ...provider, base_url: url || undefined, listed: undefined });
    };
    return html`
      <label class="field" ?hidden=${Boolean(key_page)}>Address
        <input name="address" inputmode="url" placeholder=${base_url ?? 'http://localhost:1234/v1'}
          .value=${provider.base_url ?? ''}
          @change=${withValue(move)} />
      </label>
      <label class="field">Key
        <input name="key" type="password" autocomplete="off" .value=${live(keys.get(provider))}
          @input=${withValue((secret) => keys.set(provider, secret, false))}
          @change=${() => this.list(provider)} />
      </label>
      <label class="field" ?hidden=${provider.kind !== 'anthropic'}>Workspace ID, if the key is not tied to one
        <input name="workspace" autocomplete="off" spellcheck="false" .value=${provider.workspace ?? ''}
          @change=${withValue((id) => this.choose({ ...provider, workspace: id || undefined }))} />
      </label>
      <label class="field">Model
        <input name="model" list="models" autocomplete="off" spellcheck="false"
          .value=${provider.model ?? ''} @input=${withValue(name)} />
        <datalist id="models">${this.models.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}</datalist>
      </label>
      <p class="hint">Your questions, the passages found for them and your key go to this provider.
        ${key_page ? nothing : 'With a model whose tag ends in “cloud”, Ollama passes the text on to ollama.com.'}
        The key is forgotten when the tab closes. Until then, scripts on ${location.host} can read it.</p>`;
  }

  override render() {
    const { provider, kinds } = this;
    const info = kinds.find(({ kind }) => kind === provider?.kind);
    const pick = (chosen: string) => {
      const kind = kinds.find(({ kind }) => kind === chosen)?.kind;
      [this.models, this.outcome] = [[], ''];
      this.choose(kind && { kind });
    };
    return html`
      <label class="field">Who writes the answers
        <select name="provider" @change=${withValue(pick)}>
          <option value="" .selected=${!provider}>As this site has it</option>
          ${kinds.map(({ kind, name }) => html`<option value=${kind} .selected=${kind === info?.kind}>${name}</option>`)}
        </select>
      </label>
      ${provider && info ? this.renderFields(provider, info) : nothing}
      <p class="hint" role="status">${this.outcome}</p>`;
  }

  static override styles = css`:host { display: grid; gap: 12px; padding: 16px 0; }`;
}
