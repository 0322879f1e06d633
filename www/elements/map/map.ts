import { css, html, nothing, type PropertyValues, svg } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Citation, Evidence, Passage } from '../../conversation/format.ts';
import { lines } from '../../styles/mixins.ts';
import { emit } from '../common/events.ts';
import { count, percent } from '../common/format.ts';
import { ReaderView } from '../common/reader-view.ts';
import { style } from '../common/style.ts';
import type { Preview } from '../conversation/preview.ts';
import { cites, passagePlace, shortName, spansDocuments } from '../conversation/sources.ts';
import { type Chart, chart, LANE, type Lane, PILL, THUMBNAIL } from './ribbons.ts';
import { passagesOf, type Route, routesOf, type Stop, strongest } from './routes.ts';
import { linkOf } from './words.ts';

const px = (length: number) => `${length}px`;
const isLate = ({ late }: Passage) => late;

/** "Why this answer": the question flows down through pages, along ribbons as wide as their flow. */
@customElement('fr-map')
export class EvidenceMap extends ReaderView {
  @property({ attribute: false }) evidence!: Evidence;
  @property({ attribute: false }) citations: readonly Citation[] = [];
  @state() private room = 0;
  @state() private all = false;
  @state() private traced: number | null = null;
  @query('fr-preview') private preview!: Preview;

  constructor() {
    super();
    new ResizeObserver(([entry]) => {
      this.room = Math.floor(entry?.contentRect.width ?? 0);
    }).observe(this);
  }

  /** It opens downwards, where there may be no room left. */
  override updated(changed: PropertyValues) {
    const [, more] = this.renderRoot.querySelectorAll('.chart');
    const opened = changed.get('room') === 0 ? this : changed.has('all') ? more : undefined;
    opened?.scrollIntoView({ block: 'nearest' });
  }

  private citationOf(passage: Passage) {
    return this.citations.find((citation) => cites(citation, passage));
  }

  private readonly cited = (passage: Passage): boolean => this.citationOf(passage) !== undefined;

  private renderRibbon({ route, path }: Lane, index: number) {
    const passages = passagesOf(route);
    const kinds = [
      passages.some(this.cited) && 'cited',
      passages.some(isLate) && 'late',
      index === this.traced && 'traced',
    ];
    return svg`<path class=${kinds.filter(Boolean).join(' ')} d=${path} />`;
  }

  private renderAspects({ lanes, pitch, aspectTop }: Chart) {
    if (aspectTop === null) return nothing;
    return [...Map.groupBy(lanes, ({ route }) => route.aspect).values()].map((group) => {
      const left = (group[0]?.x ?? 0) - pitch / 2 + 2;
      const box = { left: px(left), top: px(aspectTop), width: px(group.length * pitch - 4) };
      const name = group[0]?.route.name ?? '';
      return html`<div class="aspect" title=${name} aria-hidden="true" ${style(box)}><span dir="auto">${name}</span></div>`;
    });
  }

  private renderStop({ passages, via, name }: Stop, x: number, top: number) {
    const source = passages.find(this.cited) ?? passages[0];
    const { document, page, label, file } = source;
    const cited = this.citationOf(source);
    const place = cited ?? passagePlace(source);
    const link = linkOf(via, name);
    const facts = [
      link && `This route comes here because ${link.reason}.`,
      passages.some(isLate) && 'Found on the second look.',
      cited ? 'The answer cites it.' : 'Read, but not cited.',
    ];
    const story = facts.filter(Boolean).join(' ');
    const verdict = { tone: cited ? 'verified' : 'neutral', text: story } as const;
    const offer = (event: PointerEvent) => this.preview.offer(event, { source, place, verdict });
    return html`<li ${style({ left: px(x), top: px(top) })}>
      ${link ? html`<span class="via" aria-hidden="true" title=${link.label}><span dir="auto">${link.label}</span></span>` : nothing}
      <button class=${cited ? 'cited' : ''} aria-description=${`${file}: ${place.quote} ${story}`}
        @click=${() => emit(this, 'fr-show', place)} @pointerenter=${offer} @focus=${offer}>
        <fr-picture .reader=${this.reader} .document=${document} .page=${page}
          .marks=${passages.map(({ rect }) => rect)}></fr-picture>
        <span class="folio">${spansDocuments(this.evidence.passages) ? html`<bdi class="clip">${shortName(file)}</bdi>` : nothing}
          p. ${label}</span>
      </button>
    </li>`;
  }

  private renderLane({ route, x }: Lane, index: number, { stopTop }: Chart, total: number) {
    const trace = () => Object.assign(this, { traced: index });
    const untrace = () => Object.assign(this, { traced: null });
    const label = `Route ${index + 1}: ${route.name}, ${percent(route.weight / total)} of the ${this.evidence.chains.length > 0 ? 'flow' : 'weight'}`;
    return html`<ol aria-label=${label} @pointerover=${trace} @focusin=${trace} @pointerout=${untrace} @focusout=${untrace}>
      ${route.stops.map((stop, at) => this.renderStop(stop, x, stopTop(at)))}
    </ol>`;
  }

  /** As many routes as fit side by side, from the one at `first`. */
  private renderChart(routes: readonly Route[], first: number, fitting: number, total: number) {
    const drawn = chart(routes.slice(first, first + fitting), routes, this.room);
    const { width, height, lanes } = drawn;
    return html`<div class="chart" ${style({ height: px(height) })}>
      <svg width=${width} height=${height} aria-hidden="true">${lanes.map((lane, at) => this.renderRibbon(lane, first + at))}</svg>
      <p class="end question">Your question</p>
      ${this.renderAspects(drawn)}
      ${lanes.map((lane, at) => this.renderLane(lane, first + at, drawn, total))}
      <p class="end answer">The answer</p>
    </div>`;
  }

