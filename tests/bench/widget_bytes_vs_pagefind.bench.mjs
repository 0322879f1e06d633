// What a visitor downloads for a first answer, and how often it is right, beside Pagefind.
// Pagefind wants every word, so nobody types it a question: both are compared on keywords.

import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stopwords } from '@orama/stopwords/english';
import { launchChromium } from '../browser/support/browsers.mjs';
import { Site } from '../browser/support/site.mjs';
import { median, sum } from './support/measure.mjs';
import { ROOT, run, Skipped, scratch } from './support/project.mjs';

const PYTHON_DOCS = '/usr/share/doc/python3/html';
const LARGE_PAGES = 10_000;
const { held_out: QUESTIONS } = JSON.parse(
  readFileSync(join(ROOT, 'tests/widget/python-questions.json')),
);
/** A published list of stop words, and the one article that it lacks. */
const FILLER = new Set([...stopwords, 'a']);
const HOST_PAGE = '<!doctype html><body><script type="module" src="flowreader/widget.js"></script>';

/** Each has its own `files`, and a `search` that gives the addresses of the first three sections. */
const CONTENDERS = {
  'ours, given keywords': {
    files: 'flowreader/',
    search: (page, question) => searchWidget(page, keywords(question)),
  },
  'Pagefind, given keywords': {
    files: 'pagefind/',
    search: (page, question) => page.evaluate(searchPagefind, keywords(question)),
  },
  'ours, given the question': { files: 'flowreader/', search: searchWidget },
};

async function searchWidget(page, text) {
  await page.locator('[part=launcher]').click();
  await page.locator('[part=question]').fill(text);
  await page.locator('[part=question]').press('Enter');
  const answer = page.locator('[part=answer][aria-busy=false]');
  await answer.waitFor();
  return answer.locator('a').evaluateAll((all) => all.slice(0, 3).map(({ href }) => href));
}

async function searchPagefind(text) {
  const { search } = await import(new URL('pagefind/pagefind.js', location).href);
  const { results } = await search(text);
  const pages = await Promise.all(results.slice(0, 3).map((result) => result.data()));
  const weight = ({ weighted_locations = [] }) =>
    weighted_locations.reduce((total, { balanced_score }) => total + balanced_score, 0);
  const best = ({ sub_results }) => sub_results.toSorted((a, b) => weight(b) - weight(a))[0];
  return pages.map((page) => new URL(best(page)?.url ?? page.url, location).href);
}

function keywords(question) {
  const words = question.replace(/[?,]/g, '').split(' ');
  return words.filter((word) => !FILLER.has(word.toLowerCase())).join(' ');
}

/** For each address, whether it lies in the same innermost section as one of the anchors. */
async function areRight([addresses, anchors]) {
  const sectionOf = async (address) => {
    const url = new URL(address.replace(/:~:.*/, ''), location);
    const html = new DOMParser().parseFromString(await (await fetch(url)).text(), 'text/html');
    const target = html.getElementById(decodeURIComponent(url.hash.slice(1)));
    return `${url.pathname} ${(target?.closest('section') ?? html.querySelector('section'))?.id}`;
  };
  const right = await Promise.all(anchors.map(sectionOf));
  return (await Promise.all(addresses.map(sectionOf))).map((section) => right.includes(section));
}

/** Each question is asked by a new visitor. Files that are gzipped already count as they are. */
async function visitors(browser, folder, { files, search }, questions) {
  const site = await Site.start(folder);
  const gzipped = (path) => {
    const bytes = readFileSync(join(folder, path));
    return Math.min(bytes.length, gzipSync(bytes).length);
  };
  const [sizes, verdicts] = [[], []];
  for (const { question, anchors } of questions) {
    const page = await browser.newPage();
    site.requests = [];
    await page.goto(`${site.url}host.html`);
    const addresses = await search(page, question);
    sizes.push(
      sum([...new Set(site.requests)].filter((path) => path.startsWith(files)).map(gzipped)),
    );
    verdicts.push(await page.evaluate(areRight, [addresses, anchors]));
    await page.close();
  }
  site.close();
  const rightAmong = (count) =>
    verdicts.filter((each) => each.slice(0, count).includes(true)).length;
  return {
    median: median(sizes),
    most: Math.max(...sizes),
    first: rightAmong(1),
    three: rightAmong(3),
  };
}

