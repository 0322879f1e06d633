//! What a question needs from the page.

use js_sys::{Int8Array, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::answer::Picture;
use crate::compute::{Backend, Pair, Reading, Skill, Vectors};
use crate::diagnostic::{Code, Error, Result};
use crate::document::Rect;
use crate::engine::ask::{Event, Host};
use crate::index::{Embeddings, EncoderTag};
use crate::web::{thrown, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Encoded {
    encoder: string;
    english_only: boolean;
    dimensions: number;
    values: Int8Array;
}

export interface Asker {
    encode(texts: string[]): Promise<Encoded>;
    read(skill: Skill, pairs: Pair[]): Promise<Reading[] | undefined>;
    picture(document: string, page: number, region: Rect | undefined): Promise<Uint8Array>;
    report(event: Event): void;
}
";

#[wasm_bindgen]
extern "C" {
    /// Vectors from the encoder's workers.
    #[wasm_bindgen(typescript_type = "Encoded")]
    pub type Encoded;
    #[wasm_bindgen(method, getter)]
    fn encoder(this: &Encoded) -> String;
    #[wasm_bindgen(method, getter)]
    fn english_only(this: &Encoded) -> bool;
    #[wasm_bindgen(method, getter)]
    fn dimensions(this: &Encoded) -> usize;
    #[wasm_bindgen(method, getter)]
    fn values(this: &Encoded) -> Int8Array;

    /// The script that asked a question.
    #[wasm_bindgen(typescript_type = "Asker")]
    pub type Asker;
    #[wasm_bindgen(method, catch)]
    async fn encode(this: &Asker, texts: Vec<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn read(this: &Asker, skill: Ts<Skill>, pairs: Vec<Ts<Pair>>)
    -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn picture(
        this: &Asker,
        document: &str,
        page: u32,
        region: Option<Ts<Rect>>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn report(this: &Asker, event: Ts<Event>);
}

impl Encoded {
    /// The vectors, if they are those of so many texts.
    pub(super) fn vectors(&self, count: usize) -> Result<Vectors> {
        Vectors::from_values(self.dimensions(), self.values().to_vec())
            .filter(|vectors| vectors.len() == count)
            .ok_or_else(|| Error::new(Code::Encoder, "The encoder's vectors do not fit the text."))
    }
}

pub(super) struct WebHost<'a> {
    pub asker: &'a Asker,
    pub backend: Backend,
}

impl Host for WebHost<'_> {
    fn backend(&self) -> &Backend {
        &self.backend
    }

    async fn encode(&self, texts: &[String]) -> Option<Embeddings> {
        let encoded: Encoded = self.asker.encode(texts.to_vec()).await.ok()?.unchecked_into();
        let tag = EncoderTag { id: encoded.encoder(), english_only: encoded.english_only() };
        let mut embeddings = Embeddings::new(tag);
        embeddings.add(texts, &encoded.vectors(texts.len()).ok()?);
        Some(embeddings)
    }

    async fn read(&self, skill: Skill, pairs: &[Pair]) -> Option<Vec<Reading>> {
        let sent = pairs.iter().map(to_js).collect::<Result<_>>().ok()?;
        let readings = self.asker.read(to_js(&skill).ok()?, sent).await.ok()?;
        let readings: Vec<_> = serde_wasm_bindgen::from_value(readings).ok()?;
        (readings.len() == pairs.len()).then_some(readings)
    }

    async fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        let region = picture.region.as_ref().map(to_js).transpose()?;
        let jpeg = self.asker.picture(&picture.document.0, picture.page, region).await;
        Ok(jpeg.map_err(thrown)?.unchecked_into::<Uint8Array>().to_vec())
    }

    fn report(&self, event: Event) {
        match to_js(&event) {
            Ok(event) => self.asker.report(event),
            Err(error) => gloo::console::error!(error.message),
        }
    }
}
