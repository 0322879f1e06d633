//! What each way of failing means, and what the user can do about it.

use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use regex_lite::Regex;
use serde_json::Value;

use super::{CONTEXT_PER_REPLY, Completion, Endpoint, Prompt, ProviderKind, count, items};
use crate::diagnostic::{Code, Error};

/// The most words of a server's own message that are passed on.
const QUOTED_WORDS: usize = 60;

/// A failed call, with what the server said about trying again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    /// The cause and its remedy.
    pub error: Error,
    /// How long the server asked us to wait.
    pub retry_after: Option<Duration>,
    /// The size of the context that the request overflowed, if the server gave it.
    pub context_tokens: Option<u32>,
}

impl Failure {
    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(self.error.code, Code::RateLimited | Code::Overloaded)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, retry_after: None, context_tokens: None }
    }
}

impl Endpoint {
    /// The meaning of a response that is not a success.
    pub fn failure(&self, status: u16, retry_after: Option<&str>, body: &[u8]) -> Failure {
        let payload = serde_json::from_slice(body).unwrap_or_else(|_| {
            let text = String::from_utf8_lossy(body);
            // A gateway's page of HTML says no more than its status does.
            Value::from(if text.trim_start().starts_with('<') { "" } else { &text })
        });
        let failure = self.explain(Some(status), error_in(&payload).unwrap_or(&payload));
        Failure { retry_after: retry_after.and_then(seconds).or(failure.retry_after), ..failure }
    }

    /// The failure that a payload reports in the middle of a successful response, if any.
    pub(super) fn failure_in(&self, payload: &Value) -> Option<Failure> {
        let error = error_in(payload)?;
        let status = count(&error["code"]).and_then(|code| code.try_into().ok());
        Some(self.explain(status, error))
    }

    fn explain(&self, status: Option<u16>, error: &Value) -> Failure {
        let whole = error.to_string().to_lowercase();
        let message = error.as_str().or(error["message"].as_str()).or(error["detail"].as_str());
        let detail = self.redact(message.unwrap_or_default());
        let code = classify(status, &whole);
        Failure {
            error: self.describe(code, status, &detail),
            // Gemini gives it in the body, where a browser can always read it.
            retry_after: items(&error["details"])
                .iter()
                .find_map(|detail| seconds(detail["retryDelay"].as_str()?.trim_end_matches('s'))),
            context_tokens: (code == Code::ContextOverflow).then(|| context_size(&whole)).flatten(),
        }
    }

    fn describe(&self, code: Code, status: Option<u16>, detail: &str) -> Error {
        let name = self.name();
        let said =
            if detail.is_empty() { String::new() } else { format!(" It said: “{detail}”") };
        let (message, hint) = match code {
            Code::Cors => return self.blocked(),
            Code::ContextOverflow => return self.overflow(),
            Code::Refused => return self.refusal(detail),
            // The server's message is left out, since it may repeat part of the key.
            Code::BadKey if self.secret.is_some() => (
                format!("{name} rejected the key."),
                "Check that it is whole, and that it has not been revoked.",
            ),
            Code::BadKey => (format!("{name} needs a key."), "Enter one for it."),
            Code::NoCredit => (
                format!("{name} says that the account is out of credit or at its spending limit."),
                "Add credit or raise the limit, then ask again.",
            ),
            Code::RateLimited => (
                format!("{name} is limiting the rate of requests.{said}"),
                "Wait a little, then ask again.",
            ),
            Code::Overloaded => (
                format!("{name} is overloaded or not ready.{said}"),
                "Ask again in a moment, or choose another model.",
            ),
            Code::UnknownModel => (
                format!("{name} has no such model at this address.{said}"),
                "Check the address, and choose a model from its list.",
            ),
            Code::TextOnlyModel => (
                "The model does not take images.".to_owned(),
                "Choose a vision model to have figures and scans read.",
            ),
            Code::Network => (
                format!("{name} redirected the request, and keys do not follow redirects."),
                "Give the address that it redirects to.",
            ),
            _ => {
                let status = status.map(|status| format!(" (status {status})")).unwrap_or_default();
                (format!("{name} reported an error{status}.{said}"), "Check the model and address.")
            }
        };
        Error::new(code, message).with_hint(hint)
    }

    /// The server is there, but does not let this page call it.
    pub fn blocked(&self) -> Error {
        let hint = match self.kind {
            ProviderKind::Anthropic => {
                "Allow browser access in the organisation's settings, or use the command line."
            }
            ProviderKind::Ollama => "Add this page's origin to OLLAMA_ORIGINS, and restart Ollama.",
            ProviderKind::Compatible => "Turn on its CORS setting (in LM Studio, --cors).",
            _ => "Check for a proxy or extension that blocks it, or use the command line.",
        };
        let message = format!("{} does not accept calls from this page (CORS).", self.name());
        Error::new(Code::Cors, message).with_hint(hint)
    }

