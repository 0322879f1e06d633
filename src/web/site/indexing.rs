//! Indexing a site. Files are read in workers that can be thrown away, and their articles cross to
//! the one [`SiteBuilder`] as bytes.

use std::collections::BTreeMap;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::article::Article;
use crate::diagnostic::{Code, Diagnostic, Error, Result};
use crate::document::{BlockId, BlockKind, Document};
use crate::html::{self, Scope};
use crate::layout::{self, Draft};
use crate::pdf::Pdf;
use crate::site::{Builder, Built};
use crate::web::from_js;

/// The longer side of a figure's crop, in pixels.
const CROP_PIXELS: u32 = 1000;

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
        postcard::to_stdvec(&html::read(page, &self.0)?).map_err(lost)
    }
}

/// Reads a PDF a page at a time, so that the caller knows which page it was if one never returns.
#[wasm_bindgen]
pub struct PdfReader {
    pdf: Pdf,
    draft: Draft,
    document: Document,
    pictures: BTreeMap<BlockId, String>,
}

#[wasm_bindgen]
impl PdfReader {
    /// Opens a file.
    #[wasm_bindgen(constructor)]
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        let pdf = Pdf::open(bytes, None)?;
        let draft = Draft::new(pdf.info());
        Ok(Self { pdf, draft, document: Document::default(), pictures: BTreeMap::new() })
    }

    /// The number of pages.
    pub fn page_count(&self) -> u32 {
        self.pdf.page_count()
    }

    /// Reads a page, with Tesseract's TSV for it if OCR has run.
    pub fn read_page(&mut self, page: u32, ocr_tsv: Option<String>) {
        self.draft.insert(layout::read_page(&self.pdf, page, ocr_tsv.as_deref()));
    }

    /// Leaves a page out, with the reason as a warning.
    pub fn skip(&mut self, page: u32, reason: Ts<Diagnostic>) -> Result<()> {
        self.draft.skip(page, from_js(&reason)?);
        Ok(())
    }

    /// The pages that are pictures of text.
    pub fn awaiting_ocr(&self) -> Vec<u32> {
        self.draft.awaiting_ocr()
    }

    /// A page as Tesseract should see it, as a JPEG.
    pub fn render_for_ocr(&self, page: u32) -> Result<Vec<u8>> {
        self.pdf.render_for_ocr(page)?.to_jpeg()
    }

    /// Ends the reading of pages. Returns what could not be read.
    pub fn assemble(&mut self) -> Vec<String> {
        self.document = self.draft.document();
        self.document.warnings.iter().map(ToString::to_string).collect()
    }

    /// The positions, among a page's blocks, of the figures that words can lead to.
    pub fn figures(&self, page: u32) -> Vec<u32> {
        let blocks = (0..).zip(self.document.page(page).into_iter().flat_map(|page| &page.blocks));
        let described = blocks.filter(|(_, block)| match &block.kind {
            BlockKind::Figure(figure) => figure.caption.is_some() || !block.text.is_empty(),
            _ => false,
        });
        described.map(|(index, _)| index).collect()
    }

    /// A JPEG of a figure.
    pub fn crop(&self, page: u32, index: u32) -> Result<Vec<u8>> {
        let figure = self.document.block(BlockId { page, index });
        self.pdf.crop(page, figure.map(|figure| figure.rect), CROP_PIXELS)
    }

    /// Says where, under the site's folder, a figure's crop is.
    pub fn place(&mut self, page: u32, index: u32, path: &str) {
        self.pictures.insert(BlockId { page, index }, format!("/{path}"));
    }

    /// The file's article.
    pub fn article(&self) -> Result<Vec<u8>> {
        let article = Article::of_pdf(&self.document, |id| self.pictures.get(&id).cloned());
        postcard::to_stdvec(&article).map_err(lost)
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
        self.0.add(path, postcard::from_bytes(article).map_err(lost)?);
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

fn lost(error: postcard::Error) -> Error {
    Error::new(Code::Crashed, format!("An article was lost ({error})."))
}
