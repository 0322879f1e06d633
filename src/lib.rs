//! Ask questions of PDFs and get cited answers, with evidence routed by min-cost flow.
//!
//! [`Pdf`] and [`layout`] read a file into a [`Document`]. A [`Library`] holds indexed documents,
//! and a [`Retrieval`] finds the evidence for one question in them. [`engine::ask::ask`] goes on to
//! an answer, quoted or written by a model.
//!
//! ```no_run
//! use flowreader::layout::{self, Draft};
//! use flowreader::{Backend, DocumentId, Indexed, Library, Pdf, Query, Retrieval, Selector, Tuning};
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
//! These calls read the PDF in your process. For files from strangers use the command line, which
//! reads them in a child process with limits on time and memory.

// Each host uses part of the crate. The tests' build has most of it, and so judges what is dead.
#![cfg_attr(not(test), allow(dead_code, unused_imports))]

// Each module imports only from those declared before it. Blank lines keep rustfmt from sorting.
mod diagnostic;

mod solve;

mod compute;

#[cfg(feature = "full")]
pub mod embed;

mod text;

pub mod document;

mod article;

#[cfg(feature = "full")]
pub mod pdf;

#[cfg(feature = "full")]
mod ocr;

#[cfg(feature = "full")]
mod html;

#[cfg(feature = "full")]
pub mod layout;

mod graph;

mod index;

mod score;

mod select;

mod site;

mod answer;

pub mod engine;

#[cfg(all(feature = "full", not(target_family = "wasm")))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(feature = "full")]
pub use self::compute::Preference;
pub use self::compute::{Backend, Pair, Reading, Skill, Vectors};
pub use self::diagnostic::{Code, Diagnostic, Error, Result};
pub use self::document::Document;
pub use self::engine::{Indexed, Library, Retrieval, Tuning};
pub use self::index::{DocumentId, Embeddings, EncoderTag, Family};
#[cfg(all(feature = "full", not(target_family = "wasm")))]
pub use self::native::command_line;
#[cfg(feature = "full")]
pub use self::pdf::Pdf;
pub use self::score::{Focus, Mark, Query};
pub use self::select::{Evidence, Selection, Selector};

#[cfg(feature = "bench")]
#[path = "../tests/bench/stages/mod.rs"]
mod bench;
#[cfg(feature = "bench")]
pub use self::bench::bench_driver;

#[cfg(test)]
#[path = "../tests/stages/mod.rs"]
mod tests;

/// The settings of every property test: the same cases on each run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
