//! The documents that can be asked, in the worker that lives as long as the page.

mod host;
mod views;
pub(super) mod workers;

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::{Function, Promise};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub use self::host::Asker;
use self::host::WebHost;
pub use self::views::{Contents, Filled, Hits, IndexSummary, PageSize};
use self::workers::{WebWorkers, Workers};
use super::provider::WebHttp;
use super::{from_js, to_js, unless_stopped};
use crate::compute::{Backend, Preference};
use crate::diagnostic::{Code, Diagnostic, Error, Result};
use crate::document::{Page, Profile};
use crate::engine::ask::{self, Answer, Body, BodyBlock, Config, Needs, Provider, Question};
use crate::engine::grid::{self, Sheet};
use crate::engine::ingest::{self, Plan, Stored};
use crate::engine::reply::{self, Reply};
use crate::engine::viewing::{Caret, Finder, Hit, Stretch, TextLayer};
use crate::engine::{self, Indexed, Library};
use crate::index::DocumentId;
use crate::score::Mark;
use crate::select::Evidence;

/// A library. Calls may overlap, so each that awaits works on a snapshot.
#[wasm_bindgen]
#[derive(Default)]
pub struct Shelf {
    library: RefCell<Library>,
    backend: RefCell<Backend>,
    /// The latest question and its evidence, which say what OCR should read first.
    latest: RefCell<(Question, Vec<Evidence>)>,
    /// The documents that have been searched for words, as they were then.
    searched: RefCell<BTreeMap<String, (Indexed, Finder)>>,
    /// What the user says that documents are. It outlasts their indexes.
    corrected: RefCell<BTreeMap<String, Profile>>,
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
        let indexed = Stored::from_bytes(index)?.indexed;
        let summary = to_js(&IndexSummary::of(&indexed));
        self.insert(&id, name, indexed);
        summary
    }

    /// Forgets a document.
    pub fn remove(&self, id: String) {
        self.searched.borrow_mut().remove(&id);
        self.library.borrow_mut().remove(&DocumentId(id));
    }

    /// Changes the name under which a document is cited.
    pub fn rename(&self, id: String, name: String) {
        self.library.borrow_mut().rename(&DocumentId(id), name);
    }

    /// Says what a document is or, without a profile, leaves that to its pages again.
    pub fn correct(&self, id: String, profile: Option<Ts<Profile>>) -> Result<()> {
        let profile = profile.as_ref().map(from_js).transpose()?;
        let mut corrected = self.corrected.borrow_mut();
        corrected.remove(&id);
        corrected.extend(profile.clone().map(|profile| (id.clone(), profile)));
        let read = || Some(self.get(id.clone()).ok()?.document().profile());
        if let Some(profile) = profile.or_else(read) {
            self.library.borrow_mut().correct(&DocumentId(id), profile);
        }
        Ok(())
    }

    /// What a question cannot search of a document that has this name.
    pub fn omissions(&self, id: String, name: &str) -> Result<Vec<String>> {
        Ok(engine::omissions(name, self.get(id)?.document()).iter().map(Error::to_string).collect())
    }

    /// A document's page sizes and outline.
    pub fn contents(&self, id: String) -> Result<Ts<Contents>> {
        to_js(&Contents::of(self.get(id)?.document()))
    }

    /// A page's blocks and links.
    pub fn page(&self, id: String, number: u32) -> Result<Ts<Page>> {
        to_js(page_of(&self.get(id)?, number)?)
    }

    /// A page's words as they are printed, and its links.
    pub fn text_layer(&self, id: String, number: u32) -> Result<Ts<TextLayer>> {
        to_js(&TextLayer::of(page_of(&self.get(id)?, number)?))
    }

    /// Where a document has this text. There may be millions of places, so each is six numbers: the
    /// page, word and offset of its start, and of its end.
    pub fn find(&self, id: String, text: &str) -> Result<Vec<u32>> {
        let ends = self.matches(id, text)?.into_iter().flat_map(|Stretch { from, to }| [from, to]);
        Ok(ends.flat_map(|Caret { page, word, offset }| [page, word, offset]).collect())
    }

    /// How often a document has this text, with the `most` first places.
    pub fn hits(&self, id: String, text: &str, most: usize) -> Result<Ts<Hits>> {
        let (indexed, found) = (self.get(id.clone())?, self.matches(id, text)?);
        let first = found.iter().take(most).filter_map(|&it| Hit::of(it, indexed.document()));
        to_js(&Hits { count: found.len(), first: first.collect() })
    }

    /// The text under a mark.
    pub fn words_under(&self, id: String, mark: Ts<Mark>) -> Result<String> {
        let (indexed, Mark { page, lines, .. }) = (self.get(id)?, from_js(&mark)?);
        let stretch = Stretch::under(indexed.document(), page, &lines);
        Ok(stretch.map(|stretch| stretch.text(indexed.document())).unwrap_or_default())
    }

    /// The text of a stretch, as it is copied.
    pub fn copy(&self, id: String, stretch: Ts<Stretch>) -> Result<String> {
        Ok(from_js(&stretch)?.text(self.get(id)?.document()))
    }

    /// Where the words of a stretch are, page by page.
    pub fn marks(&self, id: String, stretch: Ts<Stretch>) -> Result<Vec<Ts<Mark>>> {
        from_js(&stretch)?.marks(self.get(id)?.document()).iter().map(to_js).collect()
    }

    /// Does whatever a file still needs, until `stopped` settles. Each new index takes the
    /// document's place here, under the name that `published` returns for its summary. Gives what
    /// went wrong with OCR or the encoder.
    pub async fn ingest(
        &self,
        id: String,
        plan: Ts<Plan>,
        script: Workers,
        #[wasm_bindgen(unchecked_param_type = "(summary: IndexSummary) => string | undefined")]
        published: Function,
        stopped: Promise,
    ) -> Result<Vec<Ts<Diagnostic>>> {
        let publish = |indexed: &Indexed| {
            if let Some(name) = call(&published, &IndexSummary::of(indexed)).as_string() {
                self.insert(&id, name, indexed.clone());
            }
        };
        let plan = from_js(&plan)?;
        let needed_pages = &|| {
            let (question, evidence) = &*self.latest.borrow();
            ingest::needed_pages(
                &self.library.borrow(),
                &DocumentId(id.clone()),
                question,
                evidence,
            )
        };
        let workers =
            WebWorkers { script: &script, backend: &self.backend, publish: &publish, needed_pages };
        let ingested = unless_stopped(ingest::ingest(&plan, &workers), stopped).await?;
        ingested.setbacks.iter().map(to_js).collect()
    }

    /// The models and vectors that a question calls for.
    pub fn needs(&self, question: Ts<Question>) -> Result<Ts<Needs>> {
        let question: Question = from_js(&question)?;
        engine::check_question(&question.text)?;
        to_js(&Needs::of(&self.library.borrow(), &question))
    }

    /// Answers a question, unless `stopped` settles first.
    pub async fn ask(
        &self,
        question: Ts<Question>,
        config: Ts<Config>,
        asker: Asker,
        stopped: Promise,
    ) -> Result<Ts<Answer>> {
        let (question, config) = (from_js(&question)?, from_js(&config)?);
        let library = self.library.borrow().clone();
        let host = WebHost { asker: &asker, backend: self.backend.borrow().clone() };
        let answer = ask::ask(&library, &question, &config, &host, &WebHttp);
        let answer = unless_stopped(answer, stopped).await?;
        self.latest.replace((question, answer.selection.evidence.clone()));
        to_js(&answer)
    }

    /// One document's answer, for a grid.
    pub async fn cell(
        &self,
        id: String,
        text: String,
        config: Ts<Config>,
        asker: Asker,
        stopped: Promise,
    ) -> Result<Ts<Filled>> {
        let (id, config) = (DocumentId(id), from_js(&config)?);
        let library = self.library.borrow().clone();
        let host = WebHost { asker: &asker, backend: self.backend.borrow().clone() };
        let answer = ask::ask_one(&library, &id, &text, &config, &host, &WebHttp);
        to_js(&Filled::of(unless_stopped(answer, stopped).await?))
    }

    /// An answer as the package's API shows it. Progress goes to `show`.
    pub async fn reply(
        &self,
        question: Ts<Question>,
        provider: Option<Ts<Provider>>,
        asker: Asker,
        #[wasm_bindgen(unchecked_param_type = "(event: SiteEvent) => void")] show: Function,
        stopped: Promise,
    ) -> Result<Ts<Reply>> {
        let (question, provider) =
            (from_js(&question)?, provider.as_ref().map(from_js).transpose()?);
        let library = self.library.borrow().clone();
        let host = WebHost { asker: &asker, backend: self.backend.borrow().clone() };
        let show = |event| _ = call(&show, &event);
        let reply = reply::ask(&library, &question, provider, &host, &WebHttp, show);
        to_js(&unless_stopped(reply, stopped).await?)
    }

    fn insert(&self, id: &str, name: String, indexed: Indexed) {
        let (mut library, key) = (self.library.borrow_mut(), DocumentId(id.to_owned()));
        library.insert(key.clone(), name, indexed);
        if let Some(profile) = self.corrected.borrow().get(id) {
            library.correct(&key, profile.clone());
        }
    }

    fn matches(&self, id: String, text: &str) -> Result<Vec<Stretch>> {
        let indexed = self.get(id.clone())?;
        let mut searched = self.searched.borrow_mut();
        let is_current =
            |(known, _): &(Indexed, Finder)| std::ptr::eq(known.document(), indexed.document());
        let known = searched.remove(&id).filter(is_current);
        let known = known.unwrap_or_else(|| (indexed.clone(), Finder::new(indexed.document())));
        Ok(searched.entry(id).or_insert(known).1.find(text))
    }

    fn get(&self, id: String) -> Result<Indexed> {
        let indexed = self.library.borrow().get(&DocumentId(id)).cloned();
        indexed.ok_or_else(|| Error::new(Code::BadInput, "The document is not open."))
    }
}