  private renderSecondPass() {
    const second = this.evidence.second_look;
    if (!second) return nothing;
    const edits = new Intl.ListFormat('en-GB').format(second.changes);
    const found =
      second.new_passages > 0 ? count(second.new_passages, 'new passage') : 'nothing new';
    return html`<p class="second"><b>A second look.</b> ${second.reason}
      ${edits ? `So the search ${edits}.` : nothing} It found ${found}.</p>`;
  }

  override render() {
    if (this.room === 0) return nothing;
    const { chains } = this.evidence;
    const routes = routesOf(this.evidence);
    const fitting = Math.max(2, Math.floor(this.room / LANE));
    const isNotable = (passage: Passage) => this.cited(passage) || isLate(passage);
    const citedAt = (passage: Passage) => this.citations.findIndex((it) => cites(it, passage));
    const main = strongest(routes, fitting, isNotable, citedAt);
    const others = this.all ? routes.filter((route) => !main.includes(route)) : [];
    const shown = [...main, ...strongest(others, others.length, isNotable, citedAt)];
    const total = routes.reduce((sum, { weight }) => sum + weight, 0) || 1;
    const absent = this.evidence.absent.map((text) => `“${text}”`);
    return html`
      <p class="hint">${
        chains.length > 0
          ? 'Your question runs through the pages like water, and on by the links that are named here. The wider a stream, the more of the question it carried.'
          : 'These pages matched your question best. The wider a stream, the better the match.'
      } Choose a page to go there.</p>
      ${this.renderChart(shown, 0, fitting, total)}
      <div class="legend hint">
        <span><i class="cited"></i>Cited</span>
        <span><i></i>Read, not cited</span>
        <span ?hidden=${!shown.flatMap(passagesOf).some(isLate)}><i class="late"></i>Second look</span>
        <button class="link" ?hidden=${routes.length <= fitting} @click=${() => Object.assign(this, { all: !this.all })}>
          ${this.all ? 'Show the main routes' : `Show all ${routes.length} routes`}
        </button>
      </div>
      ${others.map((_, at) => (at % fitting === 0 ? this.renderChart(shown, fitting + at, fitting, total) : nothing))}
      ${this.renderSecondPass()}
      <p class="hint" ?hidden=${absent.length === 0}>Nowhere in the documents: ${absent.join(', ')}.</p>
      <fr-preview .reader=${this.reader}></fr-preview>`;
  }

  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 12px;
      padding: 14px;
      scroll-margin: 52px 0 12px;
      border: 1px solid var(--fr-line);
      border-radius: calc(var(--fr-radius) * 1.75);
      background: var(--fr-bg);
    }
    .chart { position: relative; scroll-margin: 36px 0 12px; }
    .chart > :is(svg, p, div), li { position: absolute; }
    path, i { color: var(--fr-edge); fill: currentColor; opacity: 0.3; transition: opacity 0.15s; }
    path.cited, i.cited { color: var(--fr-accent); opacity: 0.55; }
    path.late, i.late { color: var(--fr-caution); opacity: 0.5; }
    path.traced { opacity: 0.85; }
    svg { animation: pour 0.6s ease-out; }
    .end {
      left: 50%;
      width: 190px;
      border-radius: 10px;
      background: var(--fr-accent);
      color: var(--fr-on-accent);
      font-size: 0.93em;
      font-weight: 600;
      line-height: ${PILL}px;
      text-align: center;
      translate: -50%;
    }
    .answer { bottom: 0; }
    .aspect, .via, .folio { border: 1px solid var(--fr-line); border-radius: 6px; background: var(--fr-raised); font-size: 11px; line-height: 13px; text-align: center; }
    .aspect { display: grid; place-items: center; height: 34px; padding: 0 4px; }
    .aspect span, .via span { ${lines(2)} overflow-wrap: anywhere; }
    ol { padding: 0; list-style: none; }
    li { translate: -50%; }
    li button { position: relative; display: block; padding: 0; border: 0; border-radius: 3px; background: none; }
    fr-picture { width: ${THUMBNAIL.width}px; height: ${THUMBNAIL.height}px; transition: scale 0.12s; }
    li button:hover fr-picture { scale: 1.06; }
    .via, .folio { position: absolute; left: 50%; padding: 1px 5px; white-space: nowrap; translate: -50%; }
    .via { bottom: calc(100% + 4px); width: max-content; max-width: ${LANE - 2}px; padding: 1px 3px; background: var(--fr-bg); white-space: normal; }
    .folio { bottom: -7px; max-width: ${LANE - 2}px; font-weight: 600; }
    .folio bdi { display: block; font-size: 10px; font-weight: 400; }
    .cited .folio { border-color: transparent; background: var(--fr-accent); color: var(--fr-on-accent); }
    .legend { display: flex; flex-wrap: wrap; gap: 4px 14px; }
    .legend i { display: inline-block; width: 14px; height: 8px; margin-right: 5px; border-radius: 2px; background: currentColor; }
    .legend button { margin-left: auto; font-weight: 400; }
    .second { font-size: 0.9em; overflow-wrap: anywhere; }
    .second b { color: var(--fr-caution); font-weight: 600; }
    @keyframes pour { from { clip-path: inset(0 0 100%); } to { clip-path: inset(0); } }
  `;
}
