// The built app in a profile on disk, and what its tab costs.

import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromiumProfile } from '../../browser/support/browsers.mjs';
import { Site } from '../../browser/support/site.mjs';
import { Tab } from '../../browser/support/tab.mjs';
import { run } from './project.mjs';

/** Calls `measure` with the `site`, the browser's `context`, and `newTab()`, which opens the app. */
export async function withApp(measure) {
  const profile = await mkdtemp(join(tmpdir(), 'flowreader-'));
  const site = await Site.start();
  const context = await launchChromiumProfile(profile);
  const newTab = async () => {
    const tab = new Tab(await context.newPage());
    await tab.goto(site.url);
    return tab;
  };
  try {
    return await measure({ site, context, newTab });
  } finally {
    await context.close();
    site.close();
    await rm(profile, { recursive: true });
  }
}

/** The paths of a folder's PDFs, by name. */
export async function pdfsIn(folder) {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.pdf'));
  return names.sort().map((name) => join(folder, name));
}

/** Gives a function for the resident megabytes of the largest tab's process, workers included. */
export async function tabMemory(context) {
  const session = await context.browser().newBrowserCDPSession();
  return async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    const sizes = run('ps', ['-o', 'rss=', '-p', ids.join()]).trim().split(/\s+/);
    return Math.round((Math.max(...sizes) * 1024) / 1e6);
  };
}
