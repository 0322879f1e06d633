//! Workers that run the real jobs, with a scripted OCR, encoder and faults, and a record of it all.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::future::pending;

use futures_util::stream::{self, LocalBoxStream};
use futures_util::{FutureExt, StreamExt};

use super::maker::{HEIGHT, Page, WIDTH, pdf, saying};
use crate::compute::{Backend, Vectors};
use crate::diagnostic::{Code, Error, Result};
use crate::engine::Indexed;
use crate::engine::ingest::{Ingested, Job, Kept, Plan, Stage, Workers, ingest};
use crate::index::{EncoderTag, Family};
use crate::ocr::{Scan, ScannedChar, ScannedLine};
use crate::pdf::Pdf;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    Text,
    Scan,
    Crashes,
    Stalls,
}

#[derive(Default)]
pub struct Record {
    pub laid_out: Vec<u32>,
    pub recognised: Vec<u32>,
    pub encoded: Vec<String>,
    pub published: Vec<Indexed>,
}

pub struct Rig {
    leaves: Vec<Leaf>,
    pdf: Pdf,
    kept: RefCell<HashMap<Kept, Vec<u8>>>,
    /// How many more results are stored before the process is taken to have died.
    pub lifetime: Cell<usize>,
    /// What OCR sees on every scan, or why it does not run.
    pub ocr: RefCell<Result<&'static str>>,
    /// After how many pages of OCR a question is asked, and the pages that it needs.
    pub needed: (usize, Vec<u32>),
    pub record: RefCell<Record>,
}

impl Rig {
    pub fn new(leaves: &[Leaf]) -> Self {
        let page = |(number, leaf): (u8, &Leaf)| match leaf {
            Leaf::Scan => Page::new().photo([0.0, 0.0, WIDTH, HEIGHT]),
            _ => saying(&format!("The {} mill ground barley.", name(number.into()))),
        };
        Self {
            leaves: leaves.to_vec(),
            pdf: Pdf::open(pdf((1..).zip(leaves).map(page)), None).unwrap(),
            kept: RefCell::default(),
            lifetime: usize::MAX.into(),
            ocr: RefCell::new(Ok("weir")),
            needed: (0, Vec::new()),
            record: RefCell::default(),
        }
    }

    /// None if its lifetime ran out.
    pub fn run(&self, plan: &Plan) -> Option<Ingested> {
        ingest(plan, self).now_or_never().map(Result::unwrap)
    }
}

/// A word that no other page has, so that none is taken for a running header.
fn name(page: u32) -> String {
    let letter = |at: u32| char::from(b'a' + (at % 26) as u8);
    format!("mar{}{}ow", letter(page), letter(page / 26))
}

impl Workers for Rig {
    fn read(&self, job: Vec<u8>) -> LocalBoxStream<'_, Result<Vec<u8>>> {
        let (mut reports, mut is_alive) = (Vec::new(), true);
        let send = |report: &[u8], next: Option<u32>, _| {
            if !is_alive {
                return;
            }
            reports.push(Ok(report.to_vec()));
            self.record.borrow_mut().laid_out.extend(next);
            let fault = match next.map(|page| self.leaves[page as usize - 1]) {
                Some(Leaf::Crashes) => Code::Crashed,
                Some(Leaf::Stalls) => Code::Limit,
                _ => return,
            };
            reports.push(Err(Error::new(fault, "The worker is gone.")));
            is_alive = false;
        };
        Job::perform(&job, &self.pdf, send).unwrap();
        stream::iter(reports).boxed_local()
    }

    async fn recognise(&self, page: u32, scripts: &[String]) -> Result<Scan> {
        assert_eq!(scripts, ["kor"]);
        let word = self.ocr.borrow().clone()?;
        self.record.borrow_mut().recognised.push(page);
        let line = |(x, word): (f32, &str)| {
            let marks = (0_u8..).zip(word.chars()).map(|(at, character)| {
                let start = 6.0 * f32::from(at);
                ScannedChar { character, start, end: start + 6.0, after_space: at == 0 }
            });
            ScannedLine {
                origin: [x, 310.0],
                direction: [1.0, 0.0],
                size: 12.0,
                marks: marks.collect(),
            }
        };
        Ok(Scan { lines: [(72.0, word), (114.0, &name(page))].map(line).into() })
    }

    fn needed_pages(&self) -> Vec<u32> {
        let (after, pages) = &self.needed;
        if self.record.borrow().recognised.len() >= *after { pages.clone() } else { Vec::new() }
    }

    async fn encoder(&self, family: Family) -> Result<Option<EncoderTag>> {
        Ok(Some(EncoderTag { id: format!("{family:?}"), english_only: family == Family::English }))
    }

    async fn encode(&self, _family: Family, texts: &[String]) -> Result<Vectors> {
        self.record.borrow_mut().encoded.extend_from_slice(texts);
        let counts = |text: &String| ['a', 'e', 'r', 'w'].map(|c| text.split(c).count() as f32);
        Ok(Vectors::from_rows(4, texts.iter().map(counts)))
    }

    fn backend(&self) -> Backend {
        Backend::cpu()
    }

    async fn recall(&self, name: Kept) -> Option<Vec<u8>> {
        self.kept.borrow().get(&name).cloned()
    }

    async fn keep(&self, name: Kept, bytes: Vec<u8>) {
        self.kept.borrow_mut().insert(name, bytes);
        if self.lifetime.replace(self.lifetime.get().saturating_sub(1)) == 0 {
            pending().await
        }
    }

    fn publish(&self, indexed: &Indexed) {
        self.record.borrow_mut().published.push(indexed.clone());
    }

    fn progress(&self, _stage: Stage, done: usize, total: usize) {
        assert!(done <= total);
    }
}
