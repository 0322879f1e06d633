import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import {
  Check,
  Copy,
  Grid2x2,
  type IconNode,
  Quote,
  RefreshCw,
  SearchX,
  Sheet,
  Waypoints,
} from 'lucide';
import type { Citation } from '../../conversation/format.ts';
import { documentsOf } from '../../conversation/redact.ts';
import { outcomeOf, type Turn } from '../../conversation/turn.ts';
import { copyText } from '../common/clipboard.ts';
import { emit, type Place } from '../common/events.ts';
import { download } from '../common/files.ts';
import { reason, stem } from '../common/format.ts';
import { icon, iconButton } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';
import '../common/menu.ts';
import { fill } from '../grid/actions.ts';
import './about.ts';
import './better.ts';
import type { Verdict } from './checks.ts';
import './evidence.ts';
import { tableCsv, turnMarkdown } from './export.ts';
import { renderTurn, turnStyles } from './frame.ts';
import './preview.ts';
import type { Preview } from './preview.ts';
import { cites, samePlace, shortName } from './sources.ts';
import { cost, libraryNotes } from './standing.ts';

const COPIED_MS = 1500;
const QUOTED: Verdict = { tone: 'verified', text: 'Quoted word for word' };
const CITED: Verdict = {
  tone: 'neutral',
  text: 'The closest part of the passage that the model cited',
};
const INFERRED: Verdict = {
  tone: 'doubtful',
  text: 'The model cited nothing here. This is the closest passage.',
};

/** A question, its evidence and its answer. It asks its holder to `fr-show` places and `fr-retry`. */
@customElement('fr-turn')
export class TurnView extends ReaderView {
  @property({ attribute: false }) turn!: Turn;
  /** The documents that are open, which a citation's own must be told from. */
  @property({ attribute: false }) library: readonly { readonly id: string }[] = [];
  /** The place that the viewer highlights. */
  @property({ attribute: false }) shown: Place | null = null;
  @property({ type: Boolean }) retryable = false;
  @state() private explaining = false;
  @state() private copied = false;
  @state() private fault = '';
  @query('fr-preview') private preview!: Preview;

  private async attempt(action: () => Promise<unknown>) {
    this.fault = await action().then(() => '', reason);
  }

  private async explain() {
    await import('../map/map.ts');
    this.explaining = !this.explaining;
  }

  private async copy() {
    await copyText(turnMarkdown(this.reader, this.turn));
    this.copied = true;
    setTimeout(() => Object.assign(this, { copied: false }), COPIED_MS);
  }

  /** A quoted answer brings its cells, so that nothing is asked twice. */
  private openAsGrid() {
    const { question, answer } = this.turn;
    const shares =
      answer?.each?.filter(({ document }) => this.library.some(({ id }) => id === document)) ?? [];
    const early = Boolean(answer?.lacked?.length);
    const cells = shares.flatMap(({ document, cell }) =>
      cell ? { ...cell, document, early } : [],
    );
    const rows = shares.map(({ document }) => document);
    const id = this.reader.work.grids.create(rows, answer?.searched ?? question, cells);
    emit(this, 'fr-aside', id);
    void fill(this.reader, id);
  }

  private get spansDocuments(): boolean {
    return documentsOf(this.turn).length > 1;
  }

  private renderCitation(citation: Citation, checked: Verdict | null) {
    const { file, label, quote, inferred } = citation;
    const { answer, evidence } = this.turn;
    const verdict =
      answer && (!answer.model ? (checked ?? QUOTED) : inferred ? INFERRED : (checked ?? CITED));
    const source = evidence?.passages.find((passage) => cites(citation, passage)) ?? citation;
    const offer = (event: PointerEvent) =>
      this.preview.offer(event, { source, place: citation, verdict });
    const isAmbiguous =
      !(answer?.each && !answer.model) &&
      (this.spansDocuments || this.library.some(({ id }) => id !== citation.document));
    const name = isAmbiguous ? html`<bdi>${shortName(file)}</bdi> ` : nothing;
    return html`<button part="citation" class=${verdict?.tone ?? ''} aria-current=${samePlace(citation, this.shown)}
      aria-description=${`${file}: ${quote} ${verdict?.text ?? ''}`}
      @click=${() => emit(this, 'fr-show', citation)} @pointerenter=${offer} @focus=${offer}
      >${name}p. ${label}</button>`;
  }

  /** One entry for each table that the answer cites. */
  private tables() {
    const tables = this.turn.answer?.body.citations.filter(({ table }) => table) ?? [];
    const distinct = new Map(
      tables.map((each) => [`${each.document} ${each.page} ${each.table?.blocks.at(-1)}`, each]),
    );
    const save = async (table: Citation) =>
      download(await tableCsv(this.reader, table), `${stem(table.file)} p${table.label}.csv`);
    return [...distinct.values()].map((table) => ({
      label: `Table on page ${table.label}${this.spansDocuments ? ` of ${shortName(table.file)}` : ''}`,
      icon: Sheet,
      action: () => this.attempt(() => save(table)),
    }));
  }

