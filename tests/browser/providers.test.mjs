import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { inBrowser } from '../providers/browser.mjs';
import { DIALECTS } from '../providers/dialects.mjs';
import { writeDocuments } from '../providers/documents.mjs';
import { chromium, providerSuite, scripted } from '../providers/suite.mjs';
import { visit } from './support/harness.mjs';

const documents = await writeDocuments();
after(documents.remove);

describe('in Chromium', () => {
  let tab;
  let close;
  const driver = inBrowser(() => tab, documents);

  before(async () => {
    tab = await visit({ after: (hook) => (close = hook) }, { encoder: false });
    await tab.add(...Object.values(documents.files));
  });
  after(() => close());

  providerSuite(driver);

  for (const kind of Object.keys(DIALECTS)) {
    test(`${kind}: a server that forbids the page is told from one that is down`, async (t) => {
      const { server, ask } = await scripted(t, driver, kind, chromium);
      server.cors = false;
      const { error, evidence } = await ask();
      assert.match(error, kind === 'ollama' ? /CORS.*OLLAMA_ORIGINS/ : /CORS/);
      assert.ok(evidence.length > 0);
      assert.equal(server.calls.length, 0);
    });
  }
});
