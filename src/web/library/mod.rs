//! The documents that can be asked, in the worker that lives as long as the page.

mod host;
pub(super) mod stored;
mod views;

use std::cell::RefCell;
use std::pin::pin;

use futures_util::future::{Either, select};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use self::host::WebHost;
pub use self::host::{Asker, Encoded};
pub use self::views::{Contents, IndexSummary, PageSize};
use super::provider::WebHttp;
use super::{from_js, to_js};
use crate::compute::{Backend, Preference};
use crate::diagnostic::{Code, Diagnostic, Error, Result};
use crate::document::Page;
use crate::engine::ask::{self, Answer, Config, Question};
use crate::engine::{self, Found, Indexed, Library};
use crate::index::{DocumentId, Embeddings, EncoderTag};

/// A library. Calls may overlap, so each that awaits works on a snapshot.
#[wasm_bindgen]
#[derive(Default)]
pub struct Shelf {
    library: RefCell<Library>,
    backend: RefCell<Backend>,
}

#[wasm_bindgen]
impl Shelf {
    /// An empty library, on the CPU.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses where the arithmetic runs, and says so if that is not where it was wanted.
    pub async fn set_backend(&self, preference: Ts<Preference>) -> Result<Option<Ts<Diagnostic>>> {
        let backend = Backend::select(from_js(&preference)?).await;
        let warning = backend.warning();
        self.backend.replace(backend);
        warning.as_ref().map(to_js).transpose()
    }

    /// Adds or replaces a document from its stored index.
    pub fn load(&self, id: String, name: String, index: &[u8]) -> Result<Ts<IndexSummary>> {
        let indexed = stored::read(index)?;
        let summary = to_js(&IndexSummary::of(&indexed));
        self.library.borrow_mut().insert(DocumentId(id), name, indexed);
        summary
    }

    /// Forgets a document.
    pub fn remove(&self, id: String) {
        self.library.borrow_mut().remove(&DocumentId(id));
    }

    /// Changes the name under which a document is cited.
    pub fn rename(&self, id: String, name: String) {
        self.library.borrow_mut().rename(&DocumentId(id), name);
    }

    /// A document's page sizes and outline.
    pub fn contents(&self, id: String) -> Result<Ts<Contents>> {
        to_js(&Contents::of(self.get(id)?.document()))
    }

    /// A page's blocks and links.
    pub fn page(&self, id: String, number: u32) -> Result<Ts<Page>> {
        let missing = || Error::new(Code::BadInput, format!("There is no page {number}."));
        to_js(self.get(id)?.document().page(number).ok_or_else(missing)?)
    }

    /// Where a document has this text.
    pub fn find(&self, id: String, text: &str) -> Result<Vec<Ts<Found>>> {
        engine::find(self.get(id)?.document(), text).iter().map(to_js).collect()
    }

    /// Begins to give a document vectors, from those that an earlier [`Encoding::progress`] held.
    pub fn encoding(
        &self,
        id: String,
        encoder: String,
        english_only: bool,
        progress: Option<Vec<u8>>,
    ) -> Result<Encoding> {
        let tag = EncoderTag { id: encoder, english_only };
        let known = (progress.and_then(|bytes| Embeddings::from_bytes(&bytes).ok()))
            .filter(|known| *known.encoder() == tag)
            .unwrap_or_else(|| Embeddings::new(tag));
        Ok(Encoding { indexed: self.get(id)?, known, backend: self.backend.borrow().clone() })
    }

    /// Answers a question.
    pub async fn ask(
        &self,
        question: Ts<Question>,
        config: Ts<Config>,
        asker: Asker,
    ) -> Result<Ts<Answer>> {
        let (question, config) = (from_js(&question)?, from_js(&config)?);
        let library = self.library.borrow().clone();
        let host = WebHost { asker: &asker, backend: self.backend.borrow().clone() };
        let answer = pin!(ask::ask(&library, &question, &config, &host, &WebHttp));
        // Dropping the question's future aborts its requests.
        match select(answer, pin!(asker.stopped())).await {
            Either::Left((answer, _)) => to_js(&answer?),
            Either::Right(_) => Err(Error::new(Code::Cancelled, "The question was stopped.")),
        }
    }

    fn get(&self, id: String) -> Result<Indexed> {
        let indexed = self.library.borrow().get(&DocumentId(id)).cloned();
        indexed.ok_or_else(|| Error::new(Code::BadInput, "The document is not open."))
    }
}

/// A document on its way to having vectors.
#[wasm_bindgen]
pub struct Encoding {
    indexed: Indexed,
    known: Embeddings,
    backend: Backend,
}

#[wasm_bindgen]
impl Encoding {
    /// The passages that still need a vector.
    pub fn texts(&self) -> Vec<String> {
        self.indexed.texts_to_encode(&self.known)
    }

    /// Records the vectors of some of them.
    pub fn add(&mut self, texts: Vec<String>, encoded: &Encoded) -> Result<()> {
        encoded.add_to(&mut self.known, &texts)
    }

    /// The vectors so far, as they are stored.
    pub fn progress(&self) -> Vec<u8> {
        self.known.to_bytes()
    }

    /// The index with its vectors, as it is stored.
    pub async fn finish(&self) -> Result<Vec<u8>> {
        Ok(stored::write(&self.indexed.with_vectors(&self.known, &self.backend).await?))
    }
}
