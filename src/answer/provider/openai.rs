//! OpenAI's chat completions, which OpenRouter and compatible servers speak too.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, ProviderKind, base64, count, items, lists, reply_tokens};

pub const MODELS: &str = "/models";

pub fn chat(kind: ProviderKind, model: &Model, prompt: &Prompt) -> (String, Value) {
    // The chat templates of many text-only models take nothing but a string.
    let content = match prompt.has_images() {
        true => prompt.content.iter().map(part).collect(),
        false => Value::from(prompt.text()),
    };
    let mut body = json!({
        "model": model.id,
        "messages": [
            { "role": "system", "content": prompt.system },
            { "role": "user", "content": content },
        ],
        "stream": true,
        "stream_options": { "include_usage": true },
    });
    let limit = reply_tokens(model.context_tokens).into();
    match kind {
        ProviderKind::OpenAi => body["max_completion_tokens"] = limit,
        ProviderKind::OpenRouter => {
            body["max_completion_tokens"] = limit;
            // It would otherwise cut the middle out of a long prompt without saying so.
            body["plugins"] = json!([{ "id": "context-compression", "enabled": false }]);
        }
        // A limit that an unknown context cannot hold gets the request refused.
        _ if model.context_tokens.is_some() => body["max_tokens"] = limit,
        _ => {}
    }
    ("/chat/completions".to_owned(), body)
}

fn part(content: &Content) -> Value {
    match content {
        Content::Text(text) => json!({ "type": "text", "text": text }),
        Content::Jpeg(jpeg) => json!({
            "type": "image_url",
            "image_url": { "url": format!("data:image/jpeg;base64,{}", base64(jpeg)) },
        }),
    }
}

pub fn update(chunk: &Value) -> Update {
    let choice = &chunk["choices"][0];
    // A server that ignores `stream` sends one whole message.
    let delta = choice.get("delta").unwrap_or(&choice["message"]);
    let refused = delta["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
    let finish = match choice["finish_reason"].as_str() {
        _ if refused => Some(Finish::Refused("refusal".to_owned())),
        None | Some("") => None,
        Some("length") => Some(Finish::OutputLimit),
        Some("error" | "abort") => Some(Finish::Failed),
        Some(reason @ "content_filter") => Some(Finish::Refused(reason.to_owned())),
        Some(_) => Some(Finish::Complete),
    };
    Update {
        text: delta["content"].as_str().unwrap_or_default().to_owned(),
        finish,
        input_tokens: count(&chunk["usage"]["prompt_tokens"]),
        output_tokens: count(&chunk["usage"]["completion_tokens"]),
    }
}

pub fn models(kind: ProviderKind, body: &Value) -> Vec<Model> {
    let listed = items(body.get("data").unwrap_or(body)).iter().filter_map(|model| {
        let id = model["id"].as_str()?;
        let architecture = &model["architecture"];
        let writes = lists(&architecture["output_modalities"], "text") != Some(false);
        (writes && (kind != ProviderKind::OpenAi || may_chat(id))).then(|| Model {
            id: id.to_owned(),
            name: model["name"].as_str().unwrap_or(id).to_owned(),
            // As OpenRouter, vLLM and llama.cpp name it.
            context_tokens: count(&model["context_length"])
                .or(count(&model["max_model_len"]))
                .or(count(&model["meta"]["n_ctx"])),
            images: lists(&architecture["input_modalities"], "image"),
        })
    });
    listed.collect()
}

/// OpenAI lists every model that it has, and only the name tells what each is for.
fn may_chat(id: &str) -> bool {
    const OTHER_JOBS: &str = "audio babbage dall davinci embedding image moderation realtime sora transcribe tts whisper";
    !id.split('-').any(|word| OTHER_JOBS.split(' ').any(|job| job == word))
}
