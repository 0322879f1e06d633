import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { dropped, pick, readable } from '../elements/common/files.ts';
import { keepFocus } from '../elements/common/focus.ts';
import { StateView } from '../elements/common/reader-view.ts';
import type { Settings } from '../elements/settings/settings.ts';
import type { State } from '../state/types.ts';
import './landing.ts';
import './notices.ts';

/**
 * The whole app: the landing page until there is something in the library, then the workspace.
 * Only the landing page's code is loaded at first.
 */
@customElement('fr-app')
export class App extends StateView {
  @state() private dragging = false;
  @state() private workspaceLoaded = false;
  @query('input') private input!: HTMLInputElement;
  @query('fr-settings') private settings!: Settings;
  private loading?: Promise<void>;
  /** Once shown, the landing page stays until the workspace can take its place. */
  private landed = false;

  constructor() {
    super();
    keepFocus(this, () => () => this.renderRoot.querySelector<HTMLElement>('fr-landing')?.focus());
    // A drag that has just met another element gets only `dragenter`, and may be dropped at once.
    this.addEventListener('dragenter', this.dragOver);
    this.addEventListener('dragover', this.dragOver);
    this.addEventListener('dragleave', ({ relatedTarget }) => {
      this.dragging &&= relatedTarget !== null;
    });
    this.addEventListener('drop', this.drop);
    this.addEventListener('fr-pick', ({ detail }) => {
      this.warmUp();
      if (detail === 'files') this.input.click();
      else void this.pickFolder();
    });
    this.addEventListener('fr-settings', async ({ detail }) => {
      if (await this.load(import('../elements/settings/settings.ts')))
        await this.settings.open(detail);
    });
  }

  override updated(changed: PropertyValues) {
    if (!changed.has('state')) return;
    const before: State | undefined = changed.get('state');
    const { pending_url } = this.state;
    if (pending_url && pending_url !== before?.pending_url) void this.confirmFetch(pending_url);
    if (!isEmpty(this.state) || this.state.downloading) this.loadWorkspace();
  }

  /** A file is likely to come, so what shows it loads while the user chooses. */
  private warmUp() {
    this.reader.warmUp();
    this.loadWorkspace();
  }

  private loadWorkspace() {
    this.loading ??= this.load(
      Promise.all([import('./workspace.ts'), this.reader.loadWork()]),
    ).then((loaded) => {
      this.workspaceLoaded = loaded !== null;
    });
  }

  private async load<Part>(part: Promise<Part>): Promise<Part | null> {
    try {
      return await part;
    } catch {
      const hint = 'Check the connection and reload.';
      this.reader.notify('Part of the app could not be loaded.', 'error', hint);
      return null;
    }
  }

  private async confirmFetch(url: string) {
    const dialog = await this.load(import('../elements/common/dialog.ts'));
    const agreed = await dialog?.prompt({
      title: 'Fetch a PDF from another site?',
      detail: html`This link asks to open <b>${url}</b>. That site will see the request.`,
      action: 'Fetch it',
    });
    if (typeof agreed === 'string') await this.reader.acceptUrl();
    else this.reader.declineUrl();
  }

  private dragOver(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (!this.dragging) this.warmUp();
    this.dragging = true;
  }

  private async drop(event: DragEvent) {
    this.dragging = false;
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.addFound(await dropped(event.dataTransfer));
  }

  private async pickFolder() {
    const files = await pick({ webkitdirectory: true });
    if (files.length > 0) this.addFound(await readable(files));
  }

  private addFound(files: File[]) {
    if (files.length > 0) void this.reader.add(files);
    else this.reader.notify('There are no PDFs in that folder.');
  }

  private picked() {
    void this.reader.add([...(this.input.files ?? [])]);
    // Otherwise picking the same file again would not count as a change.
    this.input.value = '';
  }

  private renderMain(state: State) {
    if (!isEmpty(state) && this.workspaceLoaded) {
      return html`<fr-workspace .reader=${this.reader} .state=${state}></fr-workspace>`;
    }
    this.landed ||= state.ready && isEmpty(state);
    return this.landed ? html`<fr-landing .reader=${this.reader}></fr-landing>` : nothing;
  }

  override render() {
    const { reader, state } = this;
    return html`
      ${this.renderMain(state)}
      <input type="file" accept=".pdf,application/pdf" multiple hidden @change=${this.picked}>
      <fr-settings .reader=${reader} .state=${state}>
        <fr-notices .reader=${reader} .state=${state}></fr-notices>
      </fr-settings>
      ${this.dragging ? html`<div class="drop" aria-hidden="true">Drop to add to your library</div>` : nothing}`;
  }

  static override styles = css`
    :host { display: block; min-height: 100dvh; }
    .drop {
      position: fixed;
      inset: 0;
      z-index: 20;
      display: grid;
      place-items: center;
      outline: 2px dashed var(--fr-accent);
      outline-offset: -18px;
      background: color-mix(in srgb, var(--fr-accent-soft) 92%, transparent);
      color: var(--fr-accent);
      font: 2.2em var(--fr-serif);
      pointer-events: none;
    }
  `;
}

function isEmpty({ documents, conversations }: State): boolean {
  return documents.length === 0 && conversations.length === 0;
}
