//! What each way of failing means, and what the user can do about it.

use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;

use super::cause::{self, Cause, error_in};
use super::{Completion, Endpoint, Limit, Model, Prompt, ProviderKind, count, items, ollama};
use crate::diagnostic::{Code, Error};

/// The most words of a server's own message that are passed on.
const QUOTED_WORDS: usize = 60;

/// A failed call, with what the server said about trying again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub error: Error,
    /// How long the server asked us to wait.
    pub retry_after: Option<Duration>,
    /// The limit that the request went past, if another could keep within it.
    pub limit: Option<Limit>,
}

impl Failure {
    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(self.error.code, Code::RateLimited | Code::Overloaded)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, retry_after: None, limit: None }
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
        let (cause, message) = cause::read(status, error);
        Failure {
            error: self.describe(cause, status, &self.redact(&message)),
            // Gemini gives it in the body, where a browser can always read it.
            retry_after: items(&error["details"])
                .iter()
                .find_map(|detail| seconds(detail["retryDelay"].as_str()?.trim_end_matches('s'))),
            limit: match cause {
                Cause::Exceeded(limit) => Some(limit),
                Cause::LowCredit(tokens) => Some(Limit::Reply(tokens)),
                _ => None,
            },
        }
    }

    fn describe(&self, cause: Cause, status: Option<u16>, detail: &str) -> Error {
        const ADD_CREDIT: &str = "Add credit or raise the limit, then ask again.";
        const ANOTHER_MODEL: &str = "Choose another model.";
        let name = self.name();
        let said =
            if detail.is_empty() { String::new() } else { format!(" It said: “{detail}”") };
        let (code, message, hint) = match cause {
            Cause::Cors => return self.blocked(),
            Cause::Exceeded(Limit::Context(_)) => return self.overflow(),
            Cause::Refused => return self.refusal(detail),
            // The server's message is left out, since it may repeat part of the key.
            Cause::BadKey if self.secret.is_some() => (
                Code::BadKey,
                format!("{name} rejected the key."),
                "Check that it is whole, and that it has not been revoked.",
            ),
            Cause::BadKey => (Code::BadKey, format!("{name} needs a key."), "Enter one for it."),
            Cause::Workspace => (
                Code::BadKey,
                format!("{name} needs the ID of a workspace that this key may use."),
                if cfg!(target_family = "wasm") {
                    "Enter it beside the key, or use a key that is tied to one workspace."
                } else {
                    "Put it in ANTHROPIC_WORKSPACE_ID, or use a key that is tied to one workspace."
                },
            ),
            Cause::NoCredit => (
                Code::NoCredit,
                format!("{name} says that the account is out of credit or at its spending limit."),
                ADD_CREDIT,
            ),
            Cause::LowCredit(tokens) => (
                Code::NoCredit,
                format!("{name} says that the credit pays for a reply of only {tokens} tokens."),
                ADD_CREDIT,
            ),
            Cause::RateLimited => (
                Code::RateLimited,
                format!("{name} is limiting the rate of requests.{said}"),
                "Wait a little, then ask again.",
            ),
            Cause::Overloaded => (
                Code::Overloaded,
                format!("{name} is overloaded or not ready.{said}"),
                "Ask again in a moment, or choose another model.",
            ),
            Cause::UnknownModel => (
                Code::UnknownModel,
                format!("{name} has no such model at this address.{said}"),
                "Check the address, and choose a model from its list.",
            ),
            Cause::NoChat => (
                Code::UnknownModel,
                format!("{name} does not offer this model for chat.{said}"),
                "Choose a model from its list.",
            ),
            Cause::Exceeded(Limit::Images(0)) => (
                Code::TextOnlyModel,
                "The model does not take images.".to_owned(),
                "Choose a vision model to have figures and scans read.",
            ),
            Cause::Exceeded(Limit::Images(most)) => (
                Code::Limit,
                format!("The model's limit of images in one request is {most}."),
                ANOTHER_MODEL,
            ),
            Cause::Exceeded(Limit::Reply(most)) => {
                (Code::Limit, format!("The model writes at most {most} tokens."), ANOTHER_MODEL)
            }
            Cause::Exceeded(Limit::SystemPrompt) => {
                (Code::Provider, "The model takes no system prompt.".to_owned(), ANOTHER_MODEL)
            }
            Cause::Redirect => (
                Code::Network,
                format!("{name} redirected the request, and keys do not follow redirects."),
                "Give the address that it redirects to.",
            ),
            Cause::Other => {
                let status = status.map(|status| format!(" (status {status})")).unwrap_or_default();
                let message = format!("{name} reported an error{status}.{said}");
                (Code::Provider, message, "Check the model and address.")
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

    /// The overflow that a reply gives away. Through its OpenAI endpoint, or in an old version,
    /// Ollama cuts a long prompt without an error, and only its count of the tokens shows it.
    pub fn silent_cut(
        &self,
        model: &Model,
        prompt: &Prompt,
        reply: &Completion,
    ) -> Option<Failure> {
        let read = reply.input_tokens.filter(|_| self.kind.may_be_ollama())?;
        let size = ollama::context_cut_to(model, prompt.tokens(), read)?;
        Some(Failure { limit: Some(Limit::Context(Some(size))), ..self.overflow().into() })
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
    fn an_error_is_found_in_any_wrapping() {
        for body in [
            r#"{"error":{"message":"The maximum context length is 4096 tokens."}}"#,
            r#"[{"error":{"message":"The maximum context length is 4096 tokens."}}]"#,
            r#"{"object":"error","message":"The maximum context length is 4096 tokens."}"#,
            r#"{"error":"The maximum context length is 4096 tokens."}"#,
            "The maximum context length is 4096 tokens.",
        ] {
            let failure = failure(400, body);
            assert_eq!(failure.error.code, Code::ContextOverflow, "{body}");
            assert_eq!(failure.limit, Some(Limit::Context(Some(4096))), "{body}");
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
