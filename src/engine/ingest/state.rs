//! Where a file stands, and what is done to it next.

use std::ops::RangeInclusive;

use serde::Deserialize;
use tsify::Tsify;

use crate::graph::Evolution;
use crate::pdf::PAGE_SECONDS;

/// Scans join the index after this many, and then each time that they have doubled.
const FIRST_SCANS: usize = 4;

/// What is wanted of a file.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
pub struct Plan {
    pub goal: Goal,
    pub reuse: Reuse,
    /// The languages of scans, such as `kor+eng`. Without one they stay unread.
    pub ocr: Option<String>,
    /// Whether an English document also gets the vectors by which other languages find it.
    #[tsify(optional)]
    pub multilingual: bool,
    /// The pages on which scans are read.
    #[serde(skip)]
    pub scans: RangeInclusive<u32>,
    #[serde(skip)]
    pub page_seconds: u32,
    #[serde(skip)]
    pub evolution: Evolution,
    /// Whether the worker can start threads.
    #[serde(skip)]
    pub in_parallel: bool,
}

impl Default for Plan {
    fn default() -> Self {
        let (goal, reuse, evolution) = (Goal::Index, Reuse::All, Evolution::default());
        Self {
            goal,
            reuse,
            ocr: None,
            multilingual: false,
            scans: 1..=u32::MAX,
            page_seconds: PAGE_SECONDS,
            evolution,
            in_parallel: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The document alone.
    Text,
    /// Its index too, with vectors.
    Index,
    /// The same, and each index on the way there, for someone who is waiting to ask.
    Progressive,
}

/// What is taken from an earlier reading. Vectors always are, since they are filed by their text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Reuse {
    All,
    /// No index that lost a page to a crash or a stall, which may not happen again.
    Unharmed,
    /// Nothing, except that the old OCR of a page serves until there is new.
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// Lay out the pages that are pending, and assemble the document.
    Read,
    /// List the scans, and take up what OCR has made of them before.
    ListScans,
    /// Have OCR read so many scans.
    Recognise(usize),
    Encode,
    Publish,
    Done,
}

#[derive(Debug, Default)]
pub(super) struct State {
    /// The document's pages; zero until it has been assembled.
    pub pages: usize,
    pub has_pending_pages: bool,
    /// The pages that OCR is yet to try, once they have been listed.
    pub scans: Option<Vec<u32>>,
    pub scans_done: usize,
    /// Whether half the pages or more had no text of their own, when they were listed.
    pub is_mostly_scanned: bool,
    /// Whether the present text has vectors, or is to do without.
    pub is_encoded: bool,
    /// Whether any index so far had vectors.
    pub had_vectors: bool,
    pub is_published: bool,
}

impl State {
    pub fn next(&self, goal: Goal) -> Step {
        if self.pages == 0 || self.has_pending_pages {
            return Step::Read;
        }
        let Some(scans) = self.scans.as_ref().map(Vec::len) else { return Step::ListScans };
        let is_awaited = goal == Goal::Progressive;
        // An index with vectors is never replaced by one without.
        let is_fit = self.is_encoded || !self.had_vectors;
        // A document that is mostly text gains more from vectors than from its few scans.
        let vectors_first = self.had_vectors || !self.is_mostly_scanned;
        match () {
            () if is_awaited && is_fit && !self.is_published => Step::Publish,
            () if !self.is_encoded && (scans == 0 || (is_awaited && vectors_first)) => Step::Encode,
            () if scans > 0 && is_awaited => {
                Step::Recognise(scans.min(self.scans_done.max(FIRST_SCANS)))
            }
            () if scans > 0 => Step::Recognise(scans),
            () if !self.is_published => Step::Publish,
            () => Step::Done,
        }
    }
}
