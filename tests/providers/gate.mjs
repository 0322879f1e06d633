// The part of the suite that covers the two efforts, the gate and its cap on calls.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIABILITIES_PAGE } from './documents.mjs';

const QUICK_RATIO = { document: 'accounts', question: 'What is the quick ratio?' };
const VAGUE = { question: 'Which volunteers photographed kingfishers or herons at dusk?' };

const editsOf = ({ second_pass }) =>
  second_pass.edits.map((edit) => (typeof edit === 'string' ? edit : Object.keys(edit)[0]));
const hasPage = ({ passages }, page) => passages.some((passage) => passage.page === page);

/** A reader that knows what a quick ratio is made of. */
function accountant(call) {
  const [assets, debts] = ['were 550', 'came to 400'].map(call.cite);
  if (call.isWorker && debts) return 'ANSWER: current liabilities were 400';
  if (!assets || !debts) return 'NOT FOUND: It is not given.\nMISSING: current liabilities';
  return `It is 1.38: quick assets of 550 ${assets} over liabilities of 400 ${debts}.`;
}

export function gateTests(it) {
  for (const effort of ['standard', 'thorough']) {
    it(
      `brings in the page that a ${effort} reading missed`,
      accountant,
      async ({ server, ask }) => {
        const answer = await ask({ ...QUICK_RATIO, effort });
        assert.ok(!hasPage(server.calls[0], LIABILITIES_PAGE));
        assert.ok(answer.second_pass.triggers.includes('unsupported'));
        assert.match(answer.second_pass.reason, /current liabilities/);
        assert.ok(editsOf(answer).includes('sought') && editsOf(answer).includes('widened'));
        assert.deepEqual(
          answer.citations.map(({ page }) => page),
          [1, LIABILITIES_PAGE],
        );
        assert.deepEqual(
          answer.checks.map(([, status]) => status),
          ['derived', 'quoted', 'quoted'],
        );
      },
    );

    it(
      `stays within the ${effort} cap however little the model finds`,
      (call) => `NOT FOUND: Nothing says so.\nMISSING: garden ${call.index}`,
      async ({ server, ask }) => {
        const { abstained, text, usage } = await ask({ ...QUICK_RATIO, effort });
        assert.deepEqual([abstained, text], [true, 'Nothing says so.']);
        assert.equal(usage.calls, server.calls.length);
        assert.ok(usage.calls >= 2 && usage.calls <= (effort === 'standard' ? 2 : 24));
      },
    );
  }

  it(
    'widens the network when saturation is low',
    () => 'Volunteers helped [1].',
    async ({ ask }) => {
      const answer = await ask(VAGUE);
      assert.deepEqual(answer.second_pass.triggers, ['low_saturation']);
      assert.ok(editsOf(answer).includes('widened'));
      assert.ok(answer.usage.calls <= 2);
    },
  );

  it(
    'sets the leading passages back when workers disagree',
    (call) => (call.isWorker ? `ANSWER: ${3000 + 111 * call.index}` : 'Readers differ [1].'),
    async ({ server, ask }) => {
      const answer = await ask({ effort: 'thorough' });
      assert.deepEqual(answer.second_pass.triggers, ['inconsistent']);
      assert.ok(editsOf(answer).includes('reweighted'));
      assert.equal(server.calls.filter(({ isWorker }) => !isWorker).length, 1);
      assert.ok(server.calls.length <= 24);
    },
  );

  it(
    'runs workers side by side, and does without one that fails',
    undefined,
    async ({ server, ask }) => {
      let open = 0;
      let mostOpen = 0;
      server.script = async (call) => {
        if (!call.isWorker) return `The silt held chromium ${call.cite('chromium')}.`;
        mostOpen = Math.max(mostOpen, ++open);
        while (server.calls.length < 2) await sleep(5);
        open--;
        return call.index === 0 ? { text: 'ANSW', fault: 'end' } : 'ANSWER: polluted silt';
      };
      const { citations, warnings, second_pass } = await ask({ effort: 'thorough' });
      assert.ok(mostOpen > 1);
      assert.equal(citations[0].page, 11);
      assert.match(warnings[0].message, /A reader failed/);
      assert.match(server.calls.at(-1).text, /<note read="\[\d+\][^>]*>\nANSWER: polluted silt/);
      assert.equal(second_pass, undefined);
    },
  );
}
