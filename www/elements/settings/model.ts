// The form that chooses who writes answers. Every change takes effect at once.

import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { until } from 'lit/directives/until.js';
import type { Config, Diagnostic, Effort, Model, Provider, ProviderInfo } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { keys } from '../../provider/keys.ts';
import { providers } from '../../provider/remote.ts';
import { beginSignIn } from '../../state/sign-in.ts';
import { withChecked, withValue } from '../common/fields.ts';
import { StateView } from '../common/reader-view.ts';

const EFFORTS: readonly (readonly [Effort, string, string])[] = [
  ['standard', 'Standard', 'One reading of all the evidence. At most 2 calls a question.'],
  ['thorough', 'Thorough', 'Several readers, checked against each other. At most 24 calls.'],
];

const positive = (value: string) => Math.min(Math.max(Math.trunc(+value), 0), 1e9) || undefined;

/** Who is sent the evidence, by the rule that also decides whether it may be sent. */
function recipient(provider: Provider) {
  const unknown = 'the provider';
  const named = () => providers.call('recipient', provider).catch(() => unknown);
  return guard([provider.kind, provider.base_url, provider.model], () => until(named(), unknown));
}

@customElement('fr-provider-settings')
export class ProviderSettings extends StateView {
  static override styles = css`
    :host, .fields { display: grid; gap: 14px; }
    .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
    fieldset { display: grid; gap: 8px; margin: 0; padding: 0; border: 0; }
    legend { margin-bottom: 6px; padding: 0; font-weight: 500; }
    label.check .hint { display: block; }
    summary { color: var(--fr-muted); cursor: pointer; }
    details .fields { margin-top: 12px; }
    p { overflow-wrap: anywhere; }
  `;

  @state() private kinds: readonly ProviderInfo[] = [];
  @state() private models: readonly Model[] = [];
  @state() private busy = false;
  @state() private outcome: string | Diagnostic = '';

  /** What was set for each kind, so that looking at another loses nothing. */
  readonly #setAside = new Map<string, Provider>();
  #work = new AbortController();

