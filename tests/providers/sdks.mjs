// Each maker's own client library, asked for one streamed reply and for the list of models.

import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { OpenRouter } from '@openrouter/sdk';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { MODEL } from './dialects.mjs';

const messages = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Hello' },
];

async function all(items) {
  const found = [];
  for await (const item of await items) found.push(item);
  return found;
}

function openai(baseURL, apiKey) {
  const client = new OpenAI({ baseURL, apiKey, maxRetries: 0 });
  return {
    models: async () => (await all(client.models.list())).map(({ id }) => id),
    async reply() {
      const stream = client.chat.completions.stream({ model: MODEL, messages });
      const { choices, usage } = await stream.finalChatCompletion();
      const [{ message, finish_reason }] = choices;
      const finish = message.refusal ? 'refusal' : finish_reason;
      return {
        text: message.content,
        finish,
        tokens: [usage.prompt_tokens, usage.completion_tokens],
      };
    },
  };
}

function anthropic(baseURL, apiKey) {
  const client = new Anthropic({ baseURL, apiKey, maxRetries: 0, dangerouslyAllowBrowser: true });
  return {
    models: async () => (await all(client.models.list())).map(({ id }) => id),
    async reply() {
      const request = {
        model: MODEL,
        max_tokens: 99,
        messages: [{ role: 'user', content: [{ type: 'text', text: 'Hello' }] }],
      };
      const { content, stop_reason, usage } = await client.messages.stream(request).finalMessage();
      const finish = { end_turn: 'stop', max_tokens: 'length' }[stop_reason] ?? stop_reason;
      return { text: content[0].text, finish, tokens: [usage.input_tokens, usage.output_tokens] };
    },
  };
}

function gemini(baseUrl, apiKey) {
  const httpOptions = { baseUrl, retryOptions: { attempts: 1 } };
  const { models } = new GoogleGenAI({ apiKey, httpOptions });
  return {
    models: async () => (await all(models.list())).map(({ name }) => name.replace('models/', '')),
    async reply() {
      const chunks = await all(models.generateContentStream({ model: MODEL, contents: 'Hello' }));
      const { candidates, usageMetadata } = chunks.at(-1);
      return {
        text: chunks.map(({ text }) => text ?? '').join(''),
        finish: { STOP: 'stop', MAX_TOKENS: 'length', SAFETY: 'refusal' }[
          candidates[0].finishReason
        ],
        tokens: [usageMetadata.promptTokenCount, usageMetadata.candidatesTokenCount],
      };
    },
  };
}

function openrouter(serverURL, apiKey) {
  const client = new OpenRouter({ serverURL, apiKey, retryConfig: { strategy: 'none' } });
  return {
    // Its own parser wants dozens of fields that we do not read.
    models: openai(serverURL, apiKey).models,
    async reply() {
      const chunks = await all(
        client.chat.send({ chatRequest: { model: MODEL, messages, stream: true } }),
      );
      const { error } = chunks.find(({ error }) => error) ?? {};
      if (error) throw new Error(error.message);
      const choices = chunks.flatMap(({ choices }) => choices);
      const { promptTokens, completionTokens } = chunks.at(-1).usage;
      return {
        text: choices.map(({ delta }) => delta.content ?? '').join(''),
        finish: choices.some(({ delta }) => delta.refusal)
          ? 'refusal'
          : choices.at(-1).finishReason,
        tokens: [promptTokens, completionTokens],
      };
    },
  };
}

function ollama(host, key) {
  const client = new Ollama({ host, headers: { authorization: `Bearer ${key}` } });
  return {
    models: async () => (await client.list()).models.map(({ name }) => name),
    async reply() {
      const lines = await all(client.chat({ model: MODEL, messages, stream: true }));
      const { done_reason, prompt_eval_count, eval_count } = lines.at(-1);
      const text = lines.map(({ message }) => message.content).join('');
      return { text, finish: done_reason, tokens: [prompt_eval_count, eval_count] };
    },
  };
}

export const CLIENTS = { openai, anthropic, gemini, openrouter, ollama, compatible: openai };

const OPENAI_REQUEST = "import('openai').OpenAI.ChatCompletionCreateParamsStreaming";
const CONTENT = "import('@google/genai').Content";

/** The type that each library gives to the body of a request. */
export const REQUEST_TYPES = {
  openai: OPENAI_REQUEST,
  compatible: OPENAI_REQUEST,
  anthropic: "import('@anthropic-ai/sdk').Anthropic.MessageCreateParamsStreaming",
  gemini: `{ systemInstruction: ${CONTENT}; contents: ${CONTENT}[] }`,
  openrouter: "import('@openrouter/sdk/models').ChatRequest$Outbound",
  // The server's `ChatRequest` (api/types.go) has these two, and the library's does not yet.
  ollama: "import('ollama').ChatRequest & { truncate: boolean; shift: boolean }",
};
