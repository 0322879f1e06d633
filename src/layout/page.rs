//! The layout of one page.

use serde::{Deserialize, Serialize};

use super::compose::Piece;
use super::frame::Frame;
use super::ocr::{self, Need, Survey};
use super::rules::Rules;
use super::words::{self, Runs};
use super::{arrange, glyphs};
use crate::diagnostic::{Error, Warning};
use crate::document::{Link, Rect, TextSource};
use crate::ocr::{Errand, Scan};
use crate::pdf::Content;

/// A page as far as it can be laid out without the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageLayout {
    pub(super) number: u32,
    pub(super) source: TextSource,
    /// What OCR is yet to read of it.
    pub(super) need: Option<Need>,
    pub(super) pieces: Vec<Piece>,
    pub(super) links: Vec<Link>,
    pub(super) warning: Option<Warning>,
}

/// A page's words, on the page turned so that most of them are upright.
struct Upright {
    content: Content,
    frame: Frame,
    rules: Rules,
    runs: Runs,
}

impl Upright {
    fn new(mut content: Content) -> Self {
        glyphs::tidy(&mut content);
        let frame = Frame::turn_upright(&mut content);
        let rules = Rules::new(&content.shapes);
        let mut runs = words::read(&content, &rules);
        ocr::settle_bullets(&mut runs);
        Self { content, frame, rules, runs }
    }

    fn survey(&self) -> Survey {
        Survey::of(&self.content, &self.runs, self.frame)
    }

    /// `displayed` undoes any turn that the content had been given before.
    fn pieces(self, is_scan: bool, displayed: impl Fn(Rect) -> Rect) -> Vec<Piece> {
        let mut pieces = arrange::pieces(&self.content, &self.rules, self.runs, is_scan);
        for Piece { block, .. } in &mut pieces {
            for rect in block.words.iter_mut().map(|word| &mut word.rect).chain([&mut block.rect]) {
                *rect = displayed(self.frame.displayed(*rect));
            }
        }
        pieces
    }
}

/// What OCR should read of a page.
pub fn errand(content: Content) -> Errand {
    Upright::new(content).survey().errand
}

impl PageLayout {
    /// Lays out what a page draws, with what OCR has read of it.
    pub fn new(number: u32, mut content: Content, scan: Option<&Scan>) -> Self {
        let links = std::mem::take(&mut content.links);
        let (source, need, pieces) = match scan {
            Some(scan) => {
                let (source, pieces) = with_scan(content, scan);
                (source, None, pieces)
            }
            None => {
                let mut page = Upright::new(content);
                let Survey { need, is_garbled, .. } = page.survey();
                if is_garbled {
                    page.runs = Runs::default();
                }
                let source = match need {
                    Some(Need::Whole) => TextSource::AwaitingOcr,
                    _ => TextSource::Embedded,
                };
                (source, need, page.pieces(false, |rect| rect))
            }
        };
        let warning = ocr::unknown_characters(&pieces).map(|warning| warning.on_page(number));
        Self { number, source, need, pieces, links, warning }
    }

    pub(super) fn unreadable(number: u32, error: Error) -> Self {
        let (source, warning) = (TextSource::Unreadable, Some(error.on_page(number)));
        Self { number, source, need: None, pieces: Vec::new(), links: Vec::new(), warning }
    }

    /// The physical number of the page, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }
}

fn with_scan(mut content: Content, scan: &Scan) -> (TextSource, Vec<Piece>) {
    let own = Upright::new(content.clone());
    let Survey { need, is_garbled, .. } = own.survey();
    let lines = own.runs.upright.iter().chain(&own.runs.sideways).filter(|_| !is_garbled);
    let lines = lines.map(|line| own.frame.displayed(line.rect));
    let taken: Vec<_> = lines.chain(content.struck.iter().copied()).collect();
    if is_garbled {
        content.glyphs.clear();
    }
    let tilt = ocr::typeset(scan, &taken, &mut content);
    let (is_scan, tilt) = (tilt.is_some(), tilt.unwrap_or_default());
    let mut page = Upright::new(content);
    ocr::mend(&mut page.runs, scan, |rect| tilt.displayed(page.frame.displayed(rect)));
    let is_read = is_scan || need == Some(Need::Whole);
    let source = if is_read { TextSource::Ocr } else { TextSource::Embedded };
    (source, page.pieces(is_scan, |rect| tilt.displayed(rect)))
}
