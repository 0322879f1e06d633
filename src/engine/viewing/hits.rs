//! The places that have some words, as a list of results shows them.

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use super::{Caret, Stretch, Token};
use crate::document::{Document, Rect};

/// How many words are shown before a match, and after it.
const BEFORE: u32 = 6;
const AFTER: u32 = 14;

/// A match among its neighbours.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Hit {
    /// The physical page on which it starts, from 1.
    pub page: u32,
    /// That page's number as printed.
    pub label: String,
    /// The words before it, the match, and the words after it, each on one line.
    pub words: [String; 3],
    /// Its lines on that page.
    pub rects: Vec<Rect>,
}

impl Hit {
    /// That of a stretch, unless it is on no page.
    pub fn of(stretch: Stretch, document: &Document) -> Option<Self> {
        let Stretch { from, to } = stretch;
        let mark = stretch.marks(document).into_iter().next()?;
        let start = Caret { word: from.word.saturating_sub(BEFORE), offset: 0, ..from };
        let end = Caret { word: to.word + AFTER, offset: u32::MAX, ..to };
        // Each part is cut from the whole up to it, so that the spaces between them stay.
        let upto = |to| Stretch { from: start, to }.text(document).split_whitespace().join(" ");
        let (before, through, whole) = (upto(from), upto(to), upto(end));
        let matched = through.get(before.len()..)?.trim_start();
        let before = &through[..through.len() - matched.len()];
        let words = [before, matched, whole.get(through.len()..)?].map(str::to_owned);
        Some(Self {
            page: mark.page,
            label: document.page(mark.page)?.label.clone(),
            words,
            rects: mark.lines,
        })
    }
}

impl Stretch {
    /// The words on a page that lie under some boxes, from the first to the last.
    pub fn under(document: &Document, page: u32, boxes: &[Rect]) -> Option<Self> {
        let is_under = |token: &Token| boxes.iter().any(|it| it.holds_centre_of(token.word().rect));
        let carets = Token::all(document.page(page)?).filter(is_under).map(|token| token.caret);
        let (from, last) = carets.minmax().into_option()?;
        Some(Self { from, to: Caret { offset: u32::MAX, ..last } })
    }
}
