// `<flow-reader>`. Every page of a site loads it, so it is only a launcher, and uses no library.

import frameStyles from './frame.css';
import { recall, remember } from './memory.ts';
import type { Panel } from './panel.ts';
import { watchScheme } from './scheme.ts';
import type { WidgetSettings } from './settings.ts';

const LABEL = 'Ask a question';
/** What a panel shows that the page may style. */
const PARTS = 'header, question, password, asked, answer, short, passage, citation, highlight';

/** Shared by the page's elements, since the panel can be defined only once. */
let loading: Promise<unknown> | undefined;

/** A launcher and its panel or, with the attribute `inline`, the panel alone. */
export abstract class FlowReaderElement extends HTMLElement {
  static observedAttributes = ['site', 'pdf', 'label', 'endpoint', 'model', 'visitor-keys'];

  readonly #frame = document.createElement('div');
  readonly #launcher = document.createElement('button');
  #panel: Panel | undefined;
  #connection = new AbortController();

  /** The settings that no attribute overrides. */
  protected abstract readonly defaults: WidgetSettings;

  /** Defines `<fr-panel>`. */
  protected abstract loadPanel(): Promise<unknown>;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(frameStyles);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    this.#frame.className = 'frame';
    this.#frame.append(this.#launcher);
    this.#launcher.part.add('launcher');
    this.#launcher.ariaHasPopup = 'dialog';
    this.#launcher.onclick = () => this.show();
    // Docs sites bind plain letters as shortcuts.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      root.addEventListener(type, (event) => event.stopPropagation());
    }
    root.addEventListener('fr-close', () => this.close());
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    const paint = (scheme: string) => {
      this.#frame.style.colorScheme = `var(--flowreader-scheme, ${scheme})`;
    };
    watchScheme(this, paint, this.#connection.signal);
    this.attributeChangedCallback();
    if (this.#isInline || recall(this.#openName)) void this.#reveal();
  }

  disconnectedCallback(): void {
    this.#connection.abort();
  }

  attributeChangedCallback(): void {
    const settings = this.#settings;
    this.#launcher.textContent = settings.label ?? LABEL;
    if (this.#panel) this.#panel.settings = settings;
  }

  /** Opens the panel, and puts the cursor in its question box. */
  async show(): Promise<void> {
    await (await this.#reveal())?.takeFocus();
  }

  /** Closes the panel, unless it is inline. The conversation is kept. */
  close(): void {
    if (!this.#panel || this.#isInline) return;
    remember(this.#openName, false);
    [this.#panel.hidden, this.#launcher.hidden] = [true, false];
    this.#launcher.focus();
  }

  async #reveal(): Promise<Panel | undefined> {
    this.#launcher.ariaBusy = 'true';
    try {
      if (!customElements.get('fr-panel')) loading ??= this.loadPanel();
      await loading;
    } catch {
      loading = undefined;
      this.#launcher.textContent = 'It could not be loaded. Try again';
      return undefined;
    } finally {
      this.#launcher.ariaBusy = null;
    }
    this.#panel ??= this.#frame.appendChild(document.createElement('fr-panel'));
    this.#panel.part.add('panel');
    this.#panel.setAttribute('exportparts', PARTS);
    this.#panel.inline = this.#isInline;
    this.attributeChangedCallback();
    [this.#panel.hidden, this.#launcher.hidden] = [false, true];
    if (!this.#isInline) remember(this.#openName, true);
    return this.#panel;
  }

  get #isInline(): boolean {
    return this.hasAttribute('inline');
  }

  get #openName(): string {
    const { pdf, site } = this.#settings;
    return `open ${pdf ?? site}`;
  }

  get #settings(): WidgetSettings {
    const text = (name: Exclude<keyof WidgetSettings, 'visitorKeys'>) =>
      this.getAttribute(name) ?? this.defaults[name];
    const address = (name: 'site' | 'pdf' | 'endpoint') => {
      const given = text(name);
      return given && URL.canParse(given, this.baseURI) ? new URL(given, this.baseURI).href : given;
    };
    return {
      site: address('site'),
      pdf: address('pdf'),
      endpoint: address('endpoint'),
      label: text('label') ?? LABEL,
      model: text('model'),
      visitorKeys: this.hasAttribute('visitor-keys') || this.defaults.visitorKeys,
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'flow-reader': FlowReaderElement;
  }
}
