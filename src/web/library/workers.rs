//! What ingestion needs from the script that runs it.

use std::cell::RefCell;

use futures_util::stream::{self, LocalBoxStream, StreamExt};
use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::host::Encoded;
use crate::compute::{Backend, Vectors};
use crate::diagnostic::Result;
use crate::engine::Indexed;
use crate::engine::ingest::{self, Kept, Stage};
use crate::index::{EncoderTag, Family};
use crate::ocr::Scan;
use crate::web::{thrown, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Workers {
    read(job: Uint8Array): void;
    /** The next report of that job. */
    report(): Promise<Uint8Array>;
    recognise(page: number, scripts: string[]): Promise<Uint8Array>;
    encoder(family: Family): Promise<{ id: string; english_only: boolean } | undefined>;
    encode(family: Family, texts: string[]): Promise<Encoded>;
    recall(name: string): Promise<Uint8Array | undefined>;
    keep(name: string, bytes: Uint8Array): Promise<void>;
    progress(stage: Stage, done: number, total: number): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Workers")]
    pub type Workers;
    #[wasm_bindgen(method)]
    fn read(this: &Workers, job: Vec<u8>);
    #[wasm_bindgen(method, catch)]
    async fn report(this: &Workers) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn recognise(this: &Workers, page: u32, scripts: Vec<String>)
    -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn encoder(this: &Workers, family: Ts<Family>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn encode(
        this: &Workers,
        family: Ts<Family>,
        texts: Vec<String>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn recall(this: &Workers, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn keep(this: &Workers, name: &str, bytes: Vec<u8>) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn progress(this: &Workers, stage: Ts<Stage>, done: usize, total: usize);
}

pub struct WebWorkers<'a> {
    pub script: &'a Workers,
    pub backend: &'a RefCell<Backend>,
    pub publish: &'a dyn Fn(&Indexed),
    pub needed_pages: &'a dyn Fn() -> Vec<u32>,
}

/// The end of a result's key in the browser's storage.
fn key(name: Kept) -> String {
    match name {
        Kept::Index => "index".to_owned(),
        Kept::Vectors(Family::English) => "vectors".to_owned(),
        Kept::Vectors(Family::Multilingual) => "multilingual-vectors".to_owned(),
        Kept::Ocr(page) => format!("ocr/{page}"),
    }
}

impl ingest::Workers for WebWorkers<'_> {
    fn read(&self, job: Vec<u8>) -> LocalBoxStream<'_, Result<Vec<u8>>> {
        self.script.read(job);
        let report = async |()| {
            Ok(self.script.report().await.map_err(thrown)?.unchecked_into::<Uint8Array>().to_vec())
        };
        stream::repeat(()).then(report).boxed_local()
    }

    async fn recognise(&self, page: u32, scripts: &[String]) -> Result<Scan> {
        let scan = self.script.recognise(page, scripts.to_vec()).await.map_err(thrown)?;
        ingest::decode(&scan.unchecked_into::<Uint8Array>().to_vec())
    }

    fn needed_pages(&self) -> Vec<u32> {
        (self.needed_pages)()
    }

    async fn encoder(&self, family: Family) -> Result<Option<EncoderTag>> {
        let tag = self.script.encoder(to_js(&family)?).await.map_err(thrown)?;
        Ok(serde_wasm_bindgen::from_value(tag).ok())
    }

    async fn encode(&self, family: Family, texts: &[String]) -> Result<Vectors> {
        let encoded = self.script.encode(to_js(&family)?, texts.to_vec()).await.map_err(thrown)?;
        encoded.unchecked_into::<Encoded>().vectors(texts.len())
    }

    fn backend(&self) -> Backend {
        self.backend.borrow().clone()
    }

    async fn recall(&self, name: Kept) -> Option<Vec<u8>> {
        self.script.recall(&key(name)).await.ok()?.dyn_ref().map(Uint8Array::to_vec)
    }

    async fn keep(&self, name: Kept, bytes: Vec<u8>) {
        // Storage tells the user of its own faults.
        _ = self.script.keep(&key(name), bytes).await;
    }

    fn publish(&self, indexed: &Indexed) {
        (self.publish)(indexed);
    }

    fn progress(&self, stage: Stage, done: usize, total: usize) {
        to_js(&stage).into_iter().for_each(|stage| self.script.progress(stage, done, total));
    }
}
