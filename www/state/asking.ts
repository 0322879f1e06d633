// Puts a question to the library's engine, and reports what comes of it to the attempt.

import type { Diagnostic, Event, Question, SecondPass, Selection } from '#wasm';
import { count, percent } from '../base/words.ts';
import { type Attempt, exchangeOf, sentence } from '../conversation/attempt.ts';
import { answerOf, draftOf, evidenceOf } from '../conversation/engine.ts';
import { engineFocus } from '../conversation/marks.ts';
import { documentsOf } from '../conversation/redact.ts';
import { secretsOf } from '../conversation/secrets.ts';
import type { Turn } from '../conversation/turn.ts';
import { withKey } from '../provider/keys.ts';
import type { Documents } from './documents.ts';
import { isComing, lackedBy } from './lacks.ts';
import type { Services } from './services.ts';
import type { LibraryDocument, State } from './types.ts';

export async function askLibrary(
  services: Services,
  library: Documents,
  attempt: Attempt,
): Promise<void> {
  const { signal, context } = attempt;
  const covered = await coveredBy(services, attempt);
  services.prepareReader(covered.flatMap(({ family }) => family ?? []));
  const documents = covered.filter(({ status }) => status === 'ready').map(({ id }) => id);
  const config = withKey(services.store.state.settings.config);
  const secret = documents.filter((id) => services.isSecret(id));
  const passes: Selection[] = [];
  let second: SecondPass | undefined;
  const show = (change: Partial<Turn>) => {
    const drawn = {
      secret,
      context,
      passes,
      isWritten: Boolean(config.provider),
    };
    attempt.update({ ...change, secrets: secretsOf({ ...attempt.turn, ...change }, drawn) });
  };

  const warn = (more: Diagnostic[]) =>
    show({ warnings: [...new Set([...attempt.turn.warnings, ...more.map(sentence)])] });
  const found = (selection: Selection | undefined) => ({
    evidence: selection ? evidenceOf(selection, second && passes[0], second) : null,
  });
  const onEvent = (event: Event) => {
    if (event.type === 'warning') return warn([event.warning]);
    if (event.type === 'draft') return show({ draft: draftOf(event.body, passes.at(-1)) });
    if ('selection' in event) passes.push(event.selection);
    if (event.type === 'second_pass') second = event.second_pass;
    show({ activity: activityAfter(event), ...found(passes.at(-1)) });
  };

  // The engine never hears of a document that did not open.
  const leftOut = ({ name, error }: LibraryDocument) =>
    error ? { ...error, message: `${name} was left out. ${error.message}` } : [];
  warn(covered.flatMap(leftOut));
  // The engine shows a model an earlier answer only while all of these documents are selected.
  const earlier = context.map((turn) => ({
    ...exchangeOf(turn),
    documents: [...documentsOf(turn), ...(turn.secrets?.documents ?? [])],
    focus: engineFocus(turn),
  }));
  const { question: text } = attempt.turn;
  const question = { text, earlier, documents, focus: engineFocus(attempt.turn) };
  await prepare(services, library, question, attempt);
  // The engine goes on with the indexes that it began with.
  const unindexed = lackedBy(documents.flatMap((id) => services.store.document(id) ?? []));
  const answer = await services.library.call('ask', { question, config }, { signal, onEvent });
  warn(answer.warnings);
  const lacked = answer.lacked_reader ? (['reader', ...unindexed] as const) : unindexed;
  show({ answer: { ...answerOf(answer), lacked }, ...found(answer.selection) });
}

/** The selected documents, once those that are on their way can be asked. */
async function coveredBy({ store }: Services, { turn, signal }: Attempt) {
  const isCovered = ({ id, selected }: LibraryDocument) => selected || id === turn.focus?.document;
  await store.until(({ documents }) => !documents.filter(isCovered).some(isComing), signal);
  return store.state.documents.filter(isCovered);
}

/** Tells what a question in another language waits for, for as long as it does. */
async function prepare(
  services: Services,
  library: Documents,
  question: Question,
  attempt: Attempt,
) {
  const usual = attempt.turn.activity;
  const show = (activity = usual) =>
    activity === attempt.turn.activity || attempt.update({ activity });
  let unsubscribe = () => {};
  const onWait = () => {
    unsubscribe = services.store.subscribe((state) => show(awaitedIn(state)));
  };
  const encode = (id: string) => library.encodeForAnyLanguage(id);
  await services
    .prepareFor(question, { encode, onWait, signal: attempt.signal })
    .finally(() => unsubscribe());
  show();
}

function awaitedIn({ encoder, reader, documents }: State): string | undefined {
  const download = (model: string, { loaded, total }: { loaded: number; total: number }) =>
    `Downloading the model that ${model} across languages: ${percent(loaded / total)}`;
  if (encoder?.phase === 'downloading') return download('searches', encoder);
  for (const { name, multilingual, progress } of documents) {
    if (!multilingual || progress?.stage !== 'vectors') continue;
    return `Preparing ${name} for search across languages: ${percent(progress.done / progress.total)}`;
  }
  return reader?.phase === 'downloading' ? download('quotes', reader) : undefined;
}

function activityAfter(event: Event): string {
  if (event.type === 'reading') return `Reading the evidence: ${event.done} of ${event.total}`;
  if (event.type !== 'retry') return 'Reading the evidence';
  const wait = count(Math.ceil(event.wait_ms / 1000), 'second');
  return `${event.error.message} Trying again in ${wait}`;
}