  override firstUpdated(): void {
    void this.#run('', async () => {
      this.kinds = await providers.call('kinds', null);
      return '';
    });
  }

  override render() {
    const { provider } = this.#config;
    const info = this.kinds.find(({ kind }) => kind === provider?.kind);
    const pictures =
      provider?.images === false ? '' : ', with pictures of their figures, tables and scans,';
    const options = this.kinds.map(
      ({ kind, name }) =>
        html`<option value=${kind} .selected=${kind === info?.kind}>${name}</option>`,
    );
    return html`
      <label class="field">
        Who writes the answers
        <select name="provider" @change=${withValue((kind) => this.#choose(kind))}>
          <option value="" .selected=${!provider}>Nobody: quote the documents</option>
          ${options}
        </select>
      </label>
      <p class="hint">
        ${
          provider
            ? html`Your question and the passages found for it${pictures} are sent to
                ${recipient(provider)}. Files are not.`
            : 'Answers are quoted from your documents, and nothing leaves this device.'
        }
      </p>
      ${provider && info ? this.#fields(provider, info) : this.#status()}
    `;
  }

  #fields(provider: Provider, info: ProviderInfo) {
    const isOwnServer = !info.key_page;
    return html`
      ${isOwnServer ? this.#address(provider, info) : nothing}
      ${this.#key(provider, info)}
      ${provider.kind === 'anthropic' ? this.#workspace(provider) : nothing}
      <label class="field">
        Model
        <input name="model" list="models" autocomplete="off" spellcheck="false"
          placeholder=${this.models.length ? 'Choose or type a name' : 'List them, or type a name'}
          .value=${provider.model ?? ''}
          @change=${withValue((id) => this.#chooseModel(id))} />
        <datalist id="models">
          ${this.models.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </datalist>
      </label>
      <div class="row">
        <button @click=${this.#list}>List models</button>
        <button @click=${this.#test}>Test the connection</button>
      </div>
      ${this.#status()} ${this.#effort()}
      <details>
        <summary>Advanced</summary>
        <div class="fields">
          ${isOwnServer ? nothing : this.#address(provider, info)} ${this.#limits(provider)}
        </div>
      </details>
    `;
  }

  #address(provider: Provider, info: ProviderInfo) {
    const move = (address: string) => {
      this.#reset();
      this.#change({ base_url: address || undefined, listed: undefined });
    };
    return html`
      <label class="field">
        Address
        <input name="address" inputmode="url" autocomplete="off" spellcheck="false"
          placeholder=${info.base_url ?? 'http://localhost:1234/v1'}
          .value=${provider.base_url ?? ''} @change=${withValue(move)} />
      </label>
    `;
  }

  #key(provider: Provider, { kind, key_page }: ProviderInfo) {
    const { remember_keys } = this.state.settings;
    const enter = (secret: string) => {
      keys.set(provider, secret, remember_keys);
      this.#reset();
      if (secret) this.#list();
    };
    const remember = (remember_keys: boolean) => {
      keys.remember(remember_keys);
      this.reader.configure({ remember_keys });
    };
    const signIn = () =>
      this.#run('Opening OpenRouter…', () => beginSignIn(provider).then(() => ''));
    return html`
      ${
        kind === 'openrouter' && !keys.get(provider)
          ? html`<button class="primary" @click=${signIn}>Sign in with OpenRouter</button>`
          : nothing
      }
      <label class="field">
        ${key_page ? 'Key' : 'Key, if the server needs one'}
        <input name="key" type="password" autocomplete="off" .value=${live(keys.get(provider))}
          @input=${withValue((secret) => keys.set(provider, secret, remember_keys))}
          @change=${withValue(enter)} />
      </label>
      <p class="hint">
        It goes only to this provider, and ${remember_keys ? 'stays on this device' : 'is forgotten when the tab closes'}.
        ${key_page ? html`<a href=${key_page} target="_blank" rel="noreferrer">Get a key</a>` : nothing}
      </p>
      <label class="check">
        <input name="remember" type="checkbox" .checked=${remember_keys} @change=${withChecked(remember)} />
        <span>
          Remember keys on this device
          <span class="hint">Any page on ${location.host} can read them.</span>
        </span>
      </label>
    `;
  }

  #workspace(provider: Provider) {
    const enter = (id: string) => {
      this.#change({ workspace: id || undefined });
      if (keys.get(provider)) this.#list();
    };
    return html`
      <label class="field">
        Workspace ID, if the key is not tied to one
        <input name="workspace" autocomplete="off" spellcheck="false" placeholder="wrkspc_…"
          .value=${provider.workspace ?? ''} @change=${withValue(enter)} />
      </label>
    `;
  }

  #effort() {
    const choice = ([effort, name, hint]: (typeof EFFORTS)[number]) => html`
      <label class="check">
        <input type="radio" name="effort" value=${effort}
          .checked=${(this.#config.effort ?? 'standard') === effort}
          @change=${() => this.#configure({ effort })} />
        <span>${name}<span class="hint">${hint}</span></span>
      </label>
    `;
    return html`<fieldset><legend>Effort</legend>${EFFORTS.map(choice)}</fieldset>`;
  }

  #limits(provider: Provider) {
    return html`
      <label class="field">
        Context, in tokens
        <input name="context" type="number" min="1024" placeholder="Learnt from the server"
          .value=${String(provider.context_tokens ?? '')}
          @change=${withValue((size) => this.#change({ context_tokens: positive(size) }))} />
      </label>
      <label class="field">
        Time-out, in seconds
        <input name="timeout" type="number" min="1" placeholder="120 to begin, 45 to go on"
          .value=${String(provider.timeout_seconds ?? '')}
          @change=${withValue((time) => this.#change({ timeout_seconds: positive(time) }))} />
      </label>
      <label class="check">
        <input name="images" type="checkbox" .checked=${live(provider.images !== false)}
          @change=${withChecked((on) => this.#change({ images: on ? undefined : false }))} />
        Send pictures of figures, tables and scans
      </label>
    `;
  }

  #status() {
    const { outcome } = this;
    return html`
      <p role="status" aria-busy=${this.busy} class=${typeof outcome === 'string' ? 'hint' : 'error'}>
        ${typeof outcome === 'string' ? outcome : `${outcome.message} ${outcome.hint ?? ''}`}
      </p>
    `;
  }

  /** From the reader, which already has what this event has changed. */
  get #config(): Config {
    return this.reader.state.settings.config;
  }

  #configure(changes: Config): void {
    this.reader.configure({ config: { ...this.#config, ...changes } });
  }

  #change(changes: Partial<Provider>): void {
    const { provider } = this.#config;
    if (provider) this.#configure({ provider: { ...provider, ...changes } });
  }

  /** A choice to send no pictures outlasts the provider that it was made for. */
  #choose(chosen: string): void {
    const { provider } = this.#config;
    if (provider) this.#setAside.set(provider.kind, provider);
    const { no_pictures: before = false } = this.state.settings;
    const no_pictures = provider ? provider.images === false : before;
    const kind = this.kinds.find(({ kind }) => kind === chosen)?.kind;
    const images = no_pictures ? false : undefined;
    const next = kind && { ...this.#setAside.get(kind), kind, images };
    this.#reset();
    this.reader.configure({ no_pictures, config: { ...this.#config, provider: next } });
  }

  /** What the list says of a model is kept apart from `images`, which only the user sets. */
  #chooseModel(model: string): void {
    const listed = this.models.find(({ id }) => id === model);
    this.#change({ model, listed, context_tokens: undefined });
  }

  readonly #list = () =>
    this.#call('Listing the models…', async (provider, signal) => {
      this.models = await providers.call('models', provider, { signal });
      const [only, second] = this.models;
      if (only && !second && !only.remote_host && !provider.model) this.#chooseModel(only.id);
      return `${this.models.length} ${only && !second ? 'model is' : 'models are'} on offer.`;
    });

  readonly #test = () =>
    this.#call('Waiting for the model…', async (provider, signal) => {
      const { id, images, remote_host } = await providers.call('test', provider, { signal });
      const from = remote_host ? ` from ${remote_host}` : '';
      return `It works: ${id} replied${from}.${images === false ? ' It will be sent text only.' : ''}`;
    });

  #call(label: string, call: (provider: Provider, signal: AbortSignal) => Promise<string>): void {
    const { provider } = this.#config;
    if (provider) void this.#run(label, (signal) => call(keys.keyed(provider), signal));
  }

  /** Shows how a piece of work goes, unless later work takes its place. */
  async #run(label: string, work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    [this.busy, this.outcome] = [true, label];
    const outcome = await work(signal).catch(diagnose);
    if (!signal.aborted) [this.busy, this.outcome] = [false, outcome];
  }

  #reset(): void {
    this.#work.abort();
    [this.models, this.busy, this.outcome] = [[], false, ''];
  }
}
