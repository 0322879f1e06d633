//! Ollama's own API. Unlike its OpenAI endpoint, it can raise the context above the default of
//! 4,096 tokens, beyond which a prompt is cut without notice.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, base64, count, items, lists, reply_tokens};

pub const MODELS: &str = "/tags";

/// The context asked for, unless the user sets one. Each change reloads the model and a larger
/// one takes more memory, so it is the same for every request.
const CONTEXT_TOKENS: u32 = 16_384;

pub fn chat(model: &Model, prompt: &Prompt) -> (String, Value) {
    let mut message = json!({ "role": "user", "content": prompt.text() });
    if prompt.has_images() {
        let images = prompt.content.iter().filter_map(|content| match content {
            Content::Jpeg(jpeg) => Some(base64(jpeg)),
            Content::Text(_) => None,
        });
        message["images"] = images.collect();
    }
    let context = model.context_tokens.unwrap_or(CONTEXT_TOKENS);
    let body = json!({
        "model": model.id,
        "messages": [{ "role": "system", "content": prompt.system }, message],
        "stream": true,
        "options": { "num_ctx": context, "num_predict": reply_tokens(Some(context)) },
    });
    ("/chat".to_owned(), body)
}

pub fn update(line: &Value) -> Update {
    let finish = (line["done"] == true).then(|| match line["done_reason"].as_str() {
        Some("length") => Finish::OutputLimit,
        _ => Finish::Complete,
    });
    Update {
        text: line["message"]["content"].as_str().unwrap_or_default().to_owned(),
        finish,
        input_tokens: count(&line["prompt_eval_count"]),
        output_tokens: count(&line["eval_count"]),
    }
}

pub fn models(body: &Value) -> Vec<Model> {
    let names = items(&body["models"]).iter().filter_map(|model| model["name"].as_str());
    let model = |name: &str| Model {
        id: name.to_owned(),
        name: name.to_owned(),
        context_tokens: None,
        images: None,
    };
    names.map(model).collect()
}

pub fn details(model: &Model) -> (&'static str, Value) {
    ("/show", json!({ "model": model.id }))
}

pub fn with_details(model: Model, body: &Value) -> Model {
    let facts = &body["model_info"];
    let architecture = facts["general.architecture"].as_str().unwrap_or_default();
    let trained = count(&facts[format!("{architecture}.context_length")]).unwrap_or(u32::MAX);
    let sees = lists(&body["capabilities"], "vision");
    Model {
        context_tokens: Some(model.context_tokens.unwrap_or(CONTEXT_TOKENS).min(trained)),
        images: if sees == Some(false) { sees } else { model.images.or(sees) },
        ..model
    }
}
