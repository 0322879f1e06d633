//! Work on a PDF's bytes, which a disposable worker does and reports page by page.

use std::collections::BTreeMap;
use std::thread;

use serde::{Deserialize, Serialize};

use super::ahead;
use crate::diagnostic::{Code, Error, Result};
use crate::document::Document;
use crate::engine::Indexed;
use crate::layout::{Draft, PageLayout, read_page};
use crate::ocr::Scan;
use crate::pdf::{Info, Pdf};

/// Work on a whole file has twice a page's time, and a page's more for so many bytes or pages.
const BYTES_A_TURN: u64 = 50_000_000;
const PAGES_A_TURN: u32 = 500;

/// How long a file of this size may take to open.
pub fn opening_seconds(bytes: u64, page_seconds: u32) -> u32 {
    page_seconds.saturating_mul(2 + (bytes / BYTES_A_TURN) as u32)
}

/// Pages to lay out, and then to assemble with those that are laid out already. The worker and
/// its owner each advance a copy, so that the owner's knows which page was fatal and can go on.
#[derive(Default, Serialize, Deserialize)]
pub struct Job {
    /// None until the file has been opened.
    pub(super) draft: Option<Draft>,
    /// Each with what OCR has read of it.
    pub(super) pending: BTreeMap<u32, Option<Scan>>,
    pub(super) indexes: bool,
    pub(super) page_seconds: u32,
    /// Whether pages may be laid out ahead of their turn, so that a crash has no sure culprit.
    pub(super) in_parallel: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Opened(Info),
    Page(PageLayout),
    Assembled(Assembled),
}

/// A document and, if one was wanted, its index.
#[derive(Serialize, Deserialize)]
pub enum Assembled {
    Text(Document),
    Indexed(Indexed),
}

impl Assembled {
    pub fn document(&self) -> &Document {
        match self {
            Self::Text(document) => document,
            Self::Indexed(indexed) => indexed.document(),
        }
    }

    pub fn into_document(self) -> Document {
        match self {
            Self::Text(document) => document,
            Self::Indexed(indexed) => indexed.document().clone(),
        }
    }

    pub fn into_indexed(self) -> Indexed {
        match self {
            Self::Text(document) => Indexed::new(document),
            Self::Indexed(indexed) => indexed,
        }
    }
}

impl Job {
    /// Does the job in these bytes. Each report is sent with the page that is worked on next, if it
    /// is one, and the seconds within which the next report is due.
    pub fn perform(
        job: &[u8],
        pdf: &Pdf,
        mut send: impl FnMut(&[u8], Option<u32>, u32),
    ) -> Result<()> {
        let mut job: Self = decode(job)?;
        let on_whole = job.page_seconds.saturating_mul(2 + pdf.page_count() / PAGES_A_TURN);
        let opened = Report::Opened(pdf.info());
        let mut bytes = encode(&opened);
        job.advance(opened);
        let pages = job.pending.clone();
        thread::scope(|scope| {
            let mut ahead = job.in_parallel.then(|| ahead::layouts(scope, pdf, &pages)).flatten();
            for (&page, scan) in &pages {
                send(&bytes, Some(page), job.page_seconds);
                let layout = ahead.as_mut().and_then(Iterator::next);
                let report =
                    Report::Page(layout.unwrap_or_else(|| read_page(pdf, page, scan.as_ref())));
                bytes = encode(&report);
                job.advance(report);
            }
        });
        send(&bytes, None, on_whole);
        send(&encode(&Report::Assembled(job.assemble())), None, on_whole);
        Ok(())
    }

    /// Takes in a report. The last one ends the job with its result.
    pub(super) fn advance(&mut self, report: Report) -> Option<Assembled> {
        match (report, &mut self.draft) {
            (Report::Assembled(assembled), _) => return Some(assembled),
            (Report::Opened(info), None) => {
                self.pending = (1..=info.pages.len() as u32).map(|page| (page, None)).collect();
                self.draft = Some(Draft::new(info));
            }
            (Report::Page(layout), Some(draft)) => {
                self.pending.pop_first();
                draft.insert(layout);
            }
            _ => {}
        }
        None
    }

    /// Leaves out the page that is next, and says whether there was one.
    pub(super) fn skip(&mut self, why: Error) -> bool {
        let next = self.pending.pop_first().zip(self.draft.as_mut());
        next.map(|((page, _), draft)| draft.skip(page, why)).is_some()
    }

    fn assemble(&self) -> Assembled {
        let document = self.draft.as_ref().map(Draft::document).unwrap_or_default();
        match self.indexes {
            true => Assembled::Indexed(Indexed::new(document)),
            false => Assembled::Text(document),
        }
    }
}

/// A message between a worker and its owner.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages have known lengths")
}

/// Reads [`encode`].
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let lost = |error| Error::new(Code::Crashed, format!("A worker's message was lost ({error})."));
    postcard::from_bytes(bytes).map_err(lost)
}
