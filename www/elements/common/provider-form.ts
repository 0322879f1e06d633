// What the app's settings and the widget both ask about a provider.

import { html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Model, Provider, ProviderInfo } from '#wasm';
import type { Keyring } from '../../provider/keyring.ts';
import type { SetAside } from '../../storage/records.ts';
import { withValue } from './fields.ts';
import { View } from './view.ts';

/** A subclass lays out the fields, and says where the provider is kept and how it is reached. */
export abstract class ProviderForm extends View {
  @state() protected kinds: readonly ProviderInfo[] = [];
  @state() protected models: readonly Model[] = [];
  @state() protected outcome = '';
  /** The address that was just left, if it has a key and the new one has none. */
  @state() private left: Provider | null = null;

  protected abstract readonly provider: Provider | undefined;
  /** What was last set for each kind, so that choosing another, or nobody, loses nothing. */
  protected abstract readonly setAside: SetAside | undefined;
  protected abstract readonly keys: Keyring;
  protected abstract choose(provider: Provider | undefined, setAside: SetAside): void;
  protected abstract change(changes: Partial<Provider>): void;
  protected abstract keepKey(provider: Provider, secret: string): void;
  /** The user has finished entering a key. */
  protected abstract keyEntered(secret: string): void;

  protected get info(): ProviderInfo | undefined {
    return this.kinds.find(({ kind }) => kind === this.provider?.kind);
  }

  /** Forgets what was learnt of the last server. */
  protected reset(): void {
    [this.models, this.outcome, this.left] = [[], '', null];
  }

  /** What the list says of a model is kept apart from `images`, which only the user sets. */
  protected chooseModel(model: string): void {
    const listed = this.models.find(({ id }) => id === model);
    this.change({ model, listed });
  }

  /** `nobody` names the choice of no provider. */
  protected renderKinds(nobody: string) {
    const pick = (chosen: string) => {
      const { provider } = this;
      const setAside = { ...this.setAside, ...(provider && { [provider.kind]: provider }) };
      const kind = this.kinds.find(({ kind }) => kind === chosen)?.kind;
      this.reset();
      this.choose(kind && { ...setAside[kind], kind }, setAside);
    };
    return html`<label class="field">Who writes the answers
      <select name="provider" @change=${withValue(pick)}>
        <option value="" .selected=${!this.provider}>${nobody}</option>
        ${this.kinds.map(({ kind, name }) => html`<option value=${kind} .selected=${kind === this.info?.kind}>${name}</option>`)}
      </select></label>`;
  }

  /** A key that was typed before there was any address is for the first. Any other stays behind. */
  private move(address: string): void {
    const [from, left] = [this.provider, this.left];
    this.reset();
    this.change({ base_url: address || undefined, listed: undefined });
    const to = this.provider;
    if (!from || !to || this.keys.get(to)) return;
    const secret = this.keys.get(from);
    if (secret && !from.base_url && !this.info?.base_url) {
      this.keepKey(from, '');
      this.enterKey(to, secret);
    } else this.left = secret ? from : left;
  }

  private enterKey(provider: Provider, secret: string): void {
    this.keepKey(provider, secret);
    this.reset();
    this.keyEntered(secret);
  }

  private renderLeft(provider: Provider) {
    const { left } = this;
    if (!left || !(provider.base_url ?? this.info?.base_url)) return nothing;
    return html`<p class="hint" role="alert">Your key stays with ${left.base_url ?? this.info?.base_url},
      and is not sent to this address.
      <button @click=${() => this.enterKey(provider, this.keys.get(left))}>Use it here too</button></p>`;
  }

  protected renderAddress(provider: Provider) {
    return html`<label class="field">Address
      <input name="address" inputmode="url" autocomplete="off" spellcheck="false"
        placeholder=${this.info?.base_url ?? 'http://localhost:1234/v1'}
        .value=${provider.base_url ?? ''} @change=${withValue((address) => this.move(address))}></label>
      ${this.renderLeft(provider)}`;
  }

  protected renderKey(label: string, provider: Provider) {
    return html`<label class="field">${label}
      <input name="key" type="password" autocomplete="off" .value=${live(this.keys.get(provider))}
        @input=${withValue((secret) => this.keepKey(provider, secret))}
        @change=${withValue((secret) => this.enterKey(provider, secret))}></label>`;
  }

  protected renderWorkspace(enter: (id: string) => void, placeholder = '') {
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
