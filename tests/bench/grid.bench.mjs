// How long a grid of the filings by five questions takes to fill in Chromium, beside the same
// questions put to one filing at a time in a conversation, and the page's longest task meanwhile.

import { pdfsIn, withApp } from './support/app.mjs';
import { shared } from './support/project.mjs';

export const onRequest = 'it embeds 38 filings and asks 380 questions, in a quarter of an hour';

const PATIENCE_MS = 3 * 3600_000;
const QUESTIONS = [
  'Who is the auditor?',
  'What was the total revenue?',
  'What were the total assets?',
  'How many employees does the company have?',
  'In which state is the company incorporated?',
];

/** Runs in the page. Browsers report only the tasks that pass 50 ms. */
async function fillGrid(reader, questions) {
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  const { grids } = reader.work;
  const start = performance.now();
  const id = grids.create(reader.state.documents.map(({ id }) => id));
  const workspace = document.querySelector('fr-app').shadowRoot.querySelector('fr-workspace');
  workspace.dispatchEvent(new CustomEvent('fr-aside', { detail: id }));
  for (const question of questions) grids.ask(id, question);
  await grids.fill(id, grids.empty(reader.state.grids[0]), {});
  await reader.saved();
  const ms = performance.now() - start;
  observer.disconnect();
  const task = Math.max(0, ...tasks.map(({ duration }) => duration));
  return { ms, task, cells: reader.state.grids[0].cells.size };
}

/** Runs in the page. Each question has a new conversation, and only the asking is timed. */
async function askOneByOne(reader, questions) {
  const ids = reader.state.documents.map(({ id }) => id);
  let ms = 0;
  await reader.select(ids, false);
  for (const id of ids) {
    await reader.select([id], true);
    for (const question of questions) {
      reader.openConversation(null);
      const start = performance.now();
      await reader.ask(question);
      ms += performance.now() - start;
      await reader.removeConversation(reader.state.conversation_id);
    }
    await reader.select([id], false);
  }
  await reader.select(ids, true);
  return ms;
}

/** For a tab whose documents and models are ready. */
export async function measure(tab) {
  const single = await tab.reader(askOneByOne, QUESTIONS);
  const { ms, task, cells } = await tab.reader(fillGrid, QUESTIONS);
  const seconds = (time) => (time / 1000).toFixed(1);
  console.log(`  ${cells} cells in ${seconds(ms)} s, and one by one in ${seconds(single)} s`);
  console.log(`  longest task: ${task ? `${Math.round(task)} ms` : 'under 50 ms'}`);
  return { grid_vs_questions: ms / single };
}

export default async function () {
  const paths = await pdfsIn(shared('bench/financebench'));
  return withApp(async ({ newTab }) => {
    const tab = await newTab();
    await tab.add(...paths);
    await tab.idle(PATIENCE_MS);
    await tab.until(({ reader }) => reader?.phase === 'ready', null, PATIENCE_MS);
    return measure(tab);
  });
}
