//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, base64, count, items, reply_tokens};

pub const MODELS: &str = "/models?limit=1000";

pub const HEADERS: [(&str, &str); 2] =
    [("anthropic-version", "2023-06-01"), ("anthropic-dangerous-direct-browser-access", "true")];

/// The smallest output limit among the models that are still offered.
const OUTPUT_TOKENS: u32 = 8192;

pub fn chat(model: &Model, prompt: &Prompt) -> (String, Value) {
    let content = prompt.content.iter().map(|content| match content {
        Content::Text(text) => json!({ "type": "text", "text": text }),
        Content::Jpeg(jpeg) => json!({
            "type": "image",
            "source": { "type": "base64", "media_type": "image/jpeg", "data": base64(jpeg) },
        }),
    });
    let body = json!({
        "model": model.id,
        "max_tokens": reply_tokens(model.context_tokens).min(OUTPUT_TOKENS),
        "system": prompt.system,
        "messages": [{ "role": "user", "content": content.collect::<Value>() }],
        "stream": true,
    });
    ("/messages".to_owned(), body)
}

pub fn update(event: &Value) -> Update {
    let usage = event.get("usage").unwrap_or(&event["message"]["usage"]);
    let finish = event["delta"]["stop_reason"].as_str().map(|reason| match reason {
        "max_tokens" => Finish::OutputLimit,
        "model_context_window_exceeded" => Finish::ContextFull,
        "refusal" => Finish::Refused(reason.to_owned()),
        _ => Finish::Complete,
    });
    Update {
        text: event["delta"]["text"].as_str().unwrap_or_default().to_owned(),
        finish,
        input_tokens: count(&usage["input_tokens"]),
        output_tokens: count(&usage["output_tokens"]),
    }
}

pub fn models(body: &Value) -> Vec<Model> {
    let offered = items(&body["data"]).iter().filter(|model| model["lifecycle"] != "retired");
    let listed = offered.filter_map(|model| {
        let id = model["id"].as_str()?;
        Some(Model {
            id: id.to_owned(),
            name: model["display_name"].as_str().unwrap_or(id).to_owned(),
            context_tokens: count(&model["max_input_tokens"]),
            images: model["capabilities"]["image_input"]["supported"].as_bool(),
        })
    });
    listed.collect()
}
