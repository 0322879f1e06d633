// Builds the package when npm is about to pack it, as it does to install from a git address.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { INIT_CWD, npm_command } = process.env;
const isCheckoutInstall = INIT_CWD === process.cwd() && /^(ci|install)$/.test(npm_command);
if (!isCheckoutInstall && !existsSync('pkg/bin/site.js')) {
  execFileSync('cargo', ['xtask', 'build'], { stdio: ['ignore', 2, 2] });
}