    /// The server takes this page's other calls, but the browser would not show this response.
    pub fn hidden_failure(&self) -> Error {
        let message = format!(
            "{} dropped the request, or failed in a way that the browser hides.",
            self.name()
        );
        Error::new(Code::Network, message)
            .with_hint("Ask again. If it keeps happening, look for the cause in the server's log.")
    }

    /// The request got no response.
    pub fn unreachable(&self, cause: &str) -> Error {
        let (name, origin, cause) = (self.name(), self.origin(), self.redact(cause));
        let hint = match self.kind {
            ProviderKind::Ollama | ProviderKind::Compatible if cfg!(target_family = "wasm") => {
                "Check that it is running, and that the browser lets this page use the local network."
            }
            ProviderKind::Ollama | ProviderKind::Compatible => "Check that it is running.",
            _ => "Check the connection.",
        };
        let message = format!("{name} could not be reached at {origin} ({cause}).");
        Error::new(Code::Network, message).with_hint(hint)
    }

    /// The reply stopped arriving.
    pub fn stalled(&self, waited: Duration) -> Error {
        let message = format!("{} did not go on with its reply in {waited:.0?}.", self.name());
        Error::new(Code::Stalled, message)
            .with_hint("Ask again or, if the model is a slow one, raise the time-out.")
    }

    /// The reply cannot be used; `how` completes "The reply …".
    pub fn broken(&self, how: &str) -> Error {
        Error::new(Code::BrokenStream, format!("The reply from {} {how}.", self.origin()))
            .with_hint("Ask again. If it keeps happening, check the address and the model.")
    }

    /// The model's context is too small.
    pub fn overflow(&self) -> Error {
        Error::new(Code::ContextOverflow, "The evidence does not fit the model's context.")
            .with_hint("Give the model a larger context, or choose another.")
    }

    /// The overflow that a reply gives away. Ollama, above all through its OpenAI endpoint, cuts a
    /// prompt to the size of its context without an error, and then counts just that many tokens.
    pub fn silent_cut(&self, prompt: &Prompt, reply: &Completion) -> Option<Failure> {
        const SMALLEST_CONTEXT: u32 = 2048;
        let is_local = matches!(self.kind, ProviderKind::Ollama | ProviderKind::Compatible);
        let read = reply.input_tokens.filter(|&read| is_local && read < prompt.tokens())?;
        let size = read.next_power_of_two();
        (size >= SMALLEST_CONTEXT && size - read <= 1)
            .then(|| Failure { context_tokens: Some(size), ..self.overflow().into() })
    }

    pub(super) fn refusal(&self, reason: &str) -> Error {
        let message = format!("The model declined to answer ({}).", self.redact(reason));
        Error::new(Code::Refused, message).with_hint("Reword the question, or try another model.")
    }

    /// A server's words on one line, less any that hold part of the key.
    fn redact(&self, text: &str) -> String {
        let secret = self.secret.as_deref().unwrap_or_default();
        let run = secret.len().clamp(1, 8);
        let pieces = secret.len().checked_sub(run).into_iter().flat_map(|last| 0..=last);
        let reveals = |word: &str| {
            word.contains("***") || pieces.clone().any(|at| word.contains(&secret[at..at + run]))
        };
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let words = words.filter(|word| !word.is_empty() && word.len() < 200).take(QUOTED_WORDS);
        words.map(|word| if reveals(word) { "[key]" } else { word }).join(" ")
    }
}

/// Servers nest an error, wrap it in an array, put it in a choice, or flatten it.
fn error_in(payload: &Value) -> Option<&Value> {
    let payload = payload.get(0).unwrap_or(payload);
    let nested = [&payload["error"], &payload["choices"][0]["error"]];
    let flat = (payload["object"] == "error").then_some(payload);
    nested.into_iter().find(|error| !error.is_null()).or(flat)
}