function indexBoth(folder) {
  rmSync(join(folder, 'pagefind'), { recursive: true, force: true });
  run('node', ['pkg/bin/site.js', folder, '--quiet']);
  // Pagefind links to a heading only if the heading itself has an id, and Sphinx's sections do.
  for (const path of readdirSync(folder, { recursive: true }).filter((p) => p.endsWith('.html'))) {
    const html = readFileSync(join(folder, path), 'utf8');
    const headed = html.replace(/(<section [^>]*?id="([^"]+)".*?<h\d)>/gs, '$1 id="$2-heading">');
    writeFileSync(join(folder, path), headed);
  }
  const generated = ['--glob', '{[!g]*,g[!e]*,*/**/*}.html', '--root-selector', '[role=main]'];
  run('node_modules/.bin/pagefind', ['--site', folder, '--silent', ...generated]);
  writeFileSync(join(folder, 'host.html'), HOST_PAGE);
}

/** Pages of paragraphs drawn at random from Python's, each with an identifier of its own. */
function writeLargeSite(folder) {
  const sources = run('find', [`${PYTHON_DOCS}/`, '-name', '*.html'])
    .trim()
    .split('\n')
    .sort();
  const paragraphs = sources
    .flatMap((path) => [...readFileSync(path, 'utf8').matchAll(/<p>(.{150,}?)<\/p>/gs)])
    .map(([, html]) => html.replace(/<[^>]*>/g, ''))
    .filter((text) => text.length > 100 && text.length < 900);
  let seed = 1;
  const drawn = () => {
    seed = (seed * 48271) % 2147483647;
    return paragraphs[seed % paragraphs.length];
  };
  const heading = () => drawn().split(/\s+/).slice(0, 4).join(' ');
  for (let number = 0; number < LARGE_PAGES; number++) {
    const section = (id) =>
      `<section id="${id}"><h2>${heading()}</h2><p>${drawn()} ${id}_${number}</p><p>${drawn()}</p></section>`;
    const content = `<h1>${heading()}</h1>${['a', 'b', 'c', 'd'].map(section).join('')}`;
    mkdirSync(join(folder, `p${number % 100}`), { recursive: true });
    const html = `<!doctype html><html lang="en"><body><div role="main">${content}</div>`;
    writeFileSync(join(folder, `p${number % 100}/${number}.html`), html);
  }
}

export default async function measure() {
  if (!existsSync(PYTHON_DOCS)) throw new Skipped("it needs Debian's python3-doc");
  const [python, large] = [scratch('python-docs'), scratch('large-site')];
  const isPage = (path) => !/\/_(static|sources|downloads)/.test(path);
  cpSync(`${PYTHON_DOCS}/`, python, { recursive: true, dereference: true, filter: isPage });
  writeLargeSite(large);

  const browser = await launchChromium();
  const kB = (bytes) => `${Math.round(bytes / 1000)} kB`;
  const medians = [];
  for (const folder of [python, large]) {
    indexBoth(folder);
    const isPython = folder === python;
    const questions = isPython
      ? QUESTIONS
      : QUESTIONS.slice(0, 10).map((q) => ({ ...q, anchors: [] }));
    console.log(isPython ? "  Python's documentation" : `  ${LARGE_PAGES} pages`);
    for (const [name, contender] of Object.entries(CONTENDERS)) {
      const found = await visitors(browser, folder, contender, questions);
      const right = isPython
        ? `; of ${questions.length}, right first ${found.first}, right in three ${found.three}`
        : '';
      console.log(`    ${name}: median ${kB(found.median)}, at most ${kB(found.most)}${right}`);
      if (isPython) medians.push(found.median);
    }
  }
  await browser.close();
  const [ours, theirs] = medians;
  return { widget_bytes_vs_pagefind: ours / theirs };
}
