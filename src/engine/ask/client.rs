//! Requests to a model server, with time-outs and a named cause for every failure.

use std::pin::pin;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::{Either, select};
use itertools::Itertools;
use serde_json::Value;

use super::{Http, Response};
use crate::answer::provider::sign_in::SignIn;
use crate::answer::provider::{
    Completion, Content, Decoder, Endpoint, Failure, HttpRequest, Model, Prompt, Provider,
};
use crate::diagnostic::{Code, Error, Result};

/// The most retries of one call, whatever their causes.
pub(super) const MAX_RETRIES: u32 = 4;
/// How long a model may read and think before it writes.
const FIRST_WORD: Duration = Duration::from_secs(120);
/// How long it may pause once it has begun.
const NEXT_WORD: Duration = Duration::from_secs(45);
/// How long to wait, after the last word, for the count of tokens.
const LAST_WORD: Duration = Duration::from_secs(2);
/// How many times its time-out a whole reply may take. A server can keep a dead stream alive.
const WHOLE_REPLY: u32 = 10;
/// The most that is read of a body that is not a stream. OpenRouter's list of models has 1 MB.
const MAX_BODY_BYTES: usize = 16_000_000;

/// A connection to one provider.
pub struct Client<'a, H> {
    pub(super) http: &'a H,
    pub(super) endpoint: Endpoint,
    timeout: Option<Duration>,
}

impl<'a, H: Http> Client<'a, H> {
    /// Checks the settings. Nothing is sent yet.
    pub fn new(http: &'a H, provider: &Provider) -> Result<Self> {
        let timeout = provider.timeout_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(Self { http, endpoint: Endpoint::new(provider)?, timeout })
    }

    /// Trades the code of a sign-in for a key.
    #[allow(dead_code, reason = "only the browser calls it")]
    pub async fn finish_sign_in(http: &'a H, sign_in: &SignIn, code: &str) -> Result<String> {
        let (endpoint, request) = sign_in.exchange(code)?;
        let body = Self { http, endpoint, timeout: None }.json(&request).await;
        let refused = || {
            Error::new(Code::BadKey, "OpenRouter did not accept the sign-in.")
                .with_hint("Sign in again.")
        };
        match body {
            Err(error) if matches!(error.code, Code::BadKey | Code::Provider) => Err(refused()),
            body => body?["key"].as_str().map(str::to_owned).ok_or_else(refused),
        }
    }

    /// The models on offer. This fails if the key is bad.
    pub async fn models(&self) -> Result<Vec<Model>> {
        if let Some(check) = self.endpoint.key_check() {
            self.json(&check).await?;
        }
        Ok(self.endpoint.read_models(&self.json(&self.endpoint.models()).await?))
    }

    /// The model that the settings name or, if they name none, the only one on offer.
    pub async fn model(&self, provider: &Provider) -> Result<Model> {
        let id = provider.model.trim();
        let listed = match id {
            "" => Some(self.only_model().await?),
            // A name can be given to another model at any time, so an earlier list proves nothing.
            id if self.endpoint.relays() => {
                self.endpoint.find_model(id, self.models().await.unwrap_or_default())
            }
            id => provider.listed.clone().filter(|listed| listed.id == id),
        };
        let is_located = listed.is_some() || !self.endpoint.relays();
        let mut model = listed.unwrap_or_else(|| Model::named(id));
        model.context_tokens = provider.context_tokens.or(model.context_tokens);
        model.images = provider.images.or(model.images);

        let details = match self.endpoint.details(&model) {
            Some(request) => self.json(&request).await,
            None => Ok(Value::Null),
        };
        let details = match details {
            // Nothing is sent to a model that may run anywhere.
            Err(error) if !is_located && error.code != Code::UnknownModel => return Err(error),
            // Whatever else is wrong, the call that follows will name it.
            details => details.unwrap_or_default(),
        };
        self.endpoint.admit(self.endpoint.read_details(model, &details))
    }

    /// Has the model write one word, which shows that the key, credit and model all work.
    #[allow(dead_code, reason = "only the browser calls it")]
    pub async fn test(&self, provider: &Provider) -> Result<Model> {
        let mut model = self.model(provider).await?;
        let content = vec![Content::Text("Reply with the word OK.".to_owned())];
        let prompt = Prompt { system: "This is a test of the connection.".to_owned(), content };
        let mut retries = 0..MAX_RETRIES;
        loop {
            let tried = model.clone();
            let Err(failure) = self.complete(&tried, &prompt, &mut |_| {}).await else {
                return Ok(model);
            };
            let has_learnt = failure.limit.is_some_and(|limit| model.learn(limit, &tried, &prompt));
            if !has_learnt || retries.next().is_none() {
                return Err(failure.error);
            }
        }
    }

