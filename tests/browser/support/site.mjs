// A static host on loopback, under a sub-path and with no special headers.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { withResolvers } from './promises.mjs';

export const DIST = fileURLToPath(new URL('../../../dist', import.meta.url));

const BASE = '/some/folder/';
/** Where the same files are served again, as a second copy on the origin. */
export const OTHER_BASE = '/another/copy/';

export class Site {
  /** The path from the site's root of each request so far. */
  requests = [];
  /** Pairs of a pattern of paths and a handler, `(request, response, next)`, that goes first. */
  routes = [];
  /** Whether it drops every connection, as a missing network does. */
  down = false;
  /** The content security policy of every response, if any. */
  policy = undefined;
  #files;
  #server = createServer((request, response) => this.#handle(request, response));

  static async start(root = DIST) {
    const site = new Site();
    site.publish(root);
    await once(site.#server.listen(0, '127.0.0.1'), 'listening');
    site.origin = `http://127.0.0.1:${site.#server.address().port}`;
    site.url = site.origin + BASE;
    return site;
  }

  /** Serves another folder from now on. */
  publish(root) {
    this.#files = sirv(root, { dev: true, etag: true });
  }

  /** Answers with 404 for these paths. Returns what ends that. */
  withhold(pattern) {
    const route = [pattern, (_, response) => response.writeHead(404).end()];
    this.routes.push(route);
    return () => this.routes.splice(this.routes.indexOf(route), 1);
  }

  /** Holds back the responses for these paths. Returns what lets them go. */
  stall(pattern) {
    const { promise: released, resolve: release } = withResolvers();
    this.routes.push([pattern, (_request, _response, next) => released.then(next)]);
    return release;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #handle(request, response) {
    if (this.down) return response.destroy();
    const base = [BASE, OTHER_BASE].find((each) => request.url.startsWith(each));
    if (!base) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    const [path] = request.url.slice(1).split('?');
    this.requests.push(path);
    if (this.policy) response.setHeader('content-security-policy', this.policy);
    const next = () => this.#files(request, response);
    const [, handler = next] = this.routes.find(([pattern]) => pattern.test(path)) ?? [];
    handler(request, response, next);
  }
}
