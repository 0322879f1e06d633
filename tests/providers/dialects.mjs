// How each provider's API looks on the wire. `sdks.test.mjs` has the makers' own clients read it.

export const MODEL = 'scripted-model';
export const TOKENS = { input: 700, output: 30 };

const data = (payload) => `data: ${JSON.stringify(payload)}\n\n`;
const event = (payload) => `event: ${payload.type}\n${data(payload)}`;
const fromBase64 = (text) => Buffer.from(text, 'base64');

const byRole = (messages) => Object.fromEntries(messages.map((message) => [message.role, message]));

function readChatCompletion({ messages }) {
  const { system, user } = byRole(messages);
  if (!user) return { system: '', texts: [], images: [] };
  const parts = typeof user.content === 'string' ? [{ text: user.content }] : user.content;
  return {
    system: system?.content,
    texts: parts.flatMap((part) => part.text ?? []),
    images: parts.flatMap((part) => {
      const [, jpeg] = part.image_url?.url.match(/^data:image\/jpeg;base64,(.*)/) ?? [];
      return jpeg ? [fromBase64(jpeg)] : [];
    }),
  };
}

const chunk = (choices, more) =>
  data({ id: 'c1', object: 'chat.completion.chunk', created: 1, model: MODEL, choices, ...more });
const delta = (delta, finish_reason = null) => chunk([{ index: 0, delta, finish_reason }]);
const usage = {
  prompt_tokens: TOKENS.input,
  completion_tokens: TOKENS.output,
  total_tokens: TOKENS.input + TOKENS.output,
};
const openaiError = (status, code, message) => [
  status,
  { error: { message, type: code, param: null, code } },
];

const openai = {
  kind: 'openai',
  root: '/v1',
  chat: /^\/v1\/chat\/completions$/,
  variable: 'OPENAI_API_KEY',
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  headers: ['authorization'],
  read: readChatCompletion,
  begin: delta({ role: 'assistant', content: '' }),
  text: (content) => delta({ content }),
  finish: (how) =>
    (how === 'refusal' ? delta({ refusal: 'I cannot help with that.' }) : '') +
    delta({}, how === 'length' ? 'length' : 'stop') +
    chunk([], { usage }) +
    'data: [DONE]\n\n',
  overloadMidway: data(openaiError(500, 'server_error', 'The server had an error.')[1]),
  pages: {
    '/v1/models': {
      object: 'list',
      data: [MODEL, 'text-embedding-small', 'o3-pro', 'gpt-5-codex'].map((id) => ({
        id,
        object: 'model',
      })),
    },
  },
  errors: {
    bad_key: (key) => openaiError(401, 'invalid_api_key', `Incorrect API key provided: ${key}.`),
    no_credit: () => openaiError(429, 'insufficient_quota', 'You exceeded your current quota.'),
    rate_limited: () => openaiError(429, 'rate_limit_exceeded', 'Rate limit reached.'),
    overloaded: () => openaiError(503, 'server_error', 'The engine is overloaded.'),
    unknown_model: () => openaiError(404, 'model_not_found', 'The model does not exist.'),
    overflow: (size) =>
      openaiError(400, 'context_length_exceeded', `The maximum context length is ${size} tokens.`),
    text_only: () =>
      openaiError(400, 'invalid_request_error', 'image_url is only supported by certain models.'),
    too_large: (size) =>
      openaiError(
        429,
        'rate_limit_exceeded',
        `Request too large for ${MODEL} on tokens per min (TPM): Limit ${size}, Requested 37313.`,
      ),
    responses_only: () =>
      openaiError(
        404,
        'invalid_request_error',
        'This model is only supported in v1/responses and not in v1/chat/completions.',
      ),
  },
};

const numbered = (code, message) => [code, { error: { code, message } }];

const openrouter = {
  ...openai,
  kind: 'openrouter',
  root: '/api/v1',
  chat: /^\/api\/v1\/chat\/completions$/,
  variable: 'OPENROUTER_API_KEY',
  begin: `: OPENROUTER PROCESSING\n\n${openai.begin}`,
  overloadMidway: chunk([{ index: 0, delta: { content: '' }, finish_reason: 'error' }], {
    error: { code: 502, message: 'The provider disconnected.' },
  }),
  // Anyone may list its models.
  open: ['/api/v1/models'],
  pages: {
    '/api/v1/key': { data: { label: 'test' } },
    '/api/v1/models': {
      data: [
        {
          id: MODEL,
          name: 'Scripted',
          context_length: 100000,
          architecture: { input_modalities: ['text', 'image'], output_modalities: ['text'] },
        },
      ],
    },
  },
  errors: {
    bad_key: () => numbered(401, 'User not found.'),
    no_credit: () => numbered(402, 'Insufficient credits.'),
    rate_limited: () => numbered(429, 'Rate limit exceeded.'),
    overloaded: () => numbered(502, 'The provider is down.'),
    unknown_model: () => numbered(400, `${MODEL} is not a valid model ID`),
    overflow: (size) => numbered(400, `This endpoint's maximum context length is ${size} tokens.`),
    text_only: () => numbered(404, 'No endpoints found that support image input'),
    low_credit: (tokens) =>
      numbered(402, `You requested up to 16000 tokens, but can only afford ${tokens}.`),
    relayed(message) {
      const metadata = { raw: JSON.stringify({ error: { message } }), provider_name: 'Upstream' };
      return [400, { error: { message: 'Provider returned error', code: 400, metadata } }];
    },
  },
};

