//! Finds the cause of a failure in a server's own words.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use super::Limit;
use crate::answer::regex;

/// A balance that pays for a shorter reply than this is as good as none.
const SHORTEST_USEFUL_REPLY: u32 = 500;

/// Why a server refused a request, or gave up on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Redirect,
    Cors,
    BadKey,
    /// Anthropic cannot tell which workspace the key is to act in.
    Workspace,
    NoCredit,
    /// The balance pays for a reply of so many tokens, and more were reserved.
    LowCredit(u32),
    RateLimited,
    Overloaded,
    Exceeded(Limit),
    Refused,
    UnknownModel,
    /// The model exists, but not for chat.
    NoChat,
    Other,
}

/// Servers nest an error, wrap it in an array, put it in a choice, or flatten it.
pub fn error_in(payload: &Value) -> Option<&Value> {
    let payload = payload.get(0).unwrap_or(payload);
    let nested = [&payload["error"], &payload["choices"][0]["error"]];
    let flat = (payload["object"] == "error").then_some(payload);
    nested.into_iter().find(|error| !error.is_null()).or(flat)
}

/// The cause of an error, and the message that gives it.
pub fn read(status: Option<u16>, error: &Value) -> (Cause, String) {
    // OpenRouter says only "Provider returned error", and passes on what the provider said.
    let upstream = Some(&error["metadata"]["raw"]).filter(|raw| !raw.is_null());
    let error = unquoted(upstream.unwrap_or(error));
    let error = error_in(&error).unwrap_or(&error);
    let message = error.as_str().or(error["message"].as_str()).or(error["detail"].as_str());
    let cause = match classify(status, &error.to_string().to_lowercase()) {
        // That provider's key and credit are not the ones that the user gave us.
        Cause::BadKey | Cause::NoCredit if upstream.is_some() => Cause::Other,
        cause => cause,
    };
    (cause, message.unwrap_or_default().to_owned())
}

/// A server that relays another's error gives its JSON as a string.
fn unquoted(error: &Value) -> Cow<'_, Value> {
    let parsed = error.as_str().and_then(|text| serde_json::from_str(text).ok());
    parsed.map_or(Cow::Borrowed(error), Cow::Owned)
}

/// Statuses alone mislead: a 429 may mean no credit, a 400 a bad key and a 500 a text-only model.
fn classify(status: Option<u16>, error: &str) -> Cause {
    let says = |phrases: &str| phrases.split('|').any(|phrase| error.contains(phrase));
    let [context, reply, affordable, images] = stated_limits(error);
    let overflow = Cause::Exceeded(Limit::Context(context));
    match status {
        Some(0 | 300..=399) => Cause::Redirect,
        Some(401 | 403) if says("cors") => Cause::Cors,
        Some(402) => (affordable.filter(|&tokens| tokens >= SHORTEST_USEFUL_REPLY))
            .map_or(Cause::NoCredit, Cause::LowCredit),
        _ if says("insufficient_quota|billing_error|credit balance|usage limits|key limit")
            || (says("spend") && says("limit|cap")) =>
        {
            Cause::NoCredit
        }
        _ if says("anthropic-workspace-id") => Cause::Workspace,
        Some(401) => Cause::BadKey,
        _ if says("api_key_invalid|invalid_api_key|api key not valid|authentication_error") => {
            Cause::BadKey
        }
        // It alone is more than a minute's allowance, so no pause would help.
        Some(429) if says("request too large") => overflow,
        Some(429) => Cause::RateLimited,
        Some(413) => overflow,
        _ if let (Some(most), None) = (reply, context) => Cause::Exceeded(Limit::Reply(most)),
        _ if says("context_length|context_size|context length|context size|context window")
            || says("prompt is too long|input token count|maximum model length") =>
        {
            overflow
        }
        _ if let Some(most) = images => Cause::Exceeded(Limit::Images(most as usize)),
        _ if says("content must be a string")
            || (says("image|vision|multimodal|multi-modal")
                && says("support|not a |not enabled|mmproj|missing data|unknown variant")) =>
        {
            Cause::Exceeded(Limit::Images(0))
        }
        _ if says("developer instruction is not enabled|system role not supported") => {
            Cause::Exceeded(Limit::SystemPrompt)
        }
        _ if says("flagged|content_filter|content_policy") => Cause::Refused,
        _ if says("only supported in v1/responses|not a chat model|does not support chat") => {
            Cause::NoChat
        }
        Some(404) => Cause::UnknownModel,
        _ if says("model_not_found|not a valid model") => Cause::UnknownModel,
        Some(408 | 409 | 500 | 502..600) => Cause::Overloaded,
        None if says("rate_limit") => Cause::RateLimited,
        None if says("overloaded|server busy|api_error|server_error|timeout_error") => {
            Cause::Overloaded
        }
        _ => Cause::Other,
    }
}

