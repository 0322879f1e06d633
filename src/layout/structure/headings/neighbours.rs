//! What the blocks before and after one say about whether it is a heading.

use itertools::Itertools;

use super::wording::{UNNUMBERED, depth};
use crate::document::{Block, BlockKind, Rect};
use crate::layout::compose::Piece;
use crate::layout::structure::{is_running, is_text};
use crate::layout::tokens;

/// The ratios to the size of the text from which type looks large, and looks like display type.
pub const LARGE: f32 = 1.15;
pub const DISPLAY: f32 = 1.5;
/// How far below a heading its text may start, in ems.
pub const REACH: f32 = 3.5;
/// The fewest like blocks in a row that are a list, and no stack of headings.
const MIN_SERIES: usize = 4;

/// The white space under one block and over another, in ems, unless they are in different columns.
pub fn space_between(above: &Piece, below: &Piece) -> Option<f32> {
    let (upper, lower) = (above.block.rect, below.block.rect);
    let em = above.size.max(below.size).max(1.0);
    (lower.y0 > upper.centre_y() && upper.overlap_x(lower) > -2.0 * em)
        .then(|| (lower.y0 - upper.y1) / em)
}

/// Whether a block numbers the heading under it, as "Chapter 2" may.
pub fn names_chapter(label: &Piece, heading: &Piece) -> bool {
    let Block { text, words, .. } = &label.block;
    is_text(label)
        && words.len() == 2
        && depth(text) < UNNUMBERED
        && tokens::section_depth(&text[..words[0].end as usize]).is_none()
        && space_between(label, heading).is_some_and(|ems| ems < REACH)
}

/// Unmarks each long series of like blocks with no text between, which is a list of names or
/// labels. Its first may still head the page, and its last what follows.
pub fn drop_series(pieces: &[Piece], found: &mut [bool]) {
    let is_alike = |a: &Piece, b: &Piece| {
        a.style == b.style && (a.size - b.size).abs() < 0.1 && depth(&b.block.text) == UNNUMBERED
    };
    let marked = pieces.iter().zip(found.iter().copied()).collect_vec();
    let mut end = 0;
    for series in marked.chunk_by(|a, b| a.1 && b.1 && is_alike(a.0, b.0)) {
        let start = end;
        end += series.len();
        if series.len() >= MIN_SERIES {
            let heads_page = pieces[..start].iter().rev().all(is_running);
            let heads_text = pieces.get(end).is_some_and(|next| next.line_count > 1);
            found[start + usize::from(heads_page)..end - usize::from(heads_text)].fill(false);
        }
    }
}

/// Whether a block is the lighter line that is set over a title to say what kind of thing follows.
pub fn is_kicker(piece: &Piece, title: &Piece) -> bool {
    !piece.style.bold
        && title.size > DISPLAY * piece.size
        && space_between(piece, title).is_some_and(|ems| ems < 1.0)
}

/// Whether a block is only the stressed end of the sentence above it.
pub fn runs_into(text: &Piece, piece: &Piece) -> bool {
    is_text(text)
        && !tokens::ends_sentence(&text.block.text)
        && piece.block.text.ends_with('.')
        && !text.style.bold
        && space_between(text, piece).is_some_and(|ems| ems < 0.6)
}

/// Whether a block stands over some of a table's columns, and not over the table.
pub fn heads_a_column(piece: &Piece, next: &Piece) -> bool {
    let (Rect { x0, .. }, table) = (piece.block.rect, next.block.rect);
    matches!(next.block.kind, BlockKind::Table(_))
        && x0 > table.centre_x()
        && space_between(piece, next).is_some_and(|ems| ems < 1.5)
}

/// Whether a line that only space marks stands between two paragraphs, worded as no sentence is.
pub fn parts_paragraphs(before: Option<&Piece>, piece: &Piece, after: &Piece) -> bool {
    let Block { text, rect, .. } = &piece.block;
    tokens::word_count(text) <= 8
        && !text.contains([':', ',', '?'])
        && text.ends_with(char::is_alphabetic)
        && after.line_count > 1
        && after.block.kind == BlockKind::Paragraph
        && (rect.x0 - after.block.rect.x0).abs() < piece.size
        && rect.width() < 0.6 * after.block.rect.width()
        && before.is_none_or(|it| is_text(it) && it.block.text.ends_with('.'))
}
