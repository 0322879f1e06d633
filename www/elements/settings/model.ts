// The form that chooses who writes answers. Every change takes effect at once.

import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { until } from 'lit/directives/until.js';
import type { Config, Effort, Provider, ProviderInfo } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { sentence } from '../../conversation/attempt.ts';
import { keys } from '../../provider/keys.ts';
import { providers } from '../../provider/remote.ts';
import type { Reader } from '../../state/reader.ts';
import { beginSignIn } from '../../state/sign-in.ts';
import type { State } from '../../state/types.ts';
import type { SetAside } from '../../storage/records.ts';
import { appControls } from '../../styles/app-controls.ts';
import { withChecked, withValue } from '../common/fields.ts';
import { ProviderForm } from '../common/provider-form.ts';

const EFFORTS: readonly (readonly [Effort, string, string])[] = [
  ['standard', 'Standard', 'One reading of all the evidence. At most 2 calls a question.'],
  ['thorough', 'Thorough', 'Several readers, checked against each other. At most 24 calls.'],
];

const positive = (value: string) => Math.min(Math.max(Math.trunc(+value), 0), 1e9) || undefined;

/** What is sent and to whom, by the rule that also decides whether it may be sent. */
function disclosure(provider: Provider) {
  const { kind, base_url, model, images } = provider;
  const unknown = 'the provider';
  const named = () => providers.call('recipient', provider).catch(() => unknown);
  const pictures = images === false ? '' : ', with pictures of their figures, tables and scans,';
  return html`Your question and the passages found for it${pictures} are sent to
    ${guard([kind, base_url, model], () => until(named(), unknown))}. Files are not.`;
}

@customElement('fr-provider-settings')
export class ProviderSettings extends ProviderForm {
  @property({ attribute: false }) reader!: Reader;
  @property({ attribute: false }) state!: State;
  @state() private phase: 'busy' | 'done' | 'failed' = 'done';
  protected readonly keys = keys;
  private work = new AbortController();

  /** From the reader, which already has what this event has changed. */
  private get config(): Config {
    return this.reader.state.settings.config;
  }

  protected get provider() {
    return this.config.provider;
  }

  protected get setAside() {
    return this.reader.state.settings.set_aside;
  }

  override firstUpdated() {
    void this.run('', async () => {
      this.kinds = await providers.call('providers', null);
    });
  }

  /** A choice to send no pictures outlasts the provider that it was made for. */
  protected choose(chosen: Provider | undefined, set_aside: SetAside) {
    const { provider } = this;
    const { no_pictures: before = false } = this.state.settings;
    const no_pictures = provider ? provider.images === false : before;
    const next = chosen && { ...chosen, images: no_pictures ? false : undefined };
    this.reader.configure({ no_pictures, set_aside, config: { ...this.config, provider: next } });
  }

  protected keepKey(provider: Provider, secret: string) {
    keys.set(provider, secret, this.state.settings.remember_keys);
  }

  protected keyEntered(secret: string) {
    if (secret) this.list();
  }

  protected change(changes: Partial<Provider>) {
    if (this.provider) this.configure({ provider: { ...this.provider, ...changes } });
  }

  protected override reset() {
    super.reset();
    this.work.abort();
    this.phase = 'done';
  }

  private configure(changes: Config) {
    this.reader.configure({ config: { ...this.config, ...changes } });
  }

  private list() {
    this.call('Listing the models…', async (provider, signal) => {
      this.models = await providers.call('models', provider, { signal });
      const [only, second] = this.models;
      if (only && !second && !only.remote_host && !provider.model) this.chooseModel(only.id);
      return `${this.models.length} ${only && !second ? 'model is' : 'models are'} on offer.`;
    });
  }

  private test() {
    this.call('Waiting for the model…', async (provider, signal) => {
      const { id, images, remote_host } = await providers.call('test', provider, { signal });
      const from = remote_host ? ` from ${remote_host}` : '';
      return `It works: ${id} replied${from}.${images === false ? ' It will be sent text only.' : ''}`;
    });
  }

  private call(label: string, call: (provider: Provider, signal: AbortSignal) => Promise<string>) {
    const { provider } = this;
    if (provider) void this.run(label, (signal) => call(keys.keyed(provider), signal));
  }