    /// One attempt at a streamed reply.
    /// `on_text` is given the whole text each time that it grows, and none when it is taken back.
    pub(super) async fn complete(
        &self,
        model: &Model,
        prompt: &Prompt,
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Completion, Failure> {
        let limit = self.timeout.unwrap_or(FIRST_WORD) * WHOLE_REPLY;
        let reply = async {
            let response = self.open(&self.endpoint.chat(model, prompt)).await?;
            self.decode(response, on_text).await
        };
        let reply = self.within(limit, reply).await??;
        self.endpoint.silent_cut(model, prompt, &reply).map_or(Ok(reply), Err)
    }

    async fn decode(
        &self,
        mut response: Response,
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Completion, Failure> {
        let mut decoder = Decoder::default();
        while !decoder.is_closed() {
            let (mut written, had_reasoned) = (decoder.text().len(), decoder.has_reasoned());
            let patience = match decoder.is_finished() {
                true => LAST_WORD,
                false => self.timeout.unwrap_or(if written == 0 { FIRST_WORD } else { NEXT_WORD }),
            };
            match self.within(patience, response.body.next()).await {
                Ok(Some(Ok(bytes))) => decoder.push(&self.endpoint, &bytes)?,
                Err(stalled) if !decoder.is_finished() => return Err(stalled.into()),
                // The decoder knows whether the reply was whole by then.
                _ => break,
            }
            if decoder.has_reasoned() != had_reasoned {
                on_text("");
                written = 0;
            }
            if decoder.text().len() > written {
                on_text(decoder.text());
            }
        }
        decoder.finish(&self.endpoint)
    }

    /// A model that runs in a cloud behind its server is used only if the user names it.
    async fn only_model(&self) -> Result<Model> {
        let models = self.models().await?;
        let own = models.iter().filter(|model| model.remote_host.is_none());
        own.exactly_one().cloned().map_err(|_| {
            let mut ids = models.iter().take(8).map(|model| {
                let host = model.remote_host.as_ref().map(|host| format!(" (runs at {host})"));
                format!("{}{}", model.id.escape_debug(), host.unwrap_or_default())
            });
            let ids = ids.join(", ");
            let hint = match ids.is_empty() {
                true => "The server lists none: load one, or give its name.".to_owned(),
                false => format!("Choose one, such as: {ids}."),
            };
            Error::new(Code::UnknownModel, "No model is chosen.").with_hint(hint)
        })
    }

    async fn json(&self, request: &HttpRequest) -> Result<Value> {
        let response = self.open(request).await.map_err(|failure| failure.error)?;
        let body = self.whole(response).await;
        serde_json::from_slice(&body).map_err(|_| self.endpoint.broken("was not JSON"))
    }

    /// A successful response.
    async fn open(&self, request: &HttpRequest) -> Result<Response, Failure> {
        match self.within(self.timeout.unwrap_or(FIRST_WORD), self.http.send(request)).await? {
            Ok(response) if (200..300).contains(&response.status) => Ok(response),
            Ok(response) => Err(self.failure(response).await),
            Err(cause) => Err(self.within(NEXT_WORD, self.diagnose(&cause)).await?.into()),
        }
    }

    /// A browser reports a dead server, a forbidden origin and an error without CORS headers (as
    /// OpenAI's for a bad key) all alike. The list of models tells them apart.
    async fn diagnose(&self, cause: &str) -> Error {
        let list = self.endpoint.models();
        if !self.http.is_there(&list.url).await {
            return self.endpoint.unreachable(cause);
        }
        match self.http.send(&list).await {
            Ok(response) if response.status >= 400 => match self.failure(response).await.error {
                error if error.code == Code::UnknownModel => self.endpoint.unreachable(cause),
                error => error,
            },
            Ok(_) => self.endpoint.hidden_failure(),
            Err(_) => self.endpoint.blocked(),
        }
    }

    async fn failure(&self, mut response: Response) -> Failure {
        let (status, retry_after) = (response.status, response.retry_after.take());
        self.endpoint.failure(status, retry_after.as_deref(), &self.whole(response).await)
    }

    /// As much of a body as arrives in time and within the limit.
    async fn whole(&self, mut response: Response) -> Vec<u8> {
        let mut body = Vec::new();
        let read = async {
            while let (Some(Ok(bytes)), ..MAX_BODY_BYTES) = (response.body.next().await, body.len())
            {
                body.extend(bytes);
            }
        };
        _ = self.within(self.timeout.unwrap_or(NEXT_WORD), read).await;
        body
    }

    async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Result<T> {
        match select(pin!(work), pin!(self.http.sleep(limit))).await {
            Either::Left((result, _)) => Ok(result),
            Either::Right(_) => Err(self.endpoint.stalled(limit)),
        }
    }
}