/// The numbers that an error gives for the context, the reply, what is affordable, and images.
fn stated_limits(error: &str) -> [Option<u32>; 4] {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
                r#"(?:n_ctx":|length is |length of (?:only )?|tokens > |allowed \(|size \(|\(tpm\): limit )(\d{3,})"#,
                r"at most (\d+) completion|> (\d+), which is",
                r"can only afford (\d+)",
                r"(?:at most|up to) (\d+) image",
            ]
            .map(regex)
    });
    let number = |pattern: &Regex| pattern.captures(error)?.iter().skip(1).flatten().next();
    PATTERNS.each_ref().map(|pattern| number(pattern)?.as_str().parse().ok())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Cause::*;
    use super::Limit::*;
    use super::*;

    fn cause(status: u16, message: &str) -> Cause {
        read(Some(status), &json!({ "message": message })).0
    }

    #[test]
    fn an_overflow_tells_the_size_of_the_context() {
        for error in [
            json!({ "type": "exceed_context_size_error", "n_prompt_tokens": 9000, "n_ctx": 4096 }),
            json!({ "message": "This model's maximum context length is 4096 tokens." }),
            json!({ "message": "prompt is too long: 9000 tokens > 4096 maximum" }),
            json!("Tried to keep 9000 tokens, but loaded with context length of only 4096"),
            json!({ "message": "The input token count (9000) is over the allowed (4096)." }),
            json!(r#"{"error":{"type":"exceed_context_size_error","n_ctx":4096}}"#),
        ] {
            assert_eq!(read(Some(400), &error).0, Exceeded(Context(Some(4096))), "{error}");
        }
    }

    #[test]
    fn a_request_that_no_pause_would_let_through_is_an_overflow() {
        let too_large =
            "Request too large for m on tokens per min (TPM): Limit 30000, Requested 37313.";
        assert_eq!(cause(429, too_large), Exceeded(Context(Some(30_000))));
        let too_soon = "Rate limit reached for m on tokens per min (TPM): Limit 30000, Used 29000.";
        assert_eq!(cause(429, too_soon), RateLimited);
    }

    #[test]
    fn a_cap_on_the_reply_is_not_one_on_the_context() {
        for message in [
            "max_tokens is too large: 16000. This model supports at most 4096 completion tokens",
            "max_tokens: 16000 > 4096, which is the maximum allowed number of output tokens for m",
        ] {
            assert_eq!(cause(400, message), Exceeded(Reply(4096)));
        }
    }

    #[test]
    fn credit_that_pays_for_a_shorter_reply_is_credit() {
        let afford =
            |tokens| format!("You requested up to 16000 tokens, but can only afford {tokens}.");
        assert_eq!(cause(402, &afford(3919)), LowCredit(3919));
        assert_eq!(cause(402, &afford(12)), NoCredit);
        assert_eq!(cause(402, "Insufficient credits."), NoCredit);
    }

    #[test]
    fn a_count_of_images_is_told_from_a_refusal_of_them() {
        for (message, most) in [
            ("At most 5 image(s) may be provided in one request.", 5),
            ("Too many images provided. This model supports up to 5 images", 5),
            ("At most 0 image(s) may be provided in one prompt.", 0),
            ("messages[1].content must be a string", 0),
            ("image input is not supported", 0),
        ] {
            assert_eq!(cause(400, message), Exceeded(Images(most)), "{message}");
        }
    }

    #[test]
    fn a_relayed_error_is_read_in_place_of_its_wrapper() {
        let relayed = |raw: Value| {
            let error = json!({ "message": "Provider returned error", "metadata": { "raw": raw } });
            read(Some(400), &error)
        };
        let said = "Developer instruction is not enabled for models/m";
        let error = json!({ "error": { "message": said } });
        for raw in [json!(said), json!(error.to_string()), error] {
            assert_eq!(relayed(raw), (Exceeded(SystemPrompt), said.to_owned()));
        }
        assert_eq!(relayed(json!("API key not valid.")).0, Other);
    }
}
