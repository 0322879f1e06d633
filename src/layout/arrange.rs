//! A page's runs of words and its shapes, arranged as blocks in reading order.

use itertools::{Either, Itertools};

use super::columns::{self, Item, Reading};
use super::compose::{Composer, Piece};
use super::line::{Line, into_rows};
use super::paragraphs::{self, Setting};
use super::rules::Rules;
use super::typewriter::Typewriters;
use super::words::Runs;
use super::{code, figures, line_numbers, share, table, tokens, watermarks};
use crate::document::{BlockKind, Rect};
use crate::pdf::Content;

pub fn pieces(content: &Content, rules: &Rules, mut runs: Runs, is_scan: bool) -> Vec<Piece> {
    let page = Rect::new(0.0, 0.0, content.width, content.height);
    let watermark = watermarks::take(&mut runs, &content.shapes, page);
    line_numbers::remove(&mut runs.upright, rules);
    let typewriters = Typewriters::new(content, &runs.upright);
    let is_drawn_in_order = !is_scan && !columns::is_drawn_across(&runs.upright);
    let runs_backwards = |span: &Line| span.first().text.contains(tokens::is_right_to_left);
    let is_right_to_left = share(&runs.upright, runs_backwards) > 0.5;
    let mut finished = table::take_ruled(rules, &content.shapes, &mut runs);
    let is_free = |rect: Rect| !finished.iter().any(|table| table.block.rect.holds_centre_of(rect));
    let mut shapes =
        content.shapes.iter().copied().filter(|shape| is_free(shape.rect)).collect_vec();
    code::drop_frames(&mut shapes, &runs.upright, &typewriters);
    finished.extend(figures::take(&shapes, rules, page, &mut runs));

    let Runs { upright: mut spans, sideways } = runs;
    paragraphs::add_drawn_bullets(&mut spans, &shapes);

    let items = spans.into_iter().map(Item::Span).chain(finished.into_iter().map(Item::Finished));
    let flows = columns::flows(items.collect(), Reading { is_drawn_in_order, is_right_to_left });
    let size_tolerance = if is_scan { 1.3 } else { 1.1 };
    let setting = Setting { rules, size_tolerance, is_drawn_in_order };
    let read = flows.into_iter().flat_map(|flow| read(flow, &typewriters, &setting));
    let mut pieces = paragraphs::rejoin(read);

    let wraps = |a: &Line, b: &Line| a.rect.grown(0.6 * a.size).intersects(b.rect);
    let asides = sideways.chunk_by(wraps);
    pieces.extend(asides.map(|lines| Composer::paragraph(BlockKind::Paragraph, lines)));
    pieces.extend(watermark);
    pieces
}

/// The blocks of a part of the page that has no columns.
fn read(flow: Vec<Item>, typewriters: &Typewriters, setting: &Setting<'_>) -> Vec<Piece> {
    let (spans, finished): (_, Vec<_>) = flow.into_iter().partition_map(|item| match item {
        Item::Span(span) => Either::Left(span),
        Item::Finished(piece) => Either::Right(piece),
    });
    let (mut pieces, mut finished) = (Vec::new(), finished.into_iter().peekable());
    // Text that wraps around a figure is not cut by it: the figure follows the paragraph.
    let read_text = |rows| table::among_text(rows, setting);
    for piece in code::among_text(into_rows(spans), typewriters, read_text) {
        let top = piece.block.rect.y0;
        pieces.extend(finished.peeking_take_while(|other| other.block.rect.y0 <= top));
        pieces.push(piece);
    }
    pieces.extend(finished);
    pieces
}
