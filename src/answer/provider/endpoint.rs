//! A provider's settings, checked, and the requests that can be made of it.

use http::Uri;
use itertools::Itertools;
use serde_json::Value;

use super::stream::Update;
use super::{HttpRequest, Key, Model, Prompt, Provider, ProviderKind};
use super::{anthropic, gemini, ollama, openai};
use crate::diagnostic::{Code, Error, Result};

/// A server that is ready to be called.
#[derive(Clone)]
pub struct Endpoint {
    pub(super) kind: ProviderKind,
    root: String,
    pub(super) secret: Option<String>,
    workspace: Option<String>,
}

impl Endpoint {
    /// Checks the address, and that the key is well formed and was entered for it.
    pub fn new(provider: &Provider) -> Result<Self> {
        let endpoint = Self::without_key(provider.kind, provider.base_url.as_deref())?;
        let key = provider.key.as_ref().filter(|key| !key.secret.trim().is_empty());
        let secret = key.map(|key| endpoint.accept(key)).transpose()?;
        if let (None, Some(page)) = (&secret, provider.kind.info().key_page) {
            return Err(Error::new(Code::BadKey, format!("{} needs a key.", endpoint.name()))
                .with_hint(format!("Create one at {page} and enter it.")));
        }
        Ok(Self { secret, workspace: workspace(provider)?, ..endpoint })
    }

    pub(super) fn without_key(kind: ProviderKind, base_url: Option<&str>) -> Result<Self> {
        Ok(Self { kind, root: api_root(kind, base_url)?, secret: None, workspace: None })
    }

    fn accept(&self, key: &Key) -> Result<String> {
        let entered_for = api_root(key.kind, key.base_url.as_deref());
        if key.kind != self.kind || entered_for.as_ref() != Ok(&self.root) {
            let message =
                "The key was entered for another provider or address, so it was not sent.";
            return Err(Error::new(Code::BadKey, message).with_hint("Enter a key for this one."));
        }
        let secret = key.secret.trim();
        if !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
            let message = "The key holds a space or another character that no key has.";
            return Err(Error::new(Code::BadKey, message).with_hint("Copy it again."));
        }
        Ok(secret.to_owned())
    }

    /// What to call it at the start of a sentence.
    pub fn name(&self) -> &'static str {
        match self.kind {
            ProviderKind::Compatible => "The model server",
            kind => kind.info().name,
        }
    }

    /// The scheme, host and port.
    pub fn origin(&self) -> &str {
        let path = self.root.match_indices('/').nth(2);
        &self.root[..path.map_or(self.root.len(), |(start, _)| start)]
    }

    /// A streamed completion.
    pub fn chat(&self, model: &Model, prompt: &Prompt) -> HttpRequest {
        let merged = model.refuses_system_prompt.then(|| prompt.without_system());
        let prompt = merged.as_ref().unwrap_or(prompt);
        let (path, body) = match self.kind {
            ProviderKind::Anthropic => anthropic::chat(model, prompt),
            ProviderKind::Gemini => gemini::chat(model, prompt),
            ProviderKind::Ollama => ollama::chat(model, prompt),
            kind => openai::chat(kind, model, prompt),
        };
        self.request(&path, Some(body))
    }

    pub(super) fn read_update(&self, payload: &Value) -> Update {
        match self.kind {
            ProviderKind::Anthropic => anthropic::update(payload),
            ProviderKind::Gemini => gemini::update(payload),
            ProviderKind::Ollama => ollama::update(payload),
            _ => openai::update(payload),
        }
    }

    /// The list of models, for [`Self::read_models`].
    pub fn models(&self) -> HttpRequest {
        let path = match self.kind {
            ProviderKind::Anthropic => anthropic::MODELS,
            ProviderKind::Gemini => gemini::MODELS,
            ProviderKind::Ollama => ollama::MODELS,
            _ => openai::MODELS,
        };
        self.request(path, None)
    }

    /// The models that can hold a conversation, by name.
    pub fn read_models(&self, body: &Value) -> Vec<Model> {
        let models = match self.kind {
            ProviderKind::Anthropic => anthropic::models(body),
            ProviderKind::Gemini => gemini::models(body),
            ProviderKind::Ollama => ollama::models(body),
            kind => openai::models(kind, body),
        };
        let located = models.into_iter().map(|model| self.located(model));
        located.sorted_by_cached_key(|model| model.name.to_lowercase()).collect()
    }

    /// Whether the server must first be asked where a model runs.
    pub fn relays(&self) -> bool {
        self.kind == ProviderKind::Ollama
    }

    /// The entry that a name stands for in the list of a server that [relays](Self::relays).
    pub fn find_model(&self, id: &str, listed: Vec<Model>) -> Option<Model> {
        let model = listed.into_iter().find(|model| ollama::is_name_of(id, model))?;
        Some(Model { id: id.to_owned(), ..model })
    }

    /// A request that fails if the key is bad, where listing the models would not.
    pub fn key_check(&self) -> Option<HttpRequest> {
        (self.kind == ProviderKind::OpenRouter).then(|| self.request("/key", None))
    }

    /// A request for what a call must know of the model beforehand, for [`Self::read_details`].
    pub fn details(&self, model: &Model) -> Option<HttpRequest> {
        let (path, body) = match self.kind {
            ProviderKind::Anthropic if model.output_tokens.is_none() => anthropic::details(model),
            ProviderKind::Ollama => ollama::details(model),
            _ => return None,
        };
        Some(self.request(&path, body))
    }

    /// The model, with what the server reported of it.
    pub fn read_details(&self, model: Model, body: &Value) -> Model {
        match self.kind {
            ProviderKind::Anthropic => anthropic::with_details(model, body),
            ProviderKind::Ollama => ollama::with_details(model, body),
            _ => model,
        }
    }

    /// Each further header is one more that a server's CORS rules may forbid.
    pub(super) fn request(&self, path: &str, body: Option<Value>) -> HttpRequest {
        let mut headers = Vec::new();
        headers.extend(body.is_some().then(|| ("content-type", "application/json".to_owned())));
        headers.extend(self.secret.clone().map(|secret| match self.kind {
            ProviderKind::Anthropic => ("x-api-key", secret),
            ProviderKind::Gemini => ("x-goog-api-key", secret),
            _ => ("authorization", format!("Bearer {secret}")),
        }));
        if self.kind == ProviderKind::Anthropic {
            headers.extend(anthropic::HEADERS.map(|(name, value)| (name, value.to_owned())));
            headers.extend(self.workspace.clone().map(|id| ("anthropic-workspace-id", id)));
        }
        let body = body.as_ref().map(Value::to_string);
        HttpRequest { url: format!("{}{path}", self.root), headers, body }
    }
}

