//! Google's own Gemini API.

use serde_json::{Value, json};

use super::stream::{Finish, Update};
use super::{Content, Model, Prompt, base64, count, escaped, items, lists};

pub const MODELS: &str = "/models?pageSize=1000";

pub fn chat(model: &Model, prompt: &Prompt) -> (String, Value) {
    let parts = prompt.content.iter().map(|content| match content {
        Content::Text(text) => json!({ "text": text }),
        Content::Jpeg(jpeg) => {
            json!({ "inlineData": { "mimeType": "image/jpeg", "data": base64(jpeg) } })
        }
    });
    let mut body = json!({ "contents": [{ "role": "user", "parts": parts.collect::<Value>() }] });
    if !prompt.system.is_empty() {
        body["systemInstruction"] = json!({ "parts": [{ "text": prompt.system }] });
    }
    let id = escaped(model.id.trim_start_matches("models/"));
    (format!("/models/{id}:streamGenerateContent?alt=sse"), body)
}

pub fn update(chunk: &Value) -> Update {
    let candidate = &chunk["candidates"][0];
    let spoken =
        items(&candidate["content"]["parts"]).iter().filter(|part| part["thought"] != true);
    let finish = match (&chunk["promptFeedback"]["blockReason"], &candidate["finishReason"]) {
        (Value::String(reason), _) => Some(Finish::Refused(reason.clone())),
        (_, Value::String(reason)) => finish(reason),
        _ => None,
    };
    let usage = &chunk["usageMetadata"];
    let thinking = count(&usage["thoughtsTokenCount"]).unwrap_or(0);
    Update {
        text: spoken.filter_map(|part| part["text"].as_str()).collect(),
        finish,
        input_tokens: count(&usage["promptTokenCount"]),
        output_tokens: count(&usage["candidatesTokenCount"]).map(|n| n.saturating_add(thinking)),
    }
}

fn finish(reason: &str) -> Option<Finish> {
    match reason {
        "FINISH_REASON_UNSPECIFIED" => None,
        "STOP" => Some(Finish::Complete),
        "MAX_TOKENS" | "CONTINUATION" => Some(Finish::OutputLimit),
        "OTHER" => Some(Finish::Failed),
        _ => Some(Finish::Refused(reason.to_owned())),
    }
}

pub fn models(body: &Value) -> Vec<Model> {
    let writers = items(&body["models"]).iter().filter(|model| {
        lists(&model["supportedGenerationMethods"], "generateContent") != Some(false)
    });
    let listed = writers.filter_map(|model| {
        let id = model["name"].as_str()?.trim_start_matches("models/");
        Some(Model {
            name: model["displayName"].as_str().unwrap_or(id).to_owned(),
            context_tokens: count(&model["inputTokenLimit"]),
            ..Model::named(id)
        })
    });
    listed.collect()
}
