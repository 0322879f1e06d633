//! What the page is told of a document.

use serde::Serialize;
use tsify::Tsify;

use crate::diagnostic::Diagnostic;
use crate::document::{Document, OutlineEntry, Profile, TextSource};
use crate::engine::Indexed;
use crate::engine::ask::Answer;
use crate::engine::grid::Cell;
use crate::engine::viewing::Hit;
use crate::index::Family;

/// How far a document has been read.
#[derive(Serialize, Tsify)]
pub struct IndexSummary {
    profile: Profile,
    page_count: usize,
    /// The pages that OCR has yet to read.
    awaiting_ocr: Vec<u32>,
    has_vectors: bool,
    /// The models that serve it in its own language.
    family: Family,
    /// Whether a question in any language can be compared with it.
    is_multilingual: bool,
    warnings: Vec<Diagnostic>,
}

impl IndexSummary {
    pub(super) fn of(indexed: &Indexed) -> Self {
        let document = indexed.document();
        let scans = document.pages.iter().filter(|page| page.source == TextSource::AwaitingOcr);
        Self {
            profile: document.profile(),
            page_count: document.pages.len(),
            awaiting_ocr: scans.map(|page| page.number).collect(),
            has_vectors: indexed.encoder().is_some(),
            family: indexed.family(),
            is_multilingual: indexed.is_multilingual(),
            warnings: document.warnings.clone(),
        }
    }
}

/// How often a document has some words, and the first places.
#[derive(Serialize, Tsify)]
pub struct Hits {
    pub(super) count: usize,
    pub(super) first: Vec<Hit>,
}

/// A cell, and what it took.
#[derive(Serialize, Tsify)]
pub struct Filled {
    cell: Cell,
    model: Option<String>,
    lacked_reader: bool,
}

impl Filled {
    pub(super) fn of(answer: Answer) -> Self {
        Self { cell: Cell::of(&answer), model: answer.model, lacked_reader: answer.lacked_reader }
    }
}

/// What a viewer needs to lay a document out.
#[derive(Serialize, Tsify)]
pub struct Contents {
    pages: Vec<PageSize>,
    outline: Vec<OutlineEntry>,
}

/// A page's printed number, and its size in points.
#[derive(Serialize, Tsify)]
pub struct PageSize {
    label: String,
    width: f32,
    height: f32,
}

impl Contents {
    pub(super) fn of(document: &Document) -> Self {
        let pages = (document.pages.iter()).map(|page| PageSize {
            label: page.label.clone(),
            width: page.width,
            height: page.height,
        });
        Self { pages: pages.collect(), outline: document.outline.clone() }
    }
}
