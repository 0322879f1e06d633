//! Model APIs as plain data: what to send, and what the bytes that come back mean.
//!
//! Nothing here touches the network, so the browser and the CLI share all of it.

mod anthropic;
mod cause;
mod endpoint;
mod failure;
mod framing;
mod gemini;
mod model;
mod ollama;
mod openai;
mod reasoning;
mod relay;
mod settings;
pub mod sign_in;
mod stream;

use std::iter;
use std::rc::Rc;

use base64::Engine;
use serde_json::{Value, json};

pub use self::endpoint::Endpoint;
pub use self::failure::Failure;
pub use self::model::{Limit, Model};
#[cfg(target_family = "wasm")]
pub use self::settings::ProviderInfo;
pub use self::settings::{Key, Provider, ProviderKind};
pub use self::stream::{Completion, Decoder};

/// One request to a model: standing instructions and a single user message.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prompt {
    /// The instructions. No document text is ever put here.
    pub system: String,
    pub content: Vec<Content>,
}

/// A piece of a user message.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Text(String),
    Jpeg(Rc<[u8]>),
}

impl Prompt {
    fn jpegs(&self) -> impl Iterator<Item = &[u8]> {
        self.content.iter().filter_map(|piece| match piece {
            Content::Jpeg(jpeg) => Some(&**jpeg),
            Content::Text(_) => None,
        })
    }

    pub fn images(&self) -> usize {
        self.jpegs().count()
    }

    /// The same, with the instructions at the head of the message.
    fn without_system(&self) -> Self {
        let content = iter::once(Content::Text(self.system.clone())).chain(self.content.clone());
        Self { system: String::new(), content: content.collect() }
    }

    /// The text of the message, without its images.
    pub fn text(&self) -> String {
        let texts = self.content.iter().filter_map(|piece| match piece {
            Content::Text(text) => Some(text.as_str()),
            Content::Jpeg(_) => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// A generous estimate of the tokens that the prompt takes.
    pub fn tokens(&self) -> u32 {
        let pieces = self.content.iter().map(|piece| match piece {
            Content::Text(text) => estimate_tokens(text),
            Content::Jpeg(_) => IMAGE_TOKENS,
        });
        estimate_tokens(&self.system) + pieces.sum::<u32>()
    }
}

/// What the hungriest models spend on an image of the size that we send.
pub const IMAGE_TOKENS: u32 = 1600;

/// A count that errs on the high side for any tokenizer: many spend a whole token on each digit,
/// punctuation mark and ideograph.
pub fn estimate_tokens(text: &str) -> u32 {
    let quarters = text.chars().map(|character| match character {
        'a'..='z' | 'A'..='Z' | ' ' => 1,
        '\u{80}'..'\u{800}' => 2,
        '\u{800}'.. => 6,
        _ => 4,
    });
    quarters.sum::<u32>().div_ceil(4)
}

/// An HTTP request: a POST if it has a body, and otherwise a GET. It holds a key, so it is
/// deliberately not `Debug`.
#[derive(Clone)]
pub struct HttpRequest {
    /// The address, which never holds a key.
    pub url: String,
    /// The headers, all of them valid.
    pub headers: Vec<(&'static str, String)>,
    /// The JSON body.
    pub body: Option<String>,
}

/// The messages of a chat: the instructions, if there are any, and the user's.
fn messages(prompt: &Prompt, user: Value) -> Value {
    let system = json!({ "role": "system", "content": prompt.system });
    if prompt.system.is_empty() { json!([user]) } else { json!([system, user]) }
}

/// A model's id as part of a path.
fn escaped(id: &str) -> String {
    form_urlencoded::byte_serialize(id.as_bytes()).collect()
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn count(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn lists(value: &Value, wanted: &str) -> Option<bool> {
    Some(value.as_array()?.iter().any(|item| item == wanted))
}
