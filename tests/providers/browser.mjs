// Drives the suite through the app, in one tab.

import { basename } from 'node:path';

export function inBrowser(currentTab, documents) {
  return {
    async ask({ document, question, provider, key, effort = 'standard', signal }) {
      const tab = currentTab();
      const name = basename(documents.files[document]);
      signal?.addEventListener('abort', () => tab.reader((reader) => reader.stop()));
      const asked = { name, question, provider, key, effort };
      const { turn, shown } = await tab.reader(askAfresh, asked);
      const answer = await tab.engineAnswer();
      if (!turn.answer)
        return { error: `${turn.error}`, evidence: turn.evidence?.passages ?? [], shown };
      const spans = turn.answer.body.blocks.flatMap(({ spans }) => spans);
      const checks = spans.flatMap(({ text, check }) => (check ? [[text, check.status]] : []));
      return { ...answer, ...turn.answer.body, evidence: answer.selection.evidence, checks, shown };
    },
  };
}

/** Runs in the page. */
async function askAfresh(reader, { name, question, provider, key, effort }) {
  const keys = { [`${provider.kind} ${provider.base_url}`]: key };
  sessionStorage.setItem(
    `flowreader ${location.pathname} keys`,
    JSON.stringify({ version: 1, keys }),
  );
  await reader.configure({ config: { provider, effort } });
  for (const { id, name: other } of reader.state.documents)
    await reader.select([id], other === name);
  await reader.ask(question);
  const [{ id, turns }] = reader.state.conversations;
  const shown = JSON.stringify(reader.state) + location.href;
  await reader.removeConversation(id);
  return { turn: turns[0], shown };
}