  /** Shows how a piece of work goes, unless later work takes its place. */
  private async run(label: string, work: (signal: AbortSignal) => Promise<unknown>) {
    this.work.abort();
    this.work = new AbortController();
    const { signal } = this.work;
    [this.phase, this.outcome] = ['busy', label];
    try {
      const outcome = `${(await work(signal)) ?? ''}`;
      if (!signal.aborted) [this.phase, this.outcome] = ['done', outcome];
    } catch (thrown) {
      if (!signal.aborted) [this.phase, this.outcome] = ['failed', sentence(diagnose(thrown))];
    }
  }

  private renderAccess(provider: Provider, { kind, key_page }: ProviderInfo) {
    const { remember_keys } = this.state.settings;
    const remember = (remember_keys: boolean) => {
      keys.remember(remember_keys);
      this.reader.configure({ remember_keys });
    };
    const signIn = () => this.run('Opening OpenRouter…', () => beginSignIn(provider));
    const canSignIn = kind === 'openrouter' && !keys.get(provider);
    return html`
      ${canSignIn ? html`<button class="primary" @click=${signIn}>Sign in with OpenRouter</button>` : nothing}
      ${this.renderKey(key_page ? 'Key' : 'Key, if the server needs one', provider)}
      <p class="hint">
        It goes only to this provider, and ${remember_keys ? 'stays on this device' : 'is forgotten when the tab closes'}.
        ${key_page ? html`<a href=${key_page} target="_blank" rel="noreferrer">Get a key</a>` : nothing}
      </p>
      <label class="check">
        <input name="remember" type="checkbox" .checked=${remember_keys} @change=${withChecked(remember)}>
        <span>Remember keys on this device <span class="hint">Any page on ${location.host} can read them.</span></span>
      </label>`;
  }

  private renderEffort([effort, name, hint]: (typeof EFFORTS)[number]) {
    return html`<label class="check">
      <input type="radio" name="effort" value=${effort} .checked=${(this.config.effort ?? 'standard') === effort}
        @change=${() => this.configure({ effort })}>
      <span>${name}<span class="hint">${hint}</span></span>
    </label>`;
  }

  private renderLimits({ context_tokens, timeout_seconds, images }: Provider) {
    return html`
      <label class="field">Context, in tokens
        <input name="context" type="number" min="1024" placeholder="Learnt from the server" .value=${`${context_tokens ?? ''}`}
          @change=${withValue((size) => this.change({ context_tokens: positive(size) }))}></label>
      <label class="field">Time-out, in seconds
        <input name="timeout" type="number" min="1" placeholder="120 to begin, 45 to go on" .value=${`${timeout_seconds ?? ''}`}
          @change=${withValue((time) => this.change({ timeout_seconds: positive(time) }))}></label>
      <label class="check">
        <input name="images" type="checkbox" .checked=${live(images !== false)}
          @change=${withChecked((on) => this.change({ images: on ? undefined : false }))}>
        Send pictures of figures, tables and scans
      </label>`;
  }

  private renderStatus() {
    const { phase, outcome } = this;
    return html`<p role="status" aria-busy=${phase === 'busy'} class=${phase === 'failed' ? 'error' : 'hint'}>${outcome}</p>`;
  }

  private renderFields(provider: Provider, info: ProviderInfo) {
    const isOwnServer = !info.key_page;
    const enterWorkspace = (id: string) => {
      this.change({ workspace: id || undefined });
      if (keys.get(provider)) this.list();
    };
    return html`
      ${isOwnServer ? this.renderAddress(provider) : nothing}
      ${this.renderAccess(provider, info)}
      ${this.renderWorkspace(enterWorkspace, 'wrkspc_…')}
      ${this.renderModel(this.models.length ? 'Choose or type a name' : 'List them, or type a name')}
      <div class="row">
        <button @click=${this.list}>List models</button>
        <button @click=${this.test}>Test the connection</button>
      </div>
      ${this.renderStatus()}
      <fieldset><legend>Effort</legend>${EFFORTS.map((each) => this.renderEffort(each))}</fieldset>
      <details>
        <summary>Advanced${provider.context_tokens ? `, with a context of ${provider.context_tokens.toLocaleString('en')} tokens` : ''}</summary>
        <div class="fields">${isOwnServer ? nothing : this.renderAddress(provider)}${this.renderLimits(provider)}</div>
      </details>`;
  }

  override render() {
    const { provider, info } = this;
    return html`
      ${this.renderKinds('Nobody: quote the documents')}
      <p class="hint">${provider ? disclosure(provider) : 'Answers are quoted from your documents, and nothing leaves this device.'}</p>
      ${provider && info ? this.renderFields(provider, info) : this.renderStatus()}`;
  }

  static override styles = [
    appControls,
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
}
