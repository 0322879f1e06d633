// Starts the browsers that are installed. The variables CHROMIUM and FIREFOX name others.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';

/** No test measures time, so this only bounds a failure, even on a slow and busy machine. */
export const PATIENCE_MS = 1000 * (process.env.PATIENCE_SECONDS ?? 180);

/** Repeats the assertions until they pass, and returns what they return. */
export async function eventually(assertions) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(50)) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Runs in a page. Resolves once it is painted in its own fonts, so that a pointer can be aimed. */
export async function painted() {
  do {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  } while (document.fonts.status === 'loading');
}

/** Runs first in a page. A browser that saves data is spared the reader's models. */
export function saveData() {
  Object.defineProperty(navigator.connection, 'saveData', { value: true });
}

function locate(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or name it in ${variable}.`);
  return path;
}

function chromiumOptions(args) {
  const executablePath = locate('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return { executablePath, args: ['--disable-quic', ...args], timeout: PATIENCE_MS };
}

/** A Playwright browser. */
export function launchChromium(args = []) {
  return chromium.launch(chromiumOptions(args));
}

/** A Playwright context that keeps its storage on disk, as a user's browser does. */
export function launchChromiumProfile(folder, args = []) {
  return chromium.launchPersistentContext(folder, chromiumOptions(args));
}

/** A Puppeteer browser, since Playwright drives only its own build of Firefox. It may be given a profile. */
export async function launchFirefox(userDataDir) {
  const { launch } = await import('puppeteer-core');
  const executablePath = locate('FIREFOX', ['firefox-esr', 'firefox']);
  return launch({ browser: 'firefox', executablePath, userDataDir, timeout: PATIENCE_MS });
}
