//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, base64, count, escaped, items};

pub const MODELS: &str = "/models?limit=1000";

pub const HEADERS: [(&str, &str); 2] =
    [("anthropic-version", "2026-10-21"), ("anthropic-dangerous-direct-browser-access", "true")];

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
        "max_tokens": model.reply_tokens(),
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
    let listed =
        offered.filter_map(|entry| Some(with_details(Model::named(entry["id"].as_str()?), entry)));
    listed.collect()
}

/// The model's entry in the list, which an alias finds too.
pub fn details(model: &Model) -> (String, Option<Value>) {
    (format!("/models/{}", escaped(&model.id)), None)
}

pub fn with_details(model: Model, entry: &Value) -> Model {
    let limit = |name| count(&entry[name]).filter(|&tokens| tokens > 0);
    Model {
        name: entry["display_name"].as_str().map_or(model.name, str::to_owned),
        context_tokens: model.context_tokens.or(limit("max_input_tokens")),
        images: model.images.or(entry["capabilities"]["image_input"]["supported"].as_bool()),
        output_tokens: limit("max_tokens").or(model.output_tokens),
        ..model
    }
}
