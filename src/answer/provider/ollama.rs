//! Ollama's own API. Unlike its OpenAI endpoint, it can raise the context above the default of
//! 4,096 tokens, and be told not to cut a prompt that is longer.

use http::Uri;
use serde_json::{Value, json};

use super::model::lower;
use super::stream::{Finish, Update};
use super::{Model, Prompt, base64, count, items, lists, messages};

pub const MODELS: &str = "/tags";

/// The context asked for, unless the user sets one. Each change reloads the model and a larger
/// one takes more memory, so it is the same for every request.
const CONTEXT_TOKENS: u32 = 16_384;
/// The same for a model that is sent pictures. The smaller has room for three beside the text.
const VISION_CONTEXT_TOKENS: u32 = 24_576;
/// The smallest context that a server is taken to have chosen for itself.
const SMALLEST_CONTEXT: u32 = 2048;

pub fn chat(model: &Model, prompt: &Prompt) -> (String, Value) {
    let mut message = json!({ "role": "user", "content": prompt.text() });
    if prompt.images() > 0 {
        message["images"] = prompt.jpegs().map(base64).collect();
    }
    let window = model.window_tokens.unwrap_or(CONTEXT_TOKENS);
    let body = json!({
        "model": model.id,
        "messages": messages(prompt, message),
        "stream": true,
        // It would otherwise drop part of the prompt, before or during the reply, and not say so.
        "truncate": false,
        "shift": false,
        // Thinking is on by default, and can use up the whole of a small context's reply.
        "think": model.least_thinking.as_ref().unwrap_or(&Value::Bool(false)),
        "options": { "num_ctx": window, "num_predict": model.reply_tokens() },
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
    let writers = items(&body["models"])
        .iter()
        .filter(|model| lists(&model["capabilities"], "completion") != Some(false));
    let listed = writers.filter_map(|model| {
        Some(Model {
            images: lists(&model["capabilities"], "vision"),
            remote_host: remote_host(model),
            ..Model::named(model["name"].as_str()?)
        })
    });
    listed.collect()
}

/// Whether a name, as someone typed it, is that of a listed model.
pub fn is_name_of(typed: &str, listed: &Model) -> bool {
    let [typed, listed] = [typed, &listed.id].map(|name| name.trim_end_matches(":latest"));
    typed.eq_ignore_ascii_case(listed)
}

pub fn details(model: &Model) -> (String, Option<Value>) {
    ("/show".to_owned(), Some(json!({ "model": model.id })))
}

pub fn with_details(model: Model, body: &Value) -> Model {
    let facts = &body["model_info"];
    let architecture = facts["general.architecture"].as_str().unwrap_or_default();
    let trained = count(&facts[format!("{architecture}.context_length")]);
    let sees = lists(&body["capabilities"], "vision");
    let images = if sees == Some(false) { sees } else { model.images.or(sees) };
    let usual = if images == Some(true) { VISION_CONTEXT_TOKENS } else { CONTEXT_TOKENS };
    let window = Some(lower(trained, model.context_tokens.unwrap_or(usual)));
    Model {
        context_tokens: window,
        window_tokens: window,
        images,
        remote_host: remote_host(body).or(model.remote_host),
        least_thinking: least_thinking(items(&body["thinking"]["values"])),
        ..model
    }
}

fn remote_host(model: &Value) -> Option<String> {
    let address = model["remote_host"].as_str().filter(|address| !address.is_empty())?;
    Some(address.parse::<Uri>().unwrap_or_default().host().unwrap_or("another host").to_owned())
}

/// A model that must think does so in its answer if it is told not to, so it gets its lowest level.
fn least_thinking(allowed: &[Value]) -> Option<Value> {
    let preferred = [json!(false), json!("low")].into_iter().find(|low| allowed.contains(low));
    preferred.or_else(|| allowed.first().cloned())
}

/// The context that a prompt of about `sent` tokens was cut to fit, if the count of those `read`
/// is one that a cut leaves. Ollama keeps the first 4 or 5 tokens and half of the room after them;
/// its earlier versions filled the context.
pub fn context_cut_to(model: &Model, sent: u32, read: u32) -> Option<u32> {
    let usual = (SMALLEST_CONTEXT.ilog2()..u32::BITS).map(|power| 1 << power);
    let sizes = model.window_tokens.into_iter().chain(model.context_tokens).chain(usual);
    // Our estimate is high, so a prompt that it finds to fit was not cut.
    sizes.filter(|&size| size < sent).find(|&size| {
        let halved = [4, 5].map(|kept| size - size.saturating_sub(kept) / 2);
        halved.contains(&read) || matches!(size.checked_sub(read), Some(0 | 1))
    })
}

#[cfg(test)]
mod tests {
    use super::super::Limit;
    use super::*;

    fn request(model: &Model) -> Value {
        chat(model, &Prompt::default()).1
    }

    #[test]
    fn a_cut_is_known_by_the_count_that_it_leaves() {
        let unknown = Model::default();
        for (read, context) in
            [(2050, 4096), (2051, 4096), (4098, 8192), (4095, 4096), (2048, 2048)]
        {
            assert_eq!(context_cut_to(&unknown, 9000, read), Some(context), "{read}");
        }
        assert_eq!(context_cut_to(&unknown, 9000, 2052), None);
        assert_eq!(context_cut_to(&unknown, 3000, 2050), None, "it fitted, and is that long");
        let odd = Model { context_tokens: Some(6000), ..unknown };
        assert_eq!(context_cut_to(&odd, 9000, 3002), Some(6000));
    }

    #[test]
    fn an_overflow_shrinks_the_prompt_and_not_the_window() {
        let loaded = with_details(Model::named("m"), &Value::Null);
        let prompt = Prompt { system: "1".repeat(12_000), content: Vec::new() };
        let mut model = loaded.clone();
        model.learn(Limit::Context(None), &loaded, &prompt);
        assert_eq!(model.context_tokens, Some(8000));
        assert_eq!(request(&model)["options"]["num_ctx"], CONTEXT_TOKENS);
    }

    #[test]
    fn only_pictures_that_will_be_sent_cost_memory() {
        let window = |images, capability| {
            let model = Model { images, ..Model::named("m") };
            with_details(model, &json!({ "capabilities": [capability] })).window_tokens
        };
        assert_eq!(window(None, "vision"), Some(VISION_CONTEXT_TOKENS));
        assert_eq!(window(Some(false), "vision"), Some(CONTEXT_TOKENS));
        assert_eq!(window(None, "completion"), Some(CONTEXT_TOKENS));
    }

    #[test]
    fn a_model_thinks_as_little_as_it_can() {
        for (values, think) in [
            (Value::Null, json!(false)),
            (json!([true, false]), json!(false)),
            (json!(["high", "medium", "low"]), json!("low")),
            (json!([true]), json!(true)),
        ] {
            let model =
                with_details(Model::named("m"), &json!({ "thinking": { "values": values } }));
            assert_eq!(request(&model)["think"], think);
        }
    }

    #[test]
    fn the_list_leaves_out_embedders_and_tells_remote_models() {
        let listed = models(&json!({ "models": [
            { "name": "old:latest" },
            { "name": "embedder:latest", "capabilities": ["embedding"] },
            { "name": "mine:latest", "remote_host": "https://ollama.com:443" },
        ] }));
        let hosts: Vec<_> = listed.iter().map(|model| model.remote_host.as_deref()).collect();
        assert_eq!(hosts, [None, Some("ollama.com")]);
        assert!(is_name_of("Mine", &listed[1]) && !is_name_of("mine:7b", &listed[1]));
    }
}
