//! Indexing a site. Files are read in workers that can be thrown away, and their articles cross to
//! the one [`SiteBuilder`] as bytes.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::article::Article;
use crate::diagnostic::Result;
use crate::document::{BlockId, BlockKind, Document, Rect};
use crate::engine::ingest::{self, Goal, Ingested, Plan, decode, encode};
use crate::engine::unread_scans;
use crate::html::{self, Scope};
use crate::site::{Builder, Built};
use crate::web::library::workers::{WebWorkers, Workers};
use crate::web::to_js;

/// Throws if a web page of this many bytes is too large to read.
#[wasm_bindgen]
pub fn check_page_size(bytes: f64) -> Result<()> {
    html::check_size(bytes as u64)
}

/// Reads web pages.
#[wasm_bindgen]
pub struct HtmlReader(Scope);

#[wasm_bindgen]
impl HtmlReader {
    /// Takes CSS selectors for a page's content and for what to drop from it.
    #[wasm_bindgen(constructor)]
    pub fn new(content: Option<String>, ignored: Option<String>) -> Result<Self> {
        Scope::new(content.as_deref(), ignored.as_deref()).map(Self)
    }

    /// A page's article.
    pub fn read(&self, page: &str) -> Result<Vec<u8>> {
        Ok(encode(&html::read(page, &self.0)?))
    }
}

/// A PDF that has been read, on its way to being an article.
#[wasm_bindgen]
pub struct SitePdf {
    document: Document,
    pictures: BTreeMap<BlockId, String>,
}

/// A figure that words can lead to.
#[derive(Serialize, Tsify)]
pub struct SiteFigure {
    block: BlockId,
    region: Rect,
}

#[wasm_bindgen]
impl SitePdf {
    /// Reads it, with OCR in a language if one is given.
    pub async fn read(ocr: Option<String>, script: Workers) -> Result<Self> {
        let plan = Plan { goal: Goal::Text, ocr, ..Plan::default() };
        let workers = WebWorkers {
            script: &script,
            backend: &Default::default(),
            publish: &|_| {},
            needed_pages: &Vec::new,
        };
        let Ingested { read, setbacks } = ingest::ingest(&plan, &workers).await?;
        let mut document = read.into_document();
        document.warnings.extend(unread_scans(&document).into_iter().chain(setbacks));
        Ok(Self { document, pictures: BTreeMap::new() })
    }

    /// What could not be read.
    pub fn warnings(&self) -> Vec<String> {
        self.document.warnings.iter().map(ToString::to_string).collect()
    }

    /// The figures that are worth cropping.
    pub fn figures(&self) -> Result<Vec<Ts<SiteFigure>>> {
        let described = self.document.blocks().filter(|(_, block)| match &block.kind {
            BlockKind::Figure(figure) => figure.caption.is_some() || !block.text.is_empty(),
            _ => false,
        });
        described.map(|(id, block)| to_js(&SiteFigure { block: id, region: block.rect })).collect()
    }

    /// Says where, under the site's folder, a figure's crop is.
    pub fn place(&mut self, page: u32, index: u32, path: &str) {
        self.pictures.insert(BlockId { page, index }, format!("/{path}"));
    }

    /// The file's article.
    pub fn article(self) -> Vec<u8> {
        encode(&Article::of_pdf(&self.document, |id| self.pictures.get(&id).cloned()))
    }
}

/// Collects a site's articles.
#[wasm_bindgen]
#[derive(Default)]
pub struct SiteBuilder(Builder);

#[wasm_bindgen]
impl SiteBuilder {
    /// Begins with none.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the article of the file at this path under the site's folder.
    pub fn add(&mut self, path: String, article: &[u8]) -> Result<()> {
        self.0.add(path, decode(article)?);
        Ok(())
    }

    /// Notes a picture in the site's folder.
    pub fn add_picture(&mut self, path: String) {
        self.0.add_picture(path);
    }

    /// Indexes what was added.
    pub fn finish(self) -> BuiltSite {
        let Built { manifest, files, articles, repeats } = self.0.finish();
        BuiltSite { manifest, names: files.keys().cloned().collect(), articles, repeats, files }
    }
}

/// A site's index.
#[wasm_bindgen(getter_with_clone)]
pub struct BuiltSite {
    /// The name of its manifest.
    pub manifest: String,
    /// The names of all its files.
    pub names: Vec<String>,
    /// How many pages and PDFs are in it.
    pub articles: u32,
    /// The paths of those that only repeated others.
    pub repeats: Vec<String>,
    files: BTreeMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl BuiltSite {
    /// Gives up one of the files.
    pub fn take(&mut self, name: &str) -> Vec<u8> {
        self.files.remove(name).unwrap_or_default()
    }
}
