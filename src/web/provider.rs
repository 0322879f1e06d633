//! Model providers from the browser: `fetch` for the engine, and the calls of the settings form.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use gloo::net::http::{Method, RequestBuilder};
use js_sys::{Reflect, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReferrerPolicy, RequestCredentials, RequestMode,
    RequestRedirect,
};

use super::{from_js, to_js};
#[cfg(feature = "full")]
use crate::answer::provider::sign_in::SignIn;
use crate::answer::provider::{HttpRequest, Model, Provider, ProviderInfo, ProviderKind};
use crate::diagnostic::{Code, Error, Result};
use crate::engine::ask::{Client, Http, Response};

/// The browser's `fetch` and timers.
pub struct WebHttp;

/// Aborts its request when it is dropped.
struct Abort(AbortController);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Abort {
    /// A request that tells the server nothing of the page or the user.
    fn request(url: &str) -> Result<(Self, RequestBuilder), String> {
        let controller = AbortController::new().map_err(describe)?;
        let request = RequestBuilder::new(url)
            .abort_signal(Some(&controller.signal()))
            .credentials(RequestCredentials::Omit)
            .referrer_policy(ReferrerPolicy::NoReferrer);
        Ok((Self(controller), request))
    }
}

impl Http for WebHttp {
    async fn send(&self, request: &HttpRequest) -> Result<Response, String> {
        let (abort, start) = Abort::request(&request.url)?;
        let start = start.redirect(RequestRedirect::Manual);
        let head =
            request.headers.iter().fold(start, |head, (name, value)| head.header(name, value));
        let built = match &request.body {
            Some(body) => head.method(Method::POST).body(body),
            None => head.build(),
        };
        let response = async { built?.send().await }.await.map_err(|error| error.to_string())?;
        let reader = response.body().map(|body| body.get_reader().unchecked_into());
        let body = stream::try_unfold((reader, abort), async |(reader, abort)| {
            let Some(open) = &reader else { return Ok(None) };
            Ok(read(open).await.map_err(describe)?.map(|bytes| (bytes, (reader, abort))))
        });
        let retry_after = response.headers().get("retry-after");
        Ok(Response { status: response.status(), retry_after, body: body.boxed_local() })
    }

    async fn is_there(&self, url: &str) -> bool {
        let Ok((_abort, request)) = Abort::request(url) else { return false };
        request.mode(RequestMode::NoCors).send().await.is_ok()
    }

    async fn sleep(&self, duration: Duration) {
        // A longer delay would overflow, and the timer would fire at once.
        gloo::timers::future::sleep(duration.min(Duration::from_millis(i32::MAX as u64))).await;
    }
}

async fn read(reader: &ReadableStreamDefaultReader) -> Result<Option<Vec<u8>>, JsValue> {
    let result = JsFuture::from(reader.read()).await?;
    let value = Reflect::get(&result, &"value".into())?;
    Ok(value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec))
}

fn describe(error: JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map(|error| error.message().into()).unwrap_or_default()
}

/// The kinds of provider, in the order in which to offer them.
#[wasm_bindgen]
pub fn provider_kinds() -> Result<Vec<Ts<ProviderInfo>>> {
    ProviderKind::ALL.iter().map(|kind| to_js(&kind.info())).collect()
}

/// Who is sent a question and its evidence.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn provider_recipient(provider: Ts<Provider>) -> Result<String> {
    from_js(&provider).and_then(|provider| provider.recipient())
}

/// The models that a provider offers.
#[wasm_bindgen]
pub async fn list_models(provider: Ts<Provider>) -> Result<Vec<Ts<Model>>> {
    Client::new(&WebHttp, &from_js(&provider)?)?.models().await?.iter().map(to_js).collect()
}

/// Has the provider's model write one word, and gives what is known of that model.
#[wasm_bindgen]
pub async fn test_provider(provider: Ts<Provider>) -> Result<Ts<Model>> {
    let provider = from_js(&provider)?;
    to_js(&Client::new(&WebHttp, &provider)?.test(&provider).await?)
}

/// Begins OpenRouter's sign-in.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn begin_sign_in(base_url: Option<String>, callback_url: &str) -> Result<Ts<SignIn>> {
    let mut entropy = [0; 32];
    getrandom::fill(&mut entropy).map_err(|error| Error::new(Code::Io, error.to_string()))?;
    to_js(&SignIn::begin(base_url, callback_url, entropy)?)
}

/// Trades the code that the user came back with for a key.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub async fn finish_sign_in(sign_in: Ts<SignIn>, code: String) -> Result<String> {
    let sign_in = from_js(&sign_in)?;
    Client::finish_sign_in(&WebHttp, &sign_in, &code).await
}
