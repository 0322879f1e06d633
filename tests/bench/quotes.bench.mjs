// Replies without a model, on questions and conversations that nothing was fitted to.

import { writeFileSync } from 'node:fs';
import { driver } from './support/driver.mjs';
import { run, shared } from './support/project.mjs';
import { askAll, ownLines, translatedLines } from './support/quotes.mjs';

export default function measure() {
  const sets = {
    'held-out': ownLines('held-out'),
    'chains-held-out': ownLines('chains-held-out'),
    'translations-held-out': translatedLines('held-out'),
  };
  for (const [name, questions] of Object.entries(sets)) {
    const { batch, replies } = askAll(name, questions);
    writeFileSync(`${batch}.replies`, replies);
    const table = run('python3', ['-B', shared('bench/replies.py'), batch, `${batch}.replies`]);
    console.log(table.split('\n').slice(0, -2).join('\n'));
  }

  for (const name of ['held-out', 'fitted']) {
    const talks = ownLines(`conversations-${name}`);
    const input = talks.map((talk) => JSON.stringify(talk)).join('\n');
    const held = driver(['conversations', shared('bench')], input);
    for (const kind of ['follow_up', 'new_subject']) {
      const own = held.filter((_, at) => talks[at].kind === kind);
      const count = (among) => own.filter((it) => among(it).includes(it.wanted)).length;
      const [found, cited] = [count((it) => it.found), count((it) => it.cited)];
      const first = count((it) => it.cited.slice(0, 1));
      console.log(
        `  ${name}, ${kind}: of ${own.length}, ${found} find the page, ${cited} cite it and ${first} cite it first`,
      );
    }
  }
  return {};
}
