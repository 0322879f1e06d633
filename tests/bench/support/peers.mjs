// Installs the peers that are not npm packages, in the project's folder.

import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, scratch } from './project.mjs';

/** Runs a script of peers/ with these PyPI packages. The variable PYTHON names one that has them. */
export function python(packages, script, args, input) {
  const interpreter = process.env.PYTHON ?? environment(packages);
  return run(interpreter, [join(ROOT, 'tests/bench/peers', script), ...args], { input });
}

function environment(packages) {
  const folder = join(ROOT, '.tools', `python-${packages.join('-')}`);
  const [interpreter, installed] = [join(folder, 'bin/python'), join(folder, 'installed')];
  if (!existsSync(installed)) {
    console.log(`  installing ${packages.join(' and ')}`);
    run('python3', ['-m', 'venv', folder]);
    run(interpreter, ['-m', 'pip', 'install', '-q', '--disable-pip-version-check', ...packages]);
    writeFileSync(installed, '');
  }
  return interpreter;
}

/** The path of the default encoder as int8 ONNX. */
export function onnxModel() {
  const path = join(scratch('models'), 'int8.onnx');
  if (!existsSync(path)) {
    const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co';
    const url = `${hub}/Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model_quantized.onnx`;
    run('curl', ['-fsSL', '-o', `${path}.part`, url]);
    renameSync(`${path}.part`, path);
  }
  return path;
}
