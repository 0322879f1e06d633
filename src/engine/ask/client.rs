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
        let named = match id {
            "" => self.only_model().await?,
            id => {
                Model { id: id.to_owned(), name: id.to_owned(), context_tokens: None, images: None }
            }
        };
        let model = Model {
            context_tokens: provider.context_tokens.or(named.context_tokens),
            images: provider.images.or(named.images),
            ..named
        };
        let Some(request) = self.endpoint.details(&model) else { return Ok(model) };
        // Whatever is wrong, the call that follows will name it.
        Ok(self.endpoint.read_details(model, &self.json(&request).await.unwrap_or_default()))
    }

    /// Has the model write one word, which shows that the key, credit and model all work.
    pub async fn test(&self, provider: &Provider) -> Result<Model> {
        let model = self.model(provider).await?;
        let content = vec![Content::Text("Reply with the word OK.".to_owned())];
        let prompt = Prompt { system: "This is a test of the connection.".to_owned(), content };
        self.complete(&model, &prompt, &mut |_| {}).await.map_err(|failure| failure.error)?;
        Ok(model)
    }

    /// One attempt at a streamed reply. `on_text` is given the whole text each time that it grows.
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
        self.endpoint.silent_cut(prompt, &reply).map_or(Ok(reply), Err)
    }

    async fn decode(
        &self,
        mut response: Response,
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Completion, Failure> {
        let mut decoder = Decoder::new(&self.endpoint);
        while !decoder.is_closed() {
            let written = decoder.text().len();
            let patience = match decoder.is_finished() {
                true => LAST_WORD,
                false => self.timeout.unwrap_or(if written == 0 { FIRST_WORD } else { NEXT_WORD }),
            };
            match self.within(patience, response.body.next()).await {
                Ok(Some(Ok(bytes))) => decoder.push(&bytes)?,
                Err(stalled) if !decoder.is_finished() => return Err(stalled.into()),
                // The decoder knows whether the reply was whole by then.
                _ => break,
            }
            if decoder.text().len() > written {
                on_text(decoder.text());
            }
        }
        decoder.finish()
    }

    async fn only_model(&self) -> Result<Model> {
        self.models().await?.into_iter().exactly_one().map_err(|others| {
            let ids = others.take(8).map(|model| model.id.escape_debug().to_string()).join(", ");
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
