// A model server on loopback that speaks one provider's dialect and says what it is told to.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { setImmediate as turn } from 'node:timers/promises';
import { DIALECTS, MODEL, TOKENS } from './dialects.mjs';

export { MODEL };

/**
 * `script` is given each call (see `#describe`) and returns the reply's text, or an object with:
 *
 * - `text`, and `finish`: `stop`, `length` or `refusal`
 * - `fault`, instead of finishing: `end`, `reset`, `hang`, `overload` or `garbage`
 * - `read`: the count of the prompt's tokens to report
 * - `parts`: to send the text as lists of parts
 * - `pause`: a promise to wait for after the text, which may give more of it
 * - `bytes`: the size of the pieces to write
 * - `error`: a key of the dialect's errors, with its `detail`; or a `status` and a `body`
 * - `headers`, and `cors: false` to leave the CORS headers out
 */
export class ScriptedServer {
  script = () => 'OK';
  /** The key that requests must carry, if any. */
  key = undefined;
  /** Whether pages may read its responses. */
  cors = true;
  /** Every request but preflights. */
  requests = [];
  /** Those that asked the model. */
  calls = [];
  /** The JSON at other paths, or functions of the request and response that give it. */
  pages;
  #server = createServer((request, response) => this.#handle(request, response));

  static async start(kind = 'compatible', script = undefined) {
    const server = new ScriptedServer();
    server.dialect = DIALECTS[kind];
    server.pages = { ...server.dialect.pages };
    server.script = script ?? server.script;
    await once(server.#server.listen(0, '127.0.0.1'), 'listening');
    server.origin = `http://127.0.0.1:${server.#server.address().port}`;
    /** What to give as the provider's address. */
    server.url = server.origin + server.dialect.root;
    /** The app's settings for it. */
    server.provider = { kind, base_url: server.url, model: MODEL };
    return server;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #handle(request, response) {
    const { method, url, headers } = request;
    if (this.cors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader(
        'access-control-allow-headers',
        ['content-type', ...this.dialect.headers, ...(this.dialect.optionalHeaders ?? [])].join(),
      );
      response.setHeader('access-control-expose-headers', 'retry-after');
    }
    if (method === 'OPTIONS') return response.writeHead(204).end();

    const raw = await readText(request).catch(() => null);
    // The client gave up before it had sent the whole request.
    if (raw === null) return;
    const seen = { method, url, headers, body: raw ? JSON.parse(raw) : undefined };
    this.requests.push(seen);
    const [path] = url.split('?');
    const key = this.dialect.keyOf(headers);
    const isChat = this.dialect.chat.test(url);
    if (this.key && key !== this.key && !this.dialect.open?.includes(path)) {
      // OpenAI refuses a completion before it adds its CORS headers.
      const cors = !(isChat && this.dialect.kind === 'openai');
      return this.#reply(response, { error: 'bad_key', detail: key, cors });
    }
    if (!isChat) {
      const page = this.pages[path];
      const body = typeof page === 'function' ? page(seen, response) : page;
      if (!response.headersSent)
        this.#reply(response, { status: body ? 200 : 404, body: body ?? {} });
      return;
    }
    const call = { ...seen, ...this.#describe(seen.body), closed: once(response, 'close') };
    this.calls.push(call);
    const reply = await this.script(call);
    await this.#reply(response, typeof reply === 'string' ? { text: reply } : reply);
  }

  #describe(body) {
    const { system = '', texts, images } = this.dialect.read(body);
    const text = texts.join('\n');
    const tags = text.matchAll(
      /<passage cite="\[(\d+)\]"[^\n]*? page="(\d+)"[^\n]*>\n(.*?)\n<\/passage>/gs,
    );
    const passages = [...tags].map(([, number, page, text]) => ({
      number: +number,
      page: +page,
      text,
    }));
    passages.sort((a, b) => a.number - b.number);
    return {
      ...{ index: this.calls.length, system, text, images, passages },
      isWorker: system.includes('one of several readers'),
      /** The marker of the first passage that holds these words; empty if none does. */
      cite: (words) => {
        const passage = passages.find(({ text }) => text.includes(words));
        return passage ? `[${passage.number}]` : '';
      },
    };
  }

  async #reply(response, reply) {
    const { dialect } = this;
    if (reply.cors === false) response.removeHeader('access-control-allow-origin');
    if (reply.error || reply.status) {
      const [status, body] = dialect.errors[reply.error]?.(reply.detail) ?? [
        reply.status,
        reply.body,
      ];
      response.writeHead(status, { 'content-type': 'application/json', ...reply.headers });
      return response.end(typeof body === 'string' ? body : JSON.stringify(body));
    }

    response.writeHead(200, { 'content-type': dialect.type ?? 'text/event-stream' }).flushHeaders();
    const write = async (text) => {
      const bytes = Buffer.from(text);
      const size = reply.bytes ?? bytes.length;
      for (let at = 0; at < bytes.length && !response.destroyed; at += size) {
        await new Promise((written) => response.write(bytes.subarray(at, at + size), written));
        await turn();
      }
    };
    await write(dialect.begin);
    const say = async (text) => {
      for (const word of text?.match(/\s*\S+/g) ?? [])
        await write(reply.parts ? dialect.parts(word) : dialect.text(word));
    };
    await say(reply.text);
    await say(await reply.pause);
    if (reply.fault === 'hang') return;
    if (reply.fault === 'reset') return response.destroy();
    const endings = { end: '', overload: dialect.overloadMidway, garbage: 'data: {"cho\n\n' };
    const ending = endings[reply.fault] ?? dialect.finish(reply.finish ?? 'stop');
    await write(ending.replace(TOKENS.input, reply.read ?? TOKENS.input));
    response.end();
  }
}
