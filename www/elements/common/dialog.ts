import { css, html, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { appControls } from '../../styles/app-controls.ts';
import { View } from './view.ts';

export const dialogs = css`
  dialog {
    max-width: calc(100vw - 24px);
    padding: 0;
    border: 1px solid var(--fr-line);
    border-radius: calc(var(--fr-radius) * 2);
    background: var(--fr-surface);
    color: inherit;
    box-shadow: var(--fr-shadow);
  }
  dialog::backdrop { background: #0a101280; }
  dialog h2 { font: 1.5em / 1.25 var(--fr-serif); }
`;

export interface Prompt {
  readonly title: string;
  readonly detail?: string | TemplateResult;
  /** The label of the button that agrees. */
  readonly action: string;
  readonly danger?: boolean;
  /** Other fields, whose values the caller reads from their events. */
  readonly body?: TemplateResult;
  /** A further button, apart from the two. */
  readonly aside?: TemplateResult;
  /** Asks for a line of text as well. */
  readonly field?: { readonly label: string; readonly value: string };
}

/** Asks in a modal dialog. Resolves to the field's text (empty without one), or null if declined. */
export function prompt(content: Prompt): Promise<string | null> {
  return new Promise((settle) => {
    document.body.append(Object.assign(new PromptDialog(), { content, settle }));
  });
}

@customElement('fr-prompt')
class PromptDialog extends View {
  @property({ attribute: false }) content!: Prompt;
  settle!: (text: string | null) => void;
  @query('dialog') private dialog!: HTMLDialogElement;
  @query('input[required]') private input!: HTMLInputElement | null;

  override firstUpdated() {
    this.dialog.showModal();
    this.input?.select();
  }

  private closed() {
    this.settle(this.dialog.returnValue ? (this.input?.value.trim() ?? '') : null);
    this.remove();
  }

  override render() {
    const { title, detail, action, danger, body, aside, field } = this.content;
    return html`<dialog aria-labelledby="title" aria-describedby="detail" @close=${this.closed}>
      <form method="dialog">
        <h2 id="title">${title}</h2>
        <p id="detail" ?hidden=${!detail}>${detail}</p>
        ${field && html`<label class="field">${field.label}<input required pattern=".*\\S.*" .value=${field.value}></label>`}
        ${body}
        <div class="actions">
          ${aside}
          <button type="button" @click=${() => this.dialog.close()}>Cancel</button>
          <button class="primary ${danger ? 'danger' : ''}" value="yes">${action}</button>
        </div>
      </form>
    </dialog>`;
  }

  static override styles = [
    appControls,
    dialogs,
    css`
      dialog { width: 430px; }
      form { display: grid; gap: 14px; padding: 24px; overflow-wrap: anywhere; }
      p { color: var(--fr-muted); }
      p label { margin-top: 12px; color: var(--fr-text); }
      blockquote { max-height: 8.5em; padding-inline-start: 12px; overflow: auto; border-inline-start: 3px solid var(--fr-kept); font: 1.05em / 1.45 var(--fr-serif); }
      textarea { min-height: 7em; padding: 8px 10px; border: 1px solid var(--fr-edge); border-radius: var(--fr-radius); background: var(--fr-raised); font-weight: 400; resize: vertical; outline-offset: -1px; }
      b { color: var(--fr-text); font-weight: 600; }
      .actions .quiet { margin-right: auto; }
      .actions { display: flex; flex-wrap: wrap; justify-content: end; gap: 8px; margin-top: 6px; }
    `,
  ];
}
