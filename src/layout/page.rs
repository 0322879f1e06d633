//! The layout of one page.

use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};

use super::columns::{self, Item, Reading};
use super::compose::{Composer, Piece};
use super::frame::Frame;
use super::line::{Line, into_rows};
use super::paragraphs::{self, Setting};
use super::rules::Rules;
use super::words::{self, Runs};
use super::{figures, glyphs, ocr, share, table, tokens};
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
        let frame = tsv.map_or_else(|| Frame::turn_upright(&mut content), |_| Frame::default());
        let rules = Rules::new(&content.shapes);
        let mut runs = words::runs(&content);
        runs.upright = words::spans(runs.upright, &rules);
        runs.upright.iter_mut().chain(&mut runs.sideways).for_each(words::restore_letter_order);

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
        let mut pieces = lay_out(&content, &rules, runs, is_scan);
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

fn lay_out(content: &Content, rules: &Rules, mut runs: Runs, is_scan: bool) -> Vec<Piece> {
    let page = Rect::new(0.0, 0.0, content.width, content.height);
    let is_drawn_in_order = !is_scan && !columns::is_drawn_across(&runs.upright);
    let runs_backwards = |span: &Line| span.first().text.contains(tokens::is_right_to_left);
    let is_right_to_left = share(&runs.upright, runs_backwards) > 0.5;
    let mut finished = table::take_ruled(rules, &content.shapes, &mut runs);
    let is_free = |rect: Rect| !finished.iter().any(|table| table.block.rect.holds_centre_of(rect));
    let shapes = content.shapes.iter().copied().filter(|shape| is_free(shape.rect)).collect_vec();
    finished.extend(figures::take(&shapes, rules, page, &mut runs));

    let Runs { upright: mut spans, sideways } = runs;
    paragraphs::add_drawn_bullets(&mut spans, &shapes);

    let items = spans.into_iter().map(Item::Span).chain(finished.into_iter().map(Item::Finished));
    let flows = columns::flows(items.collect(), Reading { is_drawn_in_order, is_right_to_left });
    let size_tolerance = if is_scan { 1.3 } else { 1.1 };
    let setting = Setting { rules, size_tolerance, is_drawn_in_order };
    let mut pieces = paragraphs::rejoin(flows.into_iter().flat_map(|flow| read(flow, &setting)));

    let wraps = |a: &Line, b: &Line| a.rect.grown(0.6 * a.size).intersects(b.rect);
    let asides = sideways.chunk_by(wraps);
    pieces.extend(asides.map(|lines| Composer::paragraph(BlockKind::Paragraph, lines)));
    pieces
}

/// The blocks of a part of the page that has no columns.
fn read(flow: Vec<Item>, setting: &Setting<'_>) -> Vec<Piece> {
    let (spans, finished): (_, Vec<_>) = flow.into_iter().partition_map(|item| match item {
        Item::Span(span) => Either::Left(span),
        Item::Finished(piece) => Either::Right(piece),
    });
    let (mut pieces, mut finished) = (Vec::new(), finished.into_iter().peekable());
    // Text that wraps around a figure is not cut by it: the figure follows the paragraph.
    for piece in table::among_text(into_rows(spans), setting) {
        let top = piece.block.rect.y0;
        pieces.extend(finished.peeking_take_while(|other| other.block.rect.y0 <= top));
        pieces.push(piece);
    }
    pieces.extend(finished);
    pieces
}
