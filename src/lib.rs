//! Ask questions of PDFs and get cited answers, with evidence routed by min-cost flow.
//!
//! [`pdf`] and [`layout`] read a file into a [`document::Document`]. An [`engine::Library`] holds
//! indexed documents, and an [`engine::Retrieval`] finds the evidence for one question in them.
//! [`engine::ask::ask`] goes on to an answer, quoted or written by a model.
//!
//! ```no_run
//! use flowreader::compute::Backend;
//! use flowreader::engine::{Indexed, Library, Retrieval, Tuning};
//! use flowreader::index::DocumentId;
//! use flowreader::layout::{self, Draft};
//! use flowreader::{pdf::Pdf, score::Query, select::Selector};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let pdf = Pdf::open(std::fs::read("report.pdf")?, None)?;
//! let mut draft = Draft::new(pdf.info());
//! for page in 1..=pdf.page_count() {
//!     draft.insert(layout::read_page(&pdf, page, None));
//! }
//! let mut library = Library::default();
//! library.insert(DocumentId("1".into()), "report.pdf".into(), Indexed::new(draft.document()));
//!
//! let query = Query { question: "What did the removal cost?".into(), ..Query::default() };
//! let mut retrieval = Retrieval::new(&library, &query, Selector::Flow, &Tuning::default())?;
//! for passage in pollster::block_on(retrieval.select(None, &Backend::cpu())).evidence {
//!     println!("page {}: {}", passage.page, passage.summary);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! These calls read the PDF in your process. The command line reads it in a child process, with
//! limits on time and memory: see [`native::reading`] for files from strangers.
//!
//! Each module imports only from those declared before it; `docs/architecture.md` explains why.

pub mod diagnostic;

pub mod text;

pub mod document;

pub mod article;

pub mod solve;

pub mod compute;

#[cfg(feature = "full")]
pub mod pdf;

#[cfg(feature = "full")]
pub mod html;

#[cfg(feature = "full")]
pub mod layout;

#[cfg(feature = "full")]
pub mod embed;

pub mod graph;

pub mod index;

pub mod score;

pub mod select;

pub mod site;

pub mod answer;

pub mod engine;

#[cfg(all(feature = "full", not(target_family = "wasm")))]
pub mod native;
#[cfg(target_family = "wasm")]
pub mod web;

#[cfg(test)]
#[path = "../tests/stages/mod.rs"]
mod tests;

/// The settings of every property test: the same cases on each run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