  /** What kind of reply follows. */
  private renderOrigin() {
    const [{ answer }, outcome] = [this.turn, outcomeOf(this.turn)];
    const line = (shape: IconNode, text: string) =>
      html`<p class="origin hint">${icon(shape)}${text}</p>`;
    if (outcome === 'absent') return line(SearchX, 'Not found');
    const source = this.spansDocuments ? 'documents' : 'document';
    const isQuoted = answer && !answer.model && answer.body.citations.length > 0;
    return isQuoted ? line(Quote, `Quoted from the ${source}`) : nothing;
  }

  private renderActions() {
    const { id, answer, draft, evidence } = this.turn;
    const tables = this.tables();
    const retry = () => emit(this, 'fr-retry', id);
    return html`<div class="actions">
      <button class="why" aria-expanded=${this.explaining} ?hidden=${!evidence?.passages.length}
        @click=${() => this.attempt(() => this.explain())}>${icon(Waypoints)}Why this answer</button>
      ${answer?.each ? html`<button class="why" @click=${this.openAsGrid}>${icon(Grid2x2)}Open as a grid</button>` : nothing}
      ${answer || draft ? iconButton(this.copied ? Check : Copy, this.copied ? 'Copied' : 'Copy with references', () => this.attempt(() => this.copy())) : nothing}
      ${tables.length > 0 ? html`<fr-menu label="Download a cited table" text="CSV" .items=${tables}></fr-menu>` : nothing}
      ${this.retryable && answer ? iconButton(RefreshCw, 'Ask again', retry) : nothing}
      ${this.retryable && !answer ? html`<button class="why" @click=${retry}>${icon(RefreshCw)}Ask again</button>` : nothing}
      ${answer?.model ? html`<span class="cost hint clip" title=${cost(answer)}>${cost(answer)}</span>` : nothing}
    </div>`;
  }

  override render() {
    const { turn, reader } = this;
    const { evidence, answer, status } = turn;
    const passages = evidence?.passages ?? [];
    return renderTurn(turn, {
      cite: (citation, checked) => this.renderCitation(citation, checked),
      notes: libraryNotes(turn),
      underQuestion: html`<fr-about .turn=${turn} .reader=${reader}></fr-about>
        ${passages.length > 0 ? html`<fr-evidence .passages=${passages} .reader=${reader}></fr-evidence>` : nothing}`,
      overBody: this.renderOrigin(),
      underAnswer: html`${status === 'running' ? nothing : this.renderActions()}
        ${answer?.lacked?.length ? html`<fr-better .turnId=${turn.id} .lacked=${answer.lacked} .reader=${reader}></fr-better>` : nothing}
        ${this.fault ? html`<p class="error" role="alert">${this.fault}</p>` : nothing}
        ${this.explaining && passages.length > 0 ? html`<fr-map .evidence=${evidence} .citations=${answer?.body.citations ?? []} .reader=${reader}></fr-map>` : nothing}
        <fr-preview .reader=${reader}></fr-preview>`,
    });
  }

  static override styles = [
    turnStyles,
    css`
      :host { display: block; }
      h3 { font: 600 1.28em / 1.3 var(--fr-serif); }
      .origin { display: flex; align-items: center; gap: 6px; }
      .origin svg.icon { width: 1em; }

      button[part='citation'] {
        display: inline;
        min-height: 0;
        margin-inline-start: 0.35em;
        padding: 1px 5px;
        border-color: transparent;
        border-radius: 6px;
        background: var(--fr-accent-soft);
        color: var(--fr-accent);
        font: 600 0.73em / 1.35 var(--fr-sans);
        vertical-align: 0.12em;
        white-space: nowrap;
      }
      button[part='citation']:hover { border-color: currentColor; }
      button[part='citation'].doubtful { border: 1px dashed; background: var(--fr-caution-soft); color: var(--fr-caution); }
      button[part='citation'][aria-current='true'] { background: var(--fr-marker); color: var(--fr-on-marker); }
      bdi { font-weight: 400; }

      .actions { display: flex; flex-wrap: wrap; align-items: center; gap: 2px; font-size: 0.93em; }
      .why { margin-right: 4px; padding: 0 12px 0 10px; border-radius: 99px; background: none; }
      .why svg { color: var(--fr-accent); }
      .why[aria-expanded='true'] { border-color: transparent; background: var(--fr-accent-soft); color: var(--fr-accent); }
      .cost { flex: 1 0 11em; text-align: end; }
      @media (pointer: coarse) { button[part='citation'] { padding: 4px 8px; } }
    `,
  ];
}