/// A blank one is left out, since Anthropic refuses it.
fn workspace(provider: &Provider) -> Result<Option<String>> {
    let id = provider.workspace.as_deref().map(str::trim).filter(|id| !id.is_empty());
    if id.is_some_and(|id| !id.bytes().all(|byte| byte.is_ascii_graphic())) {
        let message = "The workspace's ID holds a space or another character that no ID has.";
        return Err(Error::new(Code::BadInput, message).with_hint("Give its ID, not its name."));
    }
    Ok(id.map(str::to_owned))
}

/// The address that request paths are added to. People paste it with or without the API's
/// version, and sometimes with a request's path.
fn api_root(kind: ProviderKind, base_url: Option<&str>) -> Result<String> {
    // The address is never repeated in a message: it may be a key pasted in the wrong place.
    let refuse = |message| {
        Error::new(Code::BadInput, message).with_hint("Give one such as http://localhost:1234/v1.")
    };
    let given = base_url.map(str::trim).filter(|url| !url.is_empty());
    let url = given.or(kind.info().base_url).ok_or_else(|| refuse("The server has no address."))?;
    let uri = url.parse::<Uri>().unwrap_or_default();
    let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority())
    else {
        return Err(refuse("The server's address is not an http or https address."));
    };
    if authority.as_str().contains('@') || url.contains(['?', '#']) {
        return Err(refuse("The server's address may not hold a password, query or fragment."));
    }

    let path = uri.path().trim_end_matches('/');
    let path = path.trim_end_matches("/chat/completions").trim_end_matches("/messages");
    let (path, version) = match kind {
        ProviderKind::Ollama => (path.trim_end_matches("/v1").trim_end_matches("/api"), "/api"),
        ProviderKind::Anthropic => (path.trim_end_matches("/v1"), "/v1"),
        ProviderKind::Gemini if !path.ends_with("/v1") => {
            (path.trim_end_matches("/v1beta"), "/v1beta")
        }
        ProviderKind::OpenRouter if path.is_empty() => (path, "/api/v1"),
        _ if path.is_empty() => (path, "/v1"),
        _ => (path, ""),
    };
    Ok(format!("{scheme}://{}{path}{version}", authority.as_str().to_ascii_lowercase()))
}

