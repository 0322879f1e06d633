//! The layout of one page.

use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};

use super::columns::{self, Item, Reading};
use super::compose::{Composer, Piece};
use super::frame::Frame;
use super::line::{Line, into_rows};
use super::paragraphs::{self, Setting};
use super::rules::Rules;
use super::{figures, glyphs, ocr, share, table, tokens, words};
use crate::diagnostic::{Error, Warning};
use crate::document::{BlockKind, Link, Rect, TextSource};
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
        let frame = tsv.is_none().then(|| Frame::turn_upright(&mut content));
        let rules = Rules::new(&content.shapes);
        let (upright, mut sideways) = words::runs(&content);
        let mut spans = words::spans(upright, &rules);
        spans.iter_mut().chain(&mut sideways).for_each(words::restore_letter_order);

        let is_garbled = ocr::is_garbled(&content, &spans);
        if is_garbled {
            (spans, sideways) = Default::default();
        }
        let own_spans = spans.len();
        if let Some(tsv) = tsv {
            let read = ocr::runs(tsv, displayed, content.glyphs.len() as u32 + 1).into_iter();
            let unknown = read.filter_map(|mut run| {
                run.words.retain(|word| !words::is_covered(word.rect, &spans));
                Line::new(run.words)
            });
            spans.extend(words::spans(unknown.collect(), &rules));
        }

        let is_scan = spans.len() > 2 * own_spans;
        let mut pieces = lay_out(&content, &rules, spans, sideways, is_scan);
        for block in pieces.iter_mut().map(|piece| &mut piece.block) {
            let words = block.words.iter_mut().map(|word| &mut word.rect);
            for rect in words.chain([&mut block.rect]) {
                *rect = frame.map_or(*rect, |frame| frame.displayed(*rect));
            }
        }
        let source = match tsv {
            Some(_) => TextSource::Ocr,
            None if is_garbled || ocr::is_wanted(&content) => TextSource::AwaitingOcr,
            None => TextSource::Embedded,
        };
        Self { number, source, pieces, links: content.links, warning: None }
    }

    /// A page that could not be read, and why.
    pub fn unreadable(number: u32, error: Error) -> Self {
        let (source, warning) = (TextSource::Unreadable, Some(error.on_page(number)));
        Self { number, source, pieces: Vec::new(), links: Vec::new(), warning }
    }

    /// The physical number of the page, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }
}

fn lay_out(
    content: &Content,
    rules: &Rules,
    mut spans: Vec<Line>,
    mut sideways: Vec<Line>,
    is_scan: bool,
) -> Vec<Piece> {
    let page = Rect::new(0.0, 0.0, content.width, content.height);
    let reading = Reading {
        is_drawn_in_order: !is_scan && !columns::is_drawn_across(&spans),
        is_right_to_left: share(&spans, |s| s.first().text.contains(tokens::is_right_to_left))
            > 0.5,
    };
    let mut finished = table::take_ruled(rules, &content.shapes, &mut spans, &mut sideways);
    let is_free = |rect: Rect| !finished.iter().any(|table| table.block.rect.holds_centre_of(rect));
    let shapes = content.shapes.iter().copied().filter(|shape| is_free(shape.rect)).collect_vec();
    finished.extend(figures::take(&shapes, rules, page, &mut spans, &mut sideways));

    paragraphs::add_drawn_bullets(&mut spans, &shapes);

    let items = spans.into_iter().map(Item::Span).chain(finished.into_iter().map(Item::Finished));
    let setting = Setting { rules, size_tolerance: if is_scan { 1.3 } else { 1.1 } };
    let mut pieces = Vec::new();
    for flow in columns::flows(items.collect(), reading) {
        read_flow(flow, reading, &setting, &mut pieces);
    }

    let mut pieces = paragraphs::rejoin(pieces);

    let wraps = |a: &Line, b: &Line| a.rect.grown(0.6 * a.size).intersects(b.rect);
    let asides = sideways.chunk_by(wraps);
    pieces.extend(asides.map(|lines| Composer::paragraph(BlockKind::Paragraph, lines)));
    pieces
}

/// Appends the blocks of a part of the page that has no columns.
fn read_flow(flow: Vec<Item>, reading: Reading, setting: &Setting<'_>, pieces: &mut Vec<Piece>) {
    let (spans, finished): (_, Vec<_>) = flow.into_iter().partition_map(|item| match item {
        Item::Span(span) => Either::Left(span),
        Item::Finished(piece) => Either::Right(piece),
    });
    let mut finished = finished.into_iter().peekable();
    // Text that wraps around a figure is not cut by it: the figure follows the paragraph.
    for piece in table::among_text(into_rows(spans), setting, reading.is_drawn_in_order) {
        let top = piece.block.rect.y0;
        pieces.extend(finished.peeking_take_while(|other| other.block.rect.y0 <= top));
        pieces.push(piece);
    }
    pieces.extend(finished);
}
