// Whether a tab's memory grows with the questions asked in it, all in one conversation.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tabMemory, withApp } from './support/app.mjs';
import { jsonLines, ROOT, shared } from './support/project.mjs';

const [QUESTIONS, STEP] = [200, 25];

export default async function () {
  const questions = jsonLines(await readFile(shared('bench/mmlongbench.jsonl'), 'utf8'));
  return withApp(async ({ context, newTab }) => {
    const tab = await newTab();
    await tab.add(join(ROOT, 'dist/sample.pdf'));
    await tab.idle();
    const memory = await tabMemory(context);
    const session = await context.newCDPSession(tab.page);
    const sizes = [];
    for (let asked = 1; asked <= QUESTIONS; asked++) {
      const { question } = questions[asked % questions.length];
      await tab.reader(async (reader, text) => {
        await reader.ask(text);
        await new Promise(requestAnimationFrame);
      }, `What did the river's restoration cost? ${question}`);
      if (asked % STEP !== 0) continue;
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      const { nodes } = await session.send('Memory.getDOMCounters');
      sizes.push(await memory());
      const page = `${(usedSize / 1e6).toFixed(1)} MB of script heap, ${nodes} nodes`;
      console.log(`  after ${asked}: ${sizes.at(-1)} MB in the tab; ${page}`);
    }
    return { memory_after_200_vs_25_questions: sizes.at(-1) / sizes[0] };
  });
}
