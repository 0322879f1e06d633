// What the app's settings and the widget both ask about a provider.

import { html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Model, Provider, ProviderInfo } from '#wasm';
import { withValue } from './fields.ts';
import { View } from './view.ts';

/** A subclass lays out the fields, and says where the provider is kept and how it is reached. */
export abstract class ProviderForm extends View {
  @state() protected kinds: readonly ProviderInfo[] = [];
  @state() protected models: readonly Model[] = [];
  @state() protected outcome = '';

  protected abstract readonly provider: Provider | undefined;
  protected abstract choose(kind: Provider['kind'] | undefined): void;
  protected abstract change(changes: Partial<Provider>): void;

  protected get info(): ProviderInfo | undefined {
    return this.kinds.find(({ kind }) => kind === this.provider?.kind);
  }

  /** Forgets what was learnt of the last server. */
  protected reset(): void {
    [this.models, this.outcome] = [[], ''];
  }

  /** What the list says of a model is kept apart from `images`, which only the user sets. */
  protected chooseModel(model: string): void {
    const listed = this.models.find(({ id }) => id === model);
    this.change({ model, listed, context_tokens: undefined });
  }

  /** `nobody` names the choice of no provider. */
  protected renderKinds(nobody: string) {
    const pick = (chosen: string) => {
      this.reset();
      this.choose(this.kinds.find(({ kind }) => kind === chosen)?.kind);
    };
    return html`<label class="field">Who writes the answers
      <select name="provider" @change=${withValue(pick)}>
        <option value="" .selected=${!this.provider}>${nobody}</option>
        ${this.kinds.map(({ kind, name }) => html`<option value=${kind} .selected=${kind === this.info?.kind}>${name}</option>`)}
      </select></label>`;
  }

  protected renderAddress() {
    const move = (address: string) => {
      this.reset();
      this.change({ base_url: address || undefined, listed: undefined });
    };
    return html`<label class="field">Address
      <input name="address" inputmode="url" autocomplete="off" spellcheck="false"
        placeholder=${this.info?.base_url ?? 'http://localhost:1234/v1'}
        .value=${this.provider?.base_url ?? ''} @change=${withValue(move)}></label>`;
  }

  protected renderKey(label: string, secret: string, typed: Enter, entered: Enter) {
    return html`<label class="field">${label}
      <input name="key" type="password" autocomplete="off" .value=${live(secret)}
        @input=${withValue(typed)} @change=${withValue(entered)}></label>`;
  }

  protected renderWorkspace(enter: Enter, placeholder = '') {
    if (this.provider?.kind !== 'anthropic') return nothing;
    return html`<label class="field">Workspace ID, if the key is not tied to one
      <input name="workspace" autocomplete="off" spellcheck="false" placeholder=${placeholder}
        .value=${this.provider.workspace ?? ''} @change=${withValue(enter)}></label>`;
  }

  protected renderModel(placeholder = '') {
    return html`<label class="field">Model
      <input name="model" list="models" autocomplete="off" spellcheck="false" placeholder=${placeholder}
        .value=${this.provider?.model ?? ''} @change=${withValue((id) => this.chooseModel(id))}>
      <datalist id="models">${this.models.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}</datalist>
    </label>`;
  }
}

type Enter = (value: string) => void;
