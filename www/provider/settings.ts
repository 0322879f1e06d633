// The form that chooses who writes answers. Every change takes effect at once.

import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Config, Diagnostic, Effort, Model, Provider, ProviderInfo } from '#wasm';
import type { Reader } from '../state/reader.ts';
import { controls } from '../styles/controls.ts';
import { diagnose } from '../workers/failure.ts';
import { keyed, keyFor, rememberKeys, setKey } from './keys.ts';
import { providers } from './remote.ts';
import { beginSignIn } from './sign-in.ts';

const EFFORTS: readonly (readonly [Effort, string, string])[] = [
  ['standard', 'Standard', 'One reading of all the evidence. At most 2 calls a question.'],
  ['thorough', 'Thorough', 'Several readers, checked against each other. At most 24 calls.'],
];

/** Runs a handler with the value of the field that changed. */
const withValue = (handle: (value: string) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).value.trim());

const withChecked = (handle: (checked: boolean) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).checked);

const positive = (value: string) => Math.min(Math.max(Math.trunc(+value), 0), 1e9) || undefined;

@customElement('fr-provider-settings')
export class ProviderSettings extends LitElement {
  static override styles = [
    controls,
    css`
      :host, .fields { display: grid; gap: 14px; }
      .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
      fieldset { display: grid; gap: 8px; margin: 0; padding: 0; border: 0; }
      legend { margin-bottom: 6px; padding: 0; font-weight: 500; }
      label.check .hint { display: block; }
      summary { color: var(--fr-muted); cursor: pointer; }
      details .fields { margin-top: 12px; }
      p { overflow-wrap: anywhere; }
    `,
  ];

  @property({ attribute: false }) reader!: Reader;

  @state() private kinds: readonly ProviderInfo[] = [];
  @state() private models: readonly Model[] = [];
  @state() private busy = false;
  @state() private outcome: string | Diagnostic = '';

  /** What was set for each kind, so that looking at another loses nothing. */
  readonly #setAside = new Map<string, Provider>();
  #work = new AbortController();
  #unsubscribe = () => {};

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unsubscribe = this.reader.subscribe(() => this.requestUpdate());
    void this.#run('', async () => {
      this.kinds = await providers.call('kinds', null);
      return '';
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsubscribe();
  }

  override render() {
    const { provider } = this.#config;
    const info = this.kinds.find(({ kind }) => kind === provider?.kind);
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
            ? `Your question, the passages found for it and pictures of their figures, tables and
               scans are sent to ${provider.base_url ?? info?.name ?? 'the provider'}. Files are not.`
            : 'Answers are quoted from your documents, and nothing leaves this device.'
        }
      </p>
      ${provider && info ? this.#fields(provider, info) : this.#status()}
    `;
  }

  #fields(provider: Provider, info: ProviderInfo) {
    const isLocal = !info.key_page;
    return html`
      ${isLocal ? this.#address(provider, info) : nothing}
      ${this.#key(provider, info)}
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
          ${isLocal ? nothing : this.#address(provider, info)} ${this.#limits(provider)}
        </div>
      </details>
    `;
  }

  #address(provider: Provider, info: ProviderInfo) {
    const move = (address: string) => {
      this.#reset();
      this.#change({ base_url: address || undefined });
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
    const { remember_keys } = this.reader.state.settings;
    const enter = (secret: string) => {
      setKey(provider, secret, remember_keys);
      this.#reset();
      if (secret) this.#list();
    };
    const remember = (remember_keys: boolean) => {
      rememberKeys(remember_keys);
      this.reader.configure({ remember_keys });
    };
    const signIn = () =>
      this.#run('Opening OpenRouter…', () => beginSignIn(provider).then(() => ''));
    return html`
      ${
        kind === 'openrouter' && !keyFor(provider)
          ? html`<button class="primary" @click=${signIn}>Sign in with OpenRouter</button>`
          : nothing
      }
      <label class="field">
        ${key_page ? 'Key' : 'Key, if the server needs one'}
        <input name="key" type="password" autocomplete="off" .value=${live(keyFor(provider))}
          @input=${withValue((secret) => setKey(provider, secret, remember_keys))}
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

  #choose(chosen: string): void {
    const { provider } = this.#config;
    if (provider) this.#setAside.set(provider.kind, provider);
    const kind = this.kinds.find(({ kind }) => kind === chosen)?.kind;
    this.#reset();
    this.#configure({ provider: kind && (this.#setAside.get(kind) ?? { kind }) });
  }

  /** The last model's limits give way to this one's, but not a choice to send no pictures. */
  #chooseModel(model: string): void {
    const { provider } = this.#config;
    const [last, next] = [provider?.model, model].map((id) => this.models.find((m) => m.id === id));
    const declined = provider?.images === false && last?.images !== false;
    const images = declined ? false : next?.images;
    this.#change({ model, context_tokens: next?.context_tokens, images });
  }

  readonly #list = () =>
    this.#call('Listing the models…', async (provider, signal) => {
      this.models = await providers.call('models', provider, { signal });
      const [only, second] = this.models;
      if (only && !second && !provider.model) this.#chooseModel(only.id);
      return `${this.models.length} ${only && !second ? 'model is' : 'models are'} on offer.`;
    });

  readonly #test = () =>
    this.#call('Waiting for the model…', async (provider, signal) => {
      const { id, images } = await providers.call('test', provider, { signal });
      return `It works: ${id} replied.${images === false ? ' It will be sent text only.' : ''}`;
    });

  #call(label: string, call: (provider: Provider, signal: AbortSignal) => Promise<string>): void {
    const { provider } = this.#config;
    if (provider) void this.#run(label, (signal) => call(keyed(provider), signal));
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

declare global {
  interface HTMLElementTagNameMap {
    'fr-provider-settings': ProviderSettings;
  }
}
