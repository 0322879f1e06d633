//! Model providers from the command line.

mod http;

use std::env;

use clap::Args;

pub use self::http::{NativeHttp, tls};
use crate::answer::provider::{Endpoint, Key, Provider, ProviderKind};
use crate::diagnostic::{Code, Result};

/// The options that choose a model. Keys come from the environment, never from an argument, which
/// other users of the machine could read.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Model")]
pub struct ProviderArgs {
    /// Who writes the answer. Without this it is quoted, and no text leaves the machine
    ///
    /// The key is read from OPENAI_API_KEY, ANTHROPIC_API_KEY, GEMINI_API_KEY or
    /// OPENROUTER_API_KEY. The other two need none, and are sent FLOWREADER_API_KEY if it is set.
    /// An Anthropic key that is not tied to one workspace needs ANTHROPIC_WORKSPACE_ID too.
    #[arg(long, value_name = "NAME")]
    pub provider: Option<ProviderKind>,
    /// The server's address, if not the provider's usual one
    #[arg(long, value_name = "URL", requires = "provider")]
    pub base_url: Option<String>,
    /// The model; needed unless the server offers only one
    #[arg(long, value_name = "NAME", requires = "provider")]
    pub model: Option<String>,
    /// The size of the model's context, which is otherwise learnt from the server
    #[arg(long, value_name = "TOKENS", requires = "provider")]
    pub context: Option<u32>,
    /// Send the model no pictures
    #[arg(long, requires = "provider")]
    pub text_only: bool,
    /// How long to wait for the model to begin or go on [default: 120 to begin, 45 to go on]
    #[arg(long, value_name = "SECONDS", requires = "provider", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
}

impl ProviderArgs {
    /// The provider, with the key from its own variable and from no other. An address or key that
    /// cannot be used fails here, before any file is read.
    pub fn provider(&self) -> Result<Option<Provider>> {
        let Some(kind) = self.provider else { return Ok(None) };
        let secret = env::var(key_variable(kind)).ok();
        let workspace = env::var("ANTHROPIC_WORKSPACE_ID").ok();
        let provider = Provider {
            kind,
            base_url: self.base_url.clone(),
            model: self.model.clone().unwrap_or_default(),
            key: secret.map(|secret| Key { secret, kind, base_url: self.base_url.clone() }),
            workspace: workspace.filter(|_| kind == ProviderKind::Anthropic),
            listed: None,
            context_tokens: self.context,
            images: self.text_only.then_some(false),
            timeout_seconds: self.timeout,
        };
        Endpoint::new(&provider).map_err(|error| match error.code {
            Code::BadKey => error.with_hint(format!("Put it in {}.", key_variable(kind))),
            _ => error,
        })?;
        Ok(Some(provider))
    }
}

fn key_variable(kind: ProviderKind) -> &'static str {
    match kind {
        ProviderKind::OpenAi => "OPENAI_API_KEY",
        ProviderKind::Anthropic => "ANTHROPIC_API_KEY",
        ProviderKind::Gemini => "GEMINI_API_KEY",
        ProviderKind::OpenRouter => "OPENROUTER_API_KEY",
        ProviderKind::Ollama | ProviderKind::Compatible => "FLOWREADER_API_KEY",
    }
}