/** A medley of LM Studio, llama.cpp and vLLM, with a stream that ends without `[DONE]`. */
const compatible = {
  ...openai,
  kind: 'compatible',
  variable: 'FLOWREADER_API_KEY',
  finish: (how) => openai.finish(how).replace('data: [DONE]\n\n', ''),
  /** As Mistral sends a reasoning model's text. */
  parts: (text) =>
    delta({
      content: [
        { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
        { type: 'text', text },
      ],
    }),
  overloadMidway: data({ object: 'error', message: 'The engine died.', code: 500 }),
  pages: { '/v1/models': { object: 'list', data: [{ id: MODEL, object: 'model' }] } },
  errors: {
    ...openai.errors,
    bad_key: () => [401, { error: 'Unauthorized' }],
    overloaded: () => numbered(503, 'Loading model'),
    unknown_model: () => [404, { error: `Model "${MODEL}" not found` }],
    overflow: (n_ctx) => [400, { error: { code: 400, type: 'exceed_context_size_error', n_ctx } }],
    text_only: () => numbered(500, 'image input is not supported - you may need the mmproj'),
    strings_only: () =>
      openaiError(400, 'invalid_request_error', 'messages[1].content must be a string'),
    image_count(most) {
      const message = `At most ${most} image(s) may be provided in one request.`;
      return [400, { object: 'error', message, type: 'BadRequestError', code: 400 }];
    },
  },
};

const anthropicError = (status, type, message) => [
  status,
  { type: 'error', error: { type, message } },
];
const STOP_REASONS = {
  stop: 'end_turn',
  length: 'max_tokens',
  refusal: 'refusal',
  context: 'model_context_window_exceeded',
};

const CLAUDE = {
  ...{ id: MODEL, type: 'model', display_name: 'Scripted' },
  ...{ max_input_tokens: 200000, max_tokens: 64000 },
};

const anthropic = {
  kind: 'anthropic',
  root: '',
  chat: /^\/v1\/messages$/,
  variable: 'ANTHROPIC_API_KEY',
  // The makers' library sends the key as a bearer token, and the API takes either.
  keyOf: (headers) => headers['x-api-key'] ?? openai.keyOf(headers),
  headers: ['anthropic-dangerous-direct-browser-access', 'anthropic-version', 'x-api-key'],
  optionalHeaders: ['anthropic-workspace-id'],
  read: ({ system, messages: [{ content }] }) => ({
    system,
    texts: content.flatMap((block) => block.text ?? []),
    images: content.flatMap(({ source }) => (source ? [fromBase64(source.data)] : [])),
  }),
  begin:
    event({
      type: 'message_start',
      message: {
        ...{ id: 'm1', type: 'message', role: 'assistant', model: MODEL, content: [] },
        usage: { input_tokens: TOKENS.input, output_tokens: 1 },
      },
    }) +
    event({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } }) +
    event({ type: 'ping' }),
  text: (text) =>
    event({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
  finish: (how) =>
    event({ type: 'content_block_stop', index: 0 }) +
    event({
      type: 'message_delta',
      delta: { stop_reason: STOP_REASONS[how], stop_sequence: null },
      usage: { output_tokens: TOKENS.output },
    }) +
    event({ type: 'message_stop' }),
  overloadMidway: event(anthropicError(529, 'overloaded_error', 'Overloaded')[1]),
  pages: {
    '/v1/models': { data: [CLAUDE], has_more: false },
    [`/v1/models/${MODEL}`]: CLAUDE,
  },
  errors: {
    bad_key: () => anthropicError(401, 'authentication_error', 'invalid x-api-key'),
    no_credit: () =>
      anthropicError(400, 'invalid_request_error', 'Your credit balance is too low.'),
    rate_limited: () => anthropicError(429, 'rate_limit_error', 'Too many requests.'),
    overloaded: () => anthropicError(529, 'overloaded_error', 'Overloaded'),
    unknown_model: () => anthropicError(404, 'not_found_error', `model: ${MODEL}`),
    overflow: (size) =>
      anthropicError(
        400,
        'invalid_request_error',
        `prompt is too long: 99999 tokens > ${size} maximum`,
      ),
    text_only: () =>
      anthropicError(400, 'invalid_request_error', 'It does not support image input.'),
    browser_forbidden: () =>
      anthropicError(
        401,
        'authentication_error',
        'CORS requests are not allowed for this Organization.',
      ),
    no_workspace: () =>
      anthropicError(
        400,
        'invalid_request_error',
        'anthropic-workspace-id is required when authenticating with an identity-linked API key',
      ),
    reply_cap: (most) =>
      anthropicError(
        400,
        'invalid_request_error',
        `max_tokens: 16000 > ${most}, which is the maximum allowed number of output tokens`,
      ),
    spend_cap: () => anthropicError(429, 'rate_limit_error', 'You have reached your spend limit.'),
  },
};

const crlf = (payload) => data(payload).replaceAll('\n', '\r\n');
const googleError = (code, status, message) => [code, { error: { code, message, status } }];
const FINISH_REASONS = {
  stop: 'STOP',
  length: 'MAX_TOKENS',
  refusal: 'SAFETY',
  recital: 'RECITATION',
  continuation: 'CONTINUATION',
};

const gemini = {
  kind: 'gemini',
  root: '',
  chat: /^\/v1beta\/models\/[^/]+:streamGenerateContent\?alt=sse$/,
  variable: 'GEMINI_API_KEY',
  keyOf: (headers) => headers['x-goog-api-key'],
  headers: ['x-goog-api-key'],
  read: ({ systemInstruction, contents: [{ parts }] }) => ({
    system: systemInstruction?.parts[0].text,
    texts: parts.flatMap((part) => part.text ?? []),
    images: parts.flatMap(({ inlineData }) => (inlineData ? [fromBase64(inlineData.data)] : [])),
  }),
  begin: crlf({
    candidates: [{ content: { role: 'model', parts: [{ text: 'Hm.', thought: true }] } }],
  }),
  text: (text) => crlf({ candidates: [{ content: { role: 'model', parts: [{ text }] } }] }),
  finish: (how) =>
    crlf({
      candidates: [{ finishReason: FINISH_REASONS[how] }],
      usageMetadata: { promptTokenCount: TOKENS.input, candidatesTokenCount: TOKENS.output },
    }),
  // It breaks off with bare JSON.
  overloadMidway: JSON.stringify(
    googleError(503, 'UNAVAILABLE', 'The model is overloaded.')[1],
    null,
    2,
  ),
  pages: {
    '/v1beta/models': {
      models: [
        { name: `models/${MODEL}`, supportedGenerationMethods: ['generateContent'] },
        { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
      ],
    },
  },
  errors: {
    bad_key: () =>
      googleError(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.'),
    no_credit: () =>
      googleError(429, 'RESOURCE_EXHAUSTED', 'Your project has exceeded its spending cap.'),
    rate_limited: () =>
      googleError(429, 'RESOURCE_EXHAUSTED', 'Check your plan and billing details.'),
    overloaded: () => googleError(503, 'UNAVAILABLE', 'The model is overloaded.'),
    unknown_model: () => googleError(404, 'NOT_FOUND', `models/${MODEL} is not found.`),
    overflow: (size) =>
      googleError(
        400,
        'INVALID_ARGUMENT',
        `The input token count exceeds the tokens allowed (${size}).`,
      ),
    text_only: () => googleError(400, 'INVALID_ARGUMENT', 'Image input modality is not enabled.'),
    no_system: () =>
      googleError(
        400,
        'INVALID_ARGUMENT',
        `Developer instruction is not enabled for models/${MODEL}`,
      ),
  },
};

const line = (content, more) =>
  `${JSON.stringify({ model: MODEL, message: { role: 'assistant', content }, done: false, ...more })}\n`;

const ollama = {
  kind: 'ollama',
  root: '',
  chat: /^\/api\/chat$/,
  type: 'application/x-ndjson',
  variable: 'FLOWREADER_API_KEY',
  keyOf: openai.keyOf,
  headers: ['authorization'],
  read({ messages }) {
    const { system, user } = byRole(messages);
    return {
      system: system?.content,
      texts: [user.content],
      images: user.images?.map(fromBase64) ?? [],
    };
  },
  begin: '',
  text: (content) => line(content),
  finish: (done_reason) =>
    line('', {
      done: true,
      done_reason,
      prompt_eval_count: TOKENS.input,
      eval_count: TOKENS.output,
    }),
  /** Its API has no way to say that the model declined. */
  neverRefuses: true,
  overloadMidway: `${JSON.stringify({ error: 'server busy, please try again' })}\n`,
  pages: {
    '/api/tags': {
      models: [
        { name: MODEL, model: MODEL, capabilities: ['completion', 'vision'] },
        { name: 'embedder', model: 'embedder', capabilities: ['embedding'] },
      ],
    },
    '/api/show': {
      capabilities: ['completion', 'vision'],
      model_info: { 'general.architecture': 'toy', 'toy.context_length': 131072 },
    },
  },
  errors: {
    bad_key: () => [401, { error: 'unauthorized' }],
    no_credit: () => [402, { error: 'payment required' }],
    rate_limited: () => [429, { error: 'too many requests' }],
    overloaded: () => [503, { error: 'server busy, please try again' }],
    unknown_model: () => [404, { error: `model '${MODEL}' not found` }],
    overflow: () => [
      400,
      { error: 'the prompt is longer than the context length currently available to the model' },
    ],
    text_only: () => [500, { error: 'this model is missing data required for image input' }],
  },
};

export const DIALECTS = { openai, anthropic, gemini, openrouter, ollama, compatible };