#[cfg(test)]
pub(super) mod tests {
    use serde_json::json;

    use super::ProviderKind::*;
    use super::*;

    pub fn provider(kind: ProviderKind, secret: &str) -> Provider {
        let base_url = "https://models.test";
        let key = json!({ "secret": secret, "kind": kind, "base_url": base_url });
        let provider = json!({ "kind": kind, "base_url": base_url, "model": "model", "key": key });
        serde_json::from_value(provider).unwrap()
    }

    #[test]
    fn addresses_are_accepted_as_people_paste_them() {
        for (kind, pasted, root) in [
            (Compatible, " http://Host.test:81 ", "http://host.test:81/v1"),
            (Compatible, "http://host.test/v1/", "http://host.test/v1"),
            (Compatible, "http://host.test/ai/chat/completions", "http://host.test/ai"),
            (OpenRouter, "https://host.test", "https://host.test/api/v1"),
            (Anthropic, "https://host.test/proxy", "https://host.test/proxy/v1"),
            (Anthropic, "https://host.test/v1/messages", "https://host.test/v1"),
            (Gemini, "https://host.test/v1beta", "https://host.test/v1beta"),
            (Gemini, "https://host.test", "https://host.test/v1beta"),
            (Ollama, "http://[::1]:81/v1", "http://[::1]:81/api"),
        ] {
            assert_eq!(api_root(kind, Some(pasted)).as_deref(), Ok(root));
        }
    }

    #[test]
    fn an_address_that_may_hold_a_secret_is_refused_without_repeating_it() {
        for url in ["hunter2", "https://me:hunter2@host.test", "https://host.test/?key=hunter2"] {
            let error = api_root(Compatible, Some(url)).unwrap_err();
            assert_eq!(error.code, Code::BadInput);
            assert!(!error.to_string().contains("hunter2"));
        }
    }

    #[test]
    fn a_key_goes_only_where_it_was_entered_for() {
        let entered = provider(OpenAi, "hunter2");
        let moved = Provider { base_url: Some("https://other.test".into()), ..entered.clone() };
        let switched = Provider { kind: Compatible, ..entered.clone() };
        let respelt =
            Provider { base_url: Some("https://MODELS.test/v1/".into()), ..entered.clone() };
        for elsewhere in [moved, switched] {
            assert_eq!(Endpoint::new(&elsewhere).err().map(|error| error.code), Some(Code::BadKey));
        }
        assert!(Endpoint::new(&respelt).is_ok());
        assert!(!format!("{entered:?}").contains("hunter2"));
    }

    #[test]
    fn a_workspace_is_named_to_anthropic_alone_and_cannot_break_a_header() {
        let header = |kind, id: &str| -> Result<_> {
            let provider = Provider { workspace: Some(id.to_owned()), ..provider(kind, "hunter2") };
            let mut headers = Endpoint::new(&provider)?.models().headers.into_iter();
            Ok(headers.find(|(name, _)| *name == "anthropic-workspace-id").map(|(_, id)| id))
        };
        assert_eq!(header(Anthropic, " wrkspc_1 "), Ok(Some("wrkspc_1".to_owned())));
        assert_eq!(header(Anthropic, " "), Ok(None));
        assert_eq!(header(OpenAi, "wrkspc_1"), Ok(None));
        assert!(header(Anthropic, "a\r\nx: y").is_err());
    }

    #[test]
    fn a_pasted_key_is_trimmed_but_cannot_break_a_header() {
        let request = Endpoint::new(&provider(OpenAi, " hunter2\n")).unwrap().models();
        assert_eq!(request.headers, [("authorization", "Bearer hunter2".to_owned())]);
        for secret in ["hunter2\r\nx: y", "hunter2…", ""] {
            assert!(Endpoint::new(&provider(OpenAi, secret)).is_err());
        }
    }
}
