//! Which model to call, as the user sets it.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Model;

/// A kind of model server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(target_family = "wasm"), value(rename_all = "lower"))]
pub enum ProviderKind {
    /// OpenAI.
    OpenAi,
    /// Anthropic.
    Anthropic,
    /// Google's Gemini API.
    Gemini,
    /// OpenRouter.
    OpenRouter,
    /// Ollama, through its own API.
    Ollama,
    /// Any server that speaks OpenAI's chat completions.
    Compatible,
}

/// What a settings form needs to know about a kind of provider.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
pub struct ProviderInfo {
    /// The kind.
    pub kind: ProviderKind,
    /// Its name for people.
    pub name: &'static str,
    /// The address used when none is given. Without one, the user must give it.
    pub base_url: Option<&'static str>,
    /// Where to get a key, if one is required.
    pub key_page: Option<&'static str>,
}

impl ProviderKind {
    /// Every kind, in the order in which to offer them.
    pub const ALL: [Self; 6] = [
        Self::OpenRouter,
        Self::OpenAi,
        Self::Anthropic,
        Self::Gemini,
        Self::Ollama,
        Self::Compatible,
    ];

    /// Whether the server could be Ollama, which speaks OpenAI's API too.
    pub(super) fn may_be_ollama(self) -> bool {
        matches!(self, Self::Ollama | Self::Compatible)
    }

    /// Its name and addresses.
    pub fn info(self) -> ProviderInfo {
        let (name, base_url, key_page) = match self {
            Self::OpenAi => (
                "OpenAI",
                Some("https://api.openai.com/v1"),
                Some("https://platform.openai.com/api-keys"),
            ),
            Self::Anthropic => (
                "Anthropic",
                Some("https://api.anthropic.com"),
                Some("https://console.anthropic.com/settings/keys"),
            ),
            Self::Gemini => (
                "Gemini",
                Some("https://generativelanguage.googleapis.com"),
                Some("https://aistudio.google.com/apikey"),
            ),
            Self::OpenRouter => (
                "OpenRouter",
                Some("https://openrouter.ai/api/v1"),
                Some("https://openrouter.ai/settings/keys"),
            ),
            Self::Ollama => ("Ollama", Some("http://localhost:11434"), None),
            Self::Compatible => ("OpenAI-compatible server", None, None),
        };
        ProviderInfo { kind: self, name, base_url, key_page }
    }
}

/// A model and how to reach it.
#[derive(Debug, Clone, PartialEq, Deserialize, Tsify)]
pub struct Provider {
    /// The kind of server.
    pub kind: ProviderKind,
    /// Its address, if not the kind's usual one.
    #[serde(default)]
    pub base_url: Option<String>,
    /// The model's id. If it is empty and the server offers only one, that one is used.
    #[serde(default)]
    pub model: String,
    /// The key.
    #[serde(default)]
    pub key: Option<Key>,
    /// The ID of the Anthropic workspace to act in, for a key that is not tied to one.
    #[serde(default)]
    pub workspace: Option<String>,
    /// The model's entry in the provider's list, which saves learning its limits from refusals.
    #[serde(default)]
    pub listed: Option<Model>,
    /// The size of the model's context. If unknown, it is learnt when the server refuses a request.
    #[serde(default)]
    pub context_tokens: Option<u32>,
    /// `false` to send no pictures. Otherwise they go to any model that is not known to refuse them.
    #[serde(default)]
    pub images: Option<bool>,
    /// How long to wait for a reply to begin, if not two minutes.
    #[serde(default)]
    pub timeout_seconds: Option<u32>,
}

/// A secret, with the provider that it was entered for. It is sent to no other, and it cannot be
/// serialised or printed.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Key {
    /// The key itself.
    pub secret: String,
    /// The kind of provider that it was entered for.
    pub kind: ProviderKind,
    /// The address that it was entered for, if not the kind's usual one.
    #[serde(default)]
    pub base_url: Option<String>,
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").field("kind", &self.kind).finish_non_exhaustive()
    }
}
