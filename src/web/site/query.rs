//! All that the query builds export.

use js_sys::{Array, Promise, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Code, Error, Result};
use crate::engine::reply::{Reply, SiteEvent};
use crate::engine::site::{self, SiteHost, SiteQuestion};
use crate::web::{from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "
export interface PageHost {
  files(names: string[]): Promise<Uint8Array[]>;
  picture(url: string): Promise<Uint8Array>;
  report(event: SiteEvent): void;
  /** Settles when the visitor stops the question. */
  readonly stopped: Promise<unknown>;
}";

#[wasm_bindgen]
extern "C" {
    /// The page that asks. Its promises reject with an `Error`.
    #[wasm_bindgen(typescript_type = "PageHost")]
    pub type PageHost;

    #[wasm_bindgen(method, catch, js_name = files)]
    async fn fetch_files(this: &PageHost, names: Vec<String>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = picture)]
    async fn fetch_picture(this: &PageHost, url: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = report)]
    fn show(this: &PageHost, event: Ts<SiteEvent>);

    #[wasm_bindgen(method, getter)]
    fn stopped(this: &PageHost) -> Promise;
}

impl SiteHost for PageHost {
    async fn files(&self, names: &[String]) -> Result<Vec<Vec<u8>>> {
        let files = self.fetch_files(names.to_vec()).await.map_err(not_fetched)?;
        Ok(files.unchecked_into::<Array>().iter().map(bytes).collect())
    }

    async fn picture(&self, url: &str) -> Result<Vec<u8>> {
        self.fetch_picture(url).await.map(bytes).map_err(not_fetched)
    }

    fn report(&self, event: SiteEvent) {
        to_js(&event).into_iter().for_each(|event| self.show(event));
    }
}

fn bytes(array: JsValue) -> Vec<u8> {
    array.unchecked_into::<Uint8Array>().to_vec()
}

fn not_fetched(thrown: JsValue) -> Error {
    Error::new(Code::Io, thrown.unchecked_into::<js_sys::Error>().message())
}

/// Answers with the site's passages.
#[wasm_bindgen]
pub async fn quote(
    manifest: Vec<u8>,
    question: Ts<SiteQuestion>,
    host: PageHost,
) -> Result<Ts<Reply>> {
    to_js(&site::quote(&manifest, &from_js(&question)?, &host).await?)
}

/// Has a model write the answer.
#[cfg(feature = "models")]
#[wasm_bindgen]
pub async fn ask(
    manifest: Vec<u8>,
    question: Ts<SiteQuestion>,
    provider: Ts<crate::answer::provider::Provider>,
    host: PageHost,
) -> Result<Ts<Reply>> {
    let (question, provider) = (from_js(&question)?, from_js(&provider)?);
    let http = crate::web::provider::WebHttp;
    let asking = site::ask(&manifest, &question, &provider, &host, &http);
    to_js(&crate::web::unless_stopped(asking, host.stopped()).await?)
}
