//! The layout of one page.

use serde::{Deserialize, Serialize};

use super::compose::Piece;
use super::frame::Frame;
use super::line::Line;
use super::rules::Rules;
use super::words::{self, Runs};
use super::{arrange, glyphs, ocr};
use crate::diagnostic::{Error, Warning};
use crate::document::{Link, Rect, TextSource};
use crate::pdf::Content;

/// A page as far as it can be laid out without the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageLayout {
    pub(super) number: u32,
    pub(super) source: TextSource,
    pub(super) pieces: Vec<Piece>,
    pub(super) links: Vec<Link>,
    pub(super) warning: Option<Warning>,
}

impl PageLayout {
    /// Lays out what a page draws, with Tesseract's TSV for it if OCR has run.
    pub fn new(number: u32, mut content: Content, tsv: Option<&str>) -> Self {
        let displayed = Rect::new(0.0, 0.0, content.width, content.height);
        glyphs::tidy(&mut content);
        // OCR reads the page as it is displayed.
        let frame = tsv.map_or_else(|| Frame::turn_upright(&mut content), |_| Frame::default());
        let rules = Rules::new(&content.shapes);
        let mut runs = words::read(&content, &rules);

        let is_garbled = ocr::is_garbled(&content, &runs.upright);
        if is_garbled {
            runs = Runs::default();
        }
        let own_spans = runs.upright.len();
        if let Some(tsv) = tsv {
            let read = ocr::runs(tsv, displayed, content.glyphs.len() as u32 + 1).into_iter();
            let unknown = read.filter_map(|mut run| {
                run.words.retain(|word| !words::is_covered(word.rect, &runs.upright));
                Line::new(run.words)
            });
            runs.upright.extend(words::spans(unknown.collect(), &rules));
        }

        let is_scan = runs.upright.len() > 2 * own_spans;
        let mut pieces = arrange::pieces(&content, &rules, runs, is_scan);
        for Piece { block, .. } in &mut pieces {
            let words = block.words.iter_mut().map(|word| &mut word.rect);
            words.chain([&mut block.rect]).for_each(|rect| *rect = frame.displayed(*rect));
        }
        let source = match tsv {
            Some(_) => TextSource::Ocr,
            None if is_garbled || ocr::is_wanted(&content) => TextSource::AwaitingOcr,
            None => TextSource::Embedded,
        };
        Self { number, source, pieces, links: content.links, warning: None }
    }

    pub(super) fn unreadable(number: u32, error: Error) -> Self {
        let (source, warning) = (TextSource::Unreadable, Some(error.on_page(number)));
        Self { number, source, pieces: Vec::new(), links: Vec::new(), warning }
    }

    /// The physical number of the page, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }
}
