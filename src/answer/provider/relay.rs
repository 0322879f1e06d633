//! Where a request ends up. An Ollama on this machine passes some models' requests on to its
//! cloud, and we let it do so only for a model whose name says as much.

use super::{Endpoint, Model, Provider, ProviderKind};
use crate::diagnostic::{Code, Error, Result, Warning};

const OLLAMA_CLOUD: &str = "ollama.com";

impl Provider {
    /// Who is sent the question and its evidence, in words that follow "are sent to".
    pub fn recipient(&self) -> Result<String> {
        let endpoint = Endpoint::without_key(self.kind, self.base_url.as_deref())?;
        let origin = endpoint.origin();
        if let Some(cloud) = endpoint.cloud_named_in(&self.model) {
            return Ok(format!("{origin} and on to {cloud}, where this model runs"));
        }
        Ok(match self.kind {
            ProviderKind::Ollama => format!("Ollama at {origin}"),
            ProviderKind::Compatible => format!("{origin}, and wherever it passes them on"),
            kind if self.base_url.is_none() => kind.info().name.to_owned(),
            _ => origin.to_owned(),
        })
    }
}

impl Endpoint {
    /// Ollama's own rule: a tag that is `cloud`, or ends in `-cloud`.
    fn cloud_named_in(&self, id: &str) -> Option<&'static str> {
        let tag = id.rsplit_once(':')?.1.trim().to_ascii_lowercase();
        let is_cloud = tag == "cloud" || (tag.ends_with("-cloud") && !tag.contains('/'));
        (is_cloud && self.kind.may_be_ollama()).then_some(OLLAMA_CLOUD)
    }

    /// The model, marked as remote if the server or its name says so.
    pub(super) fn located(&self, model: Model) -> Model {
        let by_name = || self.cloud_named_in(&model.id).map(str::to_owned);
        let remote_host = model.remote_host.or_else(by_name);
        let name = remote_host.as_ref().map(|host| format!("{} (runs at {host})", model.id));
        Model { name: name.unwrap_or(model.name), remote_host, ..model }
    }

    /// The model, unless it runs elsewhere under a name that hides it.
    pub fn admit(&self, model: Model) -> Result<Model> {
        let model = self.located(model);
        match (&model.remote_host, self.cloud_named_in(&model.id)) {
            (Some(host), None) => {
                let id = model.id.escape_debug();
                let message = format!(
                    "Ollama would pass requests for {id} on to {host}, so it was sent none."
                );
                let hint =
                    "Choose a local model or, to use the cloud, one whose tag ends in “cloud”.";
                Err(Error::new(Code::BadInput, message).with_hint(hint))
            }
            _ => Ok(model),
        }
    }
}

impl Model {
    /// What the user must know of a model that does not run on the server that they named.
    pub fn remote_warning(&self) -> Option<Warning> {
        let host = self.remote_host.as_ref()?;
        let message = format!(
            "This model runs in the cloud: the question and its passages leave this device for {host}."
        );
        Some(Warning::new(Code::Provider, message))
    }
}

#[cfg(test)]
mod tests {
    use super::super::endpoint::tests::provider;
    use super::ProviderKind::*;
    use super::*;

    fn recipient(kind: ProviderKind, model: &str) -> String {
        Provider { model: model.to_owned(), ..provider(kind, "") }.recipient().unwrap()
    }

    #[test]
    fn a_cloud_model_is_known_by_its_tag_through_either_of_ollamas_apis() {
        for kind in [Ollama, Compatible] {
            for cloud in ["big:cloud", "big:120b-cloud", " big:120b:Cloud "] {
                assert!(recipient(kind, cloud).contains(OLLAMA_CLOUD), "{cloud}");
            }
            for local in ["", "cloud", "word-cloud", "word-cloud:7b", "host:81/word-cloud"] {
                assert!(!recipient(kind, local).contains(OLLAMA_CLOUD), "{local}");
            }
        }
        assert_eq!(recipient(OpenRouter, "big:cloud"), "https://models.test");
    }

    #[test]
    fn a_remote_model_is_used_only_under_a_name_that_says_so() {
        let endpoint = Endpoint::new(&provider(Ollama, "")).unwrap();
        let warning = |model| endpoint.admit(model).map(|model| model.remote_warning());
        assert_eq!(warning(Model::named("small")), Ok(None));
        assert!(
            warning(Model::named("big:cloud")).unwrap().unwrap().message.contains(OLLAMA_CLOUD)
        );
        let alias = Model { remote_host: Some("far.test".to_owned()), ..Model::named("mine") };
        assert!(warning(alias).unwrap_err().message.contains("far.test"));
    }
}
