#!/usr/bin/env node
// `flowreader-app`: serves the reader app that the package carries, or copies it out.

import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { inert, packaged, run } from './command.ts';

const HOST = '127.0.0.1';
const USAGE = `Usage: flowreader-app [--port PORT]    Serve the reader on this computer (default: 8417)
       flowreader-app --copy FOLDER    Write it to a new folder, for any static host`;

async function serve(port: number): Promise<void> {
  const server = createServer(sirv(packaged('app'), { dev: true, etag: true }));
  // A browser keeps a separate library for each port, so none is chosen in this one's place.
  await once(server.listen(port, HOST), 'listening').catch(({ code }) => {
    throw new Error(`Port ${port} cannot be used (${code}). Name another with --port.`);
  });
  console.log(`FlowReader is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}

function copy(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Error(`${folder} is not empty.`);
  }
  cpSync(packaged('app'), folder, { recursive: true });
  console.log(`FlowReader is in ${inert(folder)}. Any static host can serve it.`);
}

await run(async () => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: { port: text, copy: text, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) console.log(USAGE);
  else if (values.copy !== undefined) copy(values.copy);
  else await serve(Number(values.port ?? 8417));
});
