//! What ingestion needs from the browser, Node or the operating system.

use futures_util::stream::LocalBoxStream;
use serde::Serialize;
use tsify::Tsify;

use crate::compute::{Backend, Vectors};
use crate::diagnostic::Result;
use crate::engine::Indexed;
use crate::index::{EncoderTag, Family};
use crate::ocr::Scan;

/// The workers and the storage of one file. They decide nothing.
pub trait Workers {
    /// Has a disposable worker [`perform`](super::Job::perform) a job, and gives its reports. An
    /// error ends them: `Crashed` if the worker died, or `Limit` if it was killed for being late.
    fn read(&self, job: Vec<u8>) -> LocalBoxStream<'_, Result<Vec<u8>>>;

    /// What OCR reads of a page, with the models of these [other scripts](crate::ocr::other_scripts).
    /// An error names the page only if that page is at fault.
    async fn recognise(&self, page: u32, scripts: &[String]) -> Result<Scan>;

    /// The pages that the latest question [needs](super::needed_pages).
    fn needed_pages(&self) -> Vec<u32> {
        Vec::new()
    }

    /// The encoder of a family, if there is one.
    async fn encoder(&self, family: Family) -> Result<Option<EncoderTag>>;

    /// The vectors of passages.
    async fn encode(&self, family: Family, texts: &[String]) -> Result<Vectors>;

    /// Where the graph is evolved, which the user may change at any time.
    fn backend(&self) -> Backend;

    /// What was last kept under a name.
    async fn recall(&self, name: Kept) -> Option<Vec<u8>>;

    /// Stores a result, if it can.
    async fn keep(&self, name: Kept, bytes: Vec<u8>);

    /// The document can be asked, or its index has changed.
    fn publish(&self, _indexed: &Indexed) {}

    /// So many of a stage's pages or passages are done.
    fn progress(&self, stage: Stage, done: usize, total: usize);
}

/// A result that spares work the next time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kept {
    Index,
    Vectors(Family),
    /// What OCR read of this page.
    Ocr(u32),
}

/// A kind of slow work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Reading,
    Ocr,
    Vectors,
}
