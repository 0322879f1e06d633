// Serves dist/ on loopback: on the given port or, if that is taken, on any free one.

import { createServer } from 'node:http';
import sirv from 'sirv';

const HOST = '127.0.0.1';
const server = createServer(sirv('dist', { dev: true, etag: true }));
server.once('error', () => server.listen(0, HOST));
server.on('listening', () => {
  console.log(`FlowReader is at http://${HOST}:${server.address().port}/`);
});
server.listen(Number(process.argv[2]), HOST);