/// An answer's blocks as Markdown, in which its citations have these numbers.
#[wasm_bindgen]
pub fn markdown(blocks: Vec<Ts<BodyBlock>>, numbers: &[usize]) -> Result<String> {
    Ok(Body::markdown(&blocks.iter().map(from_js).collect::<Result<Vec<_>>>()?, numbers))
}

/// Records of fields as CSV, in which text stays text.
#[wasm_bindgen]
pub fn csv(
    #[wasm_bindgen(unchecked_param_type = "readonly (readonly string[])[]")] records: JsValue,
) -> Result<String> {
    let records: Vec<Vec<String>> = serde_wasm_bindgen::from_value(records)
        .map_err(|error| Error::new(Code::BadInput, error.to_string()))?;
    Ok(grid::csv(&records))
}

/// A grid as CSV.
#[wasm_bindgen]
pub fn grid_csv(sheet: Ts<Sheet>) -> Result<String> {
    Ok(grid::csv(&from_js(&sheet)?.records()))
}

fn page_of(indexed: &Indexed, number: u32) -> Result<&Page> {
    let missing = || Error::new(Code::BadInput, format!("There is no page {number}."));
    indexed.document().page(number).ok_or_else(missing)
}

/// What a script's function returns for a value.
fn call(function: &Function, value: &(impl Tsify + Serialize)) -> JsValue {
    let called =
        to_js(value).ok().and_then(|it| function.call1(&JsValue::NULL, &it.js_value()).ok());
    called.unwrap_or_default()
}
