//! OpenAI's chat completions, which OpenRouter and compatible servers speak too.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, ProviderKind, base64, count, items, lists, messages};

pub const MODELS: &str = "/models";

pub fn chat(kind: ProviderKind, model: &Model, prompt: &Prompt) -> (String, Value) {
    // The chat templates of many text-only models take nothing but a string.
    let content = match prompt.images() {
        0 => Value::from(prompt.text()),
        _ => prompt.content.iter().map(part).collect(),
    };
    let mut body = json!({
        "model": model.id,
        "messages": messages(prompt, json!({ "role": "user", "content": content })),
        "stream": true,
        "stream_options": { "include_usage": true },
    });
    let limit = model.reply_tokens().into();
    match kind {
        ProviderKind::OpenAi => body["max_completion_tokens"] = limit,
        ProviderKind::OpenRouter => {
            body["max_completion_tokens"] = limit;
            // It would otherwise cut the middle out of a long prompt without saying so.
            body["plugins"] = json!([{ "id": "context-compression", "enabled": false }]);
        }
        // A limit that an unknown context cannot hold gets the request refused.
        _ if model.context_tokens.or(model.output_tokens).is_some() => body["max_tokens"] = limit,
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
        text: text(&delta["content"]),
        finish,
        input_tokens: count(&chunk["usage"]["prompt_tokens"]),
        output_tokens: count(&chunk["usage"]["completion_tokens"]),
    }
}

/// Some servers give a list of parts, with the reasoning among them.
fn text(content: &Value) -> String {
    let parts = items(content).iter().filter(|part| part["type"] == "text");
    content.as_str().into_iter().chain(parts.filter_map(|part| part["text"].as_str())).collect()
}

pub fn models(kind: ProviderKind, body: &Value) -> Vec<Model> {
    let listed = items(body.get("data").unwrap_or(body)).iter().filter_map(|model| {
        let id = model["id"].as_str()?;
        let architecture = &model["architecture"];
        let writes = lists(&architecture["output_modalities"], "text") != Some(false);
        (writes && (kind != ProviderKind::OpenAi || may_chat(id))).then(|| Model {
            name: model["name"].as_str().unwrap_or(id).to_owned(),
            // As OpenRouter, vLLM and llama.cpp name it.
            context_tokens: count(&model["context_length"])
                .or(count(&model["max_model_len"]))
                .or(count(&model["meta"]["n_ctx"])),
            images: lists(&architecture["input_modalities"], "image"),
            ..Model::named(id)
        })
    });
    listed.collect()
}

/// OpenAI lists every model that it has, and only the name tells what each is for.
fn may_chat(id: &str) -> bool {
    const OTHER_JOBS: &str = "audio babbage dall davinci embedding image instruct moderation realtime sora transcribe tts whisper";
    const RESPONSES_API_ONLY: &str = "codex computer pro research";
    // The name of a tuned model goes on, after its base, with words of its owner's.
    let base = id.trim_start_matches("ft:").split(':').next().unwrap_or(id);
    let mut marks = OTHER_JOBS.split(' ').chain(RESPONSES_API_ONLY.split(' '));
    !marks.any(|mark| base.split('-').any(|word| word == mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_may_be_a_list_of_parts() {
        let content = json!([
            { "type": "thinking", "thinking": [{ "type": "text", "text": "Hm." }] },
            { "type": "text", "text": "It is " },
            { "type": "text", "text": "4." },
        ]);
        assert_eq!(
            update(&json!({ "choices": [{ "delta": { "content": content } }] })).text,
            "It is 4."
        );
    }

    #[test]
    fn only_models_that_chat_are_listed() {
        for id in ["gpt-5", "o4-mini", "gpt-4-turbo-preview", "ft:gpt-4.1:acme-research-lab::1"] {
            assert!(may_chat(id), "{id}");
        }
        for id in ["o3-pro", "gpt-5.1-codex-max", "o3-deep-research", "gpt-3.5-turbo-instruct"] {
            assert!(!may_chat(id), "{id}");
        }
    }
}
