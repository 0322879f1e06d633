// Rewrites a visitor's request, so that it can choose nothing but its words and pictures.

const MODEL = 'YOUR_MODEL';
// Reasoning counts too, and can take over 1,000 tokens before the first word of a short answer.
const MAX_OUTPUT_TOKENS = 4000;
const MAX_CHARACTERS = 60000;
const MAX_PICTURES = 4;

function request(r) {
  let messages = [];
  try {
    messages = allowed(JSON.parse(r.requestText).messages);
  } catch (_malformed) {
    // The provider refuses a request without messages, at no cost.
  }
  return JSON.stringify({
    model: MODEL,
    max_completion_tokens: MAX_OUTPUT_TOKENS,
    stream: true,
    messages,
  });
}

function allowed(messages) {
  let characters = 0;
  let pictures = 0;
  function part(given) {
    if (given.type === 'image_url' && /^data:image\/jpeg;/.test(given.image_url.url)) {
      pictures += 1;
      return { type: 'image_url', image_url: { url: given.image_url.url } };
    }
    return { type: 'text', text: counted(given.text) };
  }
  function counted(text) {
    characters += String(text).length;
    return String(text);
  }
  const kept = messages.map((message) => ({
    role: String(message.role),
    content: Array.isArray(message.content) ? message.content.map(part) : counted(message.content),
  }));
  return characters <= MAX_CHARACTERS && pictures <= MAX_PICTURES ? kept : [];
}

export default { request };