/// Statuses alone mislead: a 429 may mean no credit, a 400 a bad key and a 500 a text-only model.
fn classify(status: Option<u16>, error: &str) -> Code {
    let says = |phrases: &str| phrases.split('|').any(|phrase| error.contains(phrase));
    match status {
        Some(0 | 300..=399) => Code::Network,
        Some(401 | 403) if says("cors") => Code::Cors,
        Some(402) => Code::NoCredit,
        _ if says("insufficient_quota|billing_error|credit balance|usage limits|key limit")
            || (says("spend") && says("limit|cap")) =>
        {
            Code::NoCredit
        }
        Some(401) => Code::BadKey,
        _ if says("api_key_invalid|invalid_api_key|api key not valid|authentication_error") => {
            Code::BadKey
        }
        Some(429) => Code::RateLimited,
        Some(413) => Code::ContextOverflow,
        _ if says("context_length|context_size|context length|context size|context window")
            || says("prompt is too long|input token count|maximum model length")
            || says("max_tokens is too large|number of output tokens") =>
        {
            Code::ContextOverflow
        }
        _ if says("image|vision|multimodal|multi-modal")
            && says("support|not a |not enabled|mmproj|missing data|unknown variant|at most") =>
        {
            Code::TextOnlyModel
        }
        _ if says("flagged|content_filter|content_policy") => Code::Refused,
        Some(404) => Code::UnknownModel,
        _ if says("model_not_found|not a valid model") => Code::UnknownModel,
        Some(408 | 409 | 500 | 502..600) => Code::Overloaded,
        None if says("rate_limit") => Code::RateLimited,
        None if says("overloaded|server busy|api_error|server_error|timeout_error") => {
            Code::Overloaded
        }
        _ => Code::Provider,
    }
}

fn context_size(error: &str) -> Option<u32> {
    static SIZE: LazyLock<Regex> = LazyLock::new(|| {
        let before = r#"n_ctx":|length is |length of (?:only )?|tokens > |allowed \(|size \("#;
        Regex::new(&format!(r"(?:{before})(\d{{3,}})")).expect("the pattern is valid")
    });
    static OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"at most (\d+) completion|> (\d+), which is").expect("the pattern is valid")
    });
    let number = |pattern: &Regex| -> Option<u32> {
        pattern.captures(error)?.iter().skip(1).flatten().next()?.as_str().parse().ok()
    };
    // Older models allow a short reply, which is what a small context asks for.
    number(&SIZE).or_else(|| number(&OUTPUT)?.checked_mul(CONTEXT_PER_REPLY))
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::super::endpoint::tests::provider;
    use super::*;

    const SECRET: &str = "sk-test-0123456789abcdef";

    fn failure(status: u16, body: &str) -> Failure {
        let endpoint = Endpoint::new(&provider(ProviderKind::Compatible, SECRET)).unwrap();
        endpoint.failure(status, None, body.as_bytes())
    }

    #[test]
    fn no_message_repeats_any_of_the_key() {
        for status in [400, 401, 403, 404, 429, 500] {
            for echo in [SECRET, "sk-te***cdef", "'0123456789ab…'"] {
                let body = format!(r#"{{"error":{{"message":"Not allowed:\u001b {echo}"}}}}"#);
                let shown = failure(status, &body).error.to_string();
                assert!(!["sk-te", "0123", "cdef", "\u{1b}"].iter().any(|s| shown.contains(s)));
            }
        }
    }

    #[test]
    fn an_overflow_tells_the_size_of_the_context() {
        for body in [
            r#"{"error":{"type":"exceed_context_size_error","n_prompt_tokens":9000,"n_ctx":4096}}"#,
            r#"{"object":"error","message":"This model's maximum context length is 4096 tokens."}"#,
            r#"{"error":{"message":"prompt is too long: 9000 tokens > 4096 maximum"}}"#,
            r#"{"error":"Tried to keep 9000 tokens, but loaded with context length of only 4096"}"#,
            r#"[{"error":{"message":"The input token count (9000) is over the allowed (4096)."}}]"#,
            r#"{"error":{"message":"max_tokens is too large. It takes at most 1024 completion tokens"}}"#,
        ] {
            let failure = failure(400, body);
            assert_eq!(failure.error.code, Code::ContextOverflow, "{body}");
            assert_eq!(failure.context_tokens, Some(4096), "{body}");
        }
    }

    #[test]
    fn a_rate_limit_that_mentions_billing_is_still_worth_retrying() {
        let body = r#"{"error":{"code":429,"message":"Check your plan and billing details.",
            "details":[{"retryDelay":"7s"}]}}"#;
        let failure = failure(429, body);
        assert!(failure.is_temporary());
        assert_eq!(failure.retry_after, Some(Duration::from_secs(7)));
    }

    #[test]
    fn a_gateway_page_is_not_quoted() {
        let failure = failure(502, "<html><body>Bad Gateway</body></html>");
        assert_eq!(failure.error.message, "The model server is overloaded or not ready.");
    }
}
