// Drives the suite through the `flowreader` command.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIALECTS } from './dialects.mjs';

export const PROGRAM = fileURLToPath(new URL('../../target/release/flowreader', import.meta.url));

/** Runs `flowreader ask` with no variables but these, and the cache in the documents' folder. */
export function run({ folder }, args, variables, signal) {
  const env = { FLOWREADER_CACHE: join(folder, 'cache'), ...variables };
  const all = ['ask', ...args.map(String), '--encoder', 'none', '--no-ocr'];
  return new Promise((resolve) => {
    execFile(PROGRAM, all, { env, signal, killSignal: 'SIGINT' }, (failure, stdout, stderr) =>
      resolve({ failed: failure !== null, stdout, stderr }),
    );
  });
}

export function commandLine(documents) {
  return {
    async ask({ document, question, provider, key, effort = 'standard', signal }) {
      const options = {
        provider: provider.kind,
        'base-url': provider.base_url,
        model: provider.model,
        context: provider.context_tokens,
        timeout: provider.timeout_seconds,
        effort,
      };
      const args = [
        ...[documents.files[document], question, '--json'],
        ...Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, value] : [])),
        ...(provider.images === false ? ['--text-only'] : []),
      ];
      const variables = {
        [DIALECTS[provider.kind].variable]: key,
        ANTHROPIC_WORKSPACE_ID: provider.workspace,
      };
      const { failed, stdout, stderr } = await run(documents, args, variables, signal);
      const shown = stdout + stderr;
      if (failed) return { error: stderr, shown };
      const line = JSON.parse(stdout);
      return {
        ...line,
        text: line.answer,
        checks: line.checks.map(({ text, check }) => [text, check.status]),
        second_pass: line.repair ?? undefined,
        shown,
      };
    },
  };
}
