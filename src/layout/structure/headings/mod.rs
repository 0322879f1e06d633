//! Headings and their levels: from the bookmarks where there are any, and from type elsewhere.

mod looks;
mod neighbours;
mod wording;

use std::cmp::Reverse;
use std::iter::repeat;

use itertools::Itertools;

use self::looks::Looks;
use self::wording::{UNNUMBERED, depth};
use super::{Body, Sheet, folded, is_text};
use crate::document::{BlockKind, Destination, OutlineEntry};
use crate::layout::compose::Piece;
use crate::layout::tokens;

const MAX_LEVEL: usize = 6;

/// How much a heading stands out. The fields are in the order of their weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Prominence {
    size: u32,
    /// How deep its number is, as in `2.1`, or its name, as "Part" is above "Item".
    depth: Reverse<u8>,
    is_bold: bool,
    is_capitals: bool,
    is_upright: bool,
}

struct Heading {
    sheet: usize,
    piece: usize,
    prominence: Prominence,
    /// The level of the bookmark that leads to it.
    bookmarked: Option<u8>,
}

pub fn mark(sheets: &mut [Sheet], outline: &[OutlineEntry], body: Body) {
    let bookmarks = outline.iter().into_group_map_by(|entry| entry.destination.page);
    sheets.iter_mut().for_each(|sheet| join_lines(sheet, body));
    let mut headings = Vec::new();
    for (sheet_index, sheet) in sheets.iter().enumerate() {
        let bookmarked = bookmarked(sheet, bookmarks.get(&sheet.number).map_or(&[], Vec::as_slice));
        let stands_out = Looks::new(sheet, body, sheets.len()).headings();
        for (index, piece) in sheet.pieces.iter().enumerate() {
            if bookmarked[index].is_some() || stands_out[index] {
                let (prominence, bookmarked) = (prominence(piece, sheet), bookmarked[index]);
                headings.push(Heading { sheet: sheet_index, piece: index, prominence, bookmarked });
            }
        }
    }

    // The headings whose sections are open, outermost first.
    let mut open: Vec<&Heading> = Vec::new();
    for heading in &headings {
        while open.last().is_some_and(|outer| !contains(outer, heading)) {
            open.pop();
        }
        open.push(heading);
        let level = open.len().min(MAX_LEVEL) as u8;
        sheets[heading.sheet].pieces[heading.piece].block.kind = BlockKind::Heading { level };
    }
}

fn contains(outer: &Heading, inner: &Heading) -> bool {
    match (outer.bookmarked, inner.bookmarked) {
        (Some(outer), Some(inner)) => outer < inner,
        (None, Some(_)) => false,
        (Some(_), None) => {
            outer.prominence != inner.prominence && outer.prominence.size >= inner.prominence.size
        }
        // The large type of a cover heads nothing on later pages.
        (None, None) => {
            outer.prominence > inner.prominence
                && (outer.sheet > 0 || inner.sheet == 0 || outer.prominence.depth.0 < UNNUMBERED)
        }
    }
}

/// The level of the bookmark that names each block of a page.
fn bookmarked(sheet: &Sheet, bookmarks: &[&OutlineEntry]) -> Vec<Option<u8>> {
    let mut levels = vec![None; sheet.pieces.len()];
    if bookmarks.is_empty() {
        return levels;
    }
    let short = sheet.pieces.iter().enumerate().filter(|(_, p)| is_text(p) && p.line_count <= 4);
    let texts =
        short.take(500).map(|(index, piece)| (index, folded(&piece.block.text))).collect_vec();
    for bookmark in bookmarks.iter().take(500) {
        let title = folded(&bookmark.title);
        // Either may carry a number or a word such as "Chapter" that the other lacks.
        let ends_with = |long: &str, short: &str| {
            short.len() > 2
                && long.ends_with(short)
                && long.len() - short.len() <= 10.min(short.len())
        };
        let named =
            texts.iter().filter(|(_, text)| ends_with(text, &title) || ends_with(&title, text));
        let distance =
            |index: usize| (sheet.pieces[index].block.rect.y0 - bookmark.destination.y).abs();
        let free = named.map(|&(index, _)| index).filter(|&index| levels[index].is_none());
        if let Some(index) = free.min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            levels[index] = Some(bookmark.level);
        }
    }
    levels
}

/// Joins the lines of a title that a line break or wide leading has parted, and its number to it.
fn join_lines(sheet: &mut Sheet, body: Body) {
    let large = neighbours::LARGE * looks::local_body(sheet, body).size;
    let continues = |above: &Piece, below: &Piece| {
        let (upper, lower, em) = (above.block.rect, below.block.rect, below.size);
        let offsets =
            [upper.x0 - lower.x0, upper.x1 - lower.x1, upper.centre_x() - lower.centre_x()];
        let Some(space) = neighbours::space_between(above, below) else { return false };
        let is_number = || tokens::section_depth(&above.block.text).is_some() && space < 2.0;
        let is_line = || {
            (above.size - em).abs() < 0.03 * em
                && above.style == below.style
                && above.line_count + below.line_count <= 4
                && space < 0.6
                && !above.block.text.ends_with(['.', '?', '!'])
        };
        is_text(above)
            && below.block.kind == BlockKind::Paragraph
            && em.min(above.size) > large
            && offsets.iter().any(|offset| offset.abs() < 0.5 * em)
            && depth(&below.block.text) == UNNUMBERED
            && (is_line() || is_number())
    };
    for piece in std::mem::take(&mut sheet.pieces) {
        match sheet.pieces.last_mut().filter(|above| continues(above, &piece)) {
            Some(above) => {
                (above.size, above.style) = (piece.size, piece.style);
                above.append(piece);
            }
            None => sheet.pieces.push(piece),
        }
    }
}

fn prominence(piece: &Piece, sheet: &Sheet) -> Prominence {
    Prominence {
        // Sizes on a scan are too rough to rank by, so all its headings are peers.
        size: if sheet.is_scan { u32::MAX } else { piece.size.round() as u32 },
        depth: Reverse(depth(&piece.block.text)),
        is_bold: piece.style.bold,
        is_capitals: !sheet.is_scan && tokens::is_capitals(&piece.block.text),
        is_upright: !piece.style.italic,
    }
}

pub fn outline(sheets: &[Sheet]) -> Vec<OutlineEntry> {
    let entry = |page, Piece { block, .. }: &Piece| {
        let BlockKind::Heading { level } = block.kind else { return None };
        let destination = Destination { page, y: block.rect.y0 };
        Some(OutlineEntry { title: block.text.clone(), level, destination })
    };
    let pieces = sheets.iter().flat_map(|sheet| repeat(sheet.number).zip(&sheet.pieces));
    pieces.filter_map(|(page, piece)| entry(page, piece)).collect()
}
