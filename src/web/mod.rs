//! The browser adapter: what the workers in `www/` call. Every export throws a `Diagnostic`.

#[cfg(feature = "full")]
pub mod models;
// The build with relaxed SIMD exports the models alone, so that it is small.
#[cfg(all(feature = "full", not(feature = "relaxed-simd")))]
pub mod library;
#[cfg(all(feature = "full", not(feature = "relaxed-simd")))]
pub mod pdf;
#[cfg(all(any(feature = "full", feature = "models"), not(feature = "relaxed-simd")))]
pub mod provider;
#[cfg(not(feature = "relaxed-simd"))]
pub mod site;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Code, Error, Result};

/// Sends a panic's message to the console. The page sees only that the worker crashed.
#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        serde_wasm_bindgen::to_value(&error).unwrap_or_else(Self::from)
    }
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    Ts::from_rust(value).map_err(|error| Error::new(Code::BadInput, error.to_string()))
}

/// A value from TypeScript. The error leaves the value out, since it may hold a key.
pub fn from_js<T>(value: &Ts<T>) -> Result<T>
where
    T: Tsify<JsType: Clone> + DeserializeOwned,
{
    value.to_rust().map_err(|_| {
        let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        Error::new(Code::BadInput, format!("A value of the type {name} is malformed."))
    })
}

/// What a script's promise was rejected with: an `Error`, which may hold a `diagnostic`.
fn thrown(error: JsValue) -> Error {
    let diagnostic = js_sys::Reflect::get(&error, &"diagnostic".into()).unwrap_or_default();
    serde_wasm_bindgen::from_value(diagnostic)
        .unwrap_or_else(|_| Error::new(Code::Io, error.unchecked_into::<js_sys::Error>().message()))
}

/// Drops the work, which aborts its requests, if a promise settles first.
async fn unless_stopped<T>(
    work: impl Future<Output = Result<T>>,
    stopped: js_sys::Promise,
) -> Result<T> {
    use futures_util::future::{Either, select};
    match select(wasm_bindgen_futures::JsFuture::from(stopped), std::pin::pin!(work)).await {
        Either::Left(_) => Err(Error::new(Code::Cancelled, "It was stopped.")),
        Either::Right((result, _)) => result,
    }
}
