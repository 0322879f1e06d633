//! Headings and their levels: from the bookmarks where there are any, and from type elsewhere.

use std::cmp::Reverse;
use std::iter::repeat;

use itertools::Itertools;

use super::{Body, Sheet, folded, is_text};
use crate::document::{BlockKind, Destination, OutlineEntry};
use crate::layout::compose::Piece;
use crate::layout::{median, tokens};

const MAX_LEVEL: usize = 6;
const MAX_WORDS: usize = 30;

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
    let mut headings = Vec::new();
    for (sheet_index, sheet) in sheets.iter().enumerate() {
        let bookmarked = bookmarked(sheet, bookmarks.get(&sheet.number).map_or(&[], Vec::as_slice));
        let body = local_body(sheet, body);
        for (index, piece) in sheet.pieces.iter().enumerate() {
            if bookmarked[index].is_some() || stands_out(sheet, index, body) {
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

/// Slides and brochures set their text at another size on each page.
fn local_body(sheet: &Sheet, body: Body) -> Body {
    let texts = || sheet.pieces.iter().filter(|piece| is_text(piece));
    let sizes = texts().flat_map(|piece| piece.block.words.iter().map(|_| piece.size));
    let size = median(sizes).filter(|_| texts().count() > 1).unwrap_or(body.size);
    Body { size: if sheet.is_scan { size } else { size.max(body.size) }, ..body }
}

fn stands_out(sheet: &Sheet, index: usize, body: Body) -> bool {
    let piece = &sheet.pieces[index];
    let text = piece.block.text.as_str();
    if !is_text(piece) || piece.line_count > 4 || text.len() > 12 * MAX_WORDS {
        return false;
    }
    let words = tokens::word_count(text);
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let first = text.split(' ').next().unwrap_or_default();
    let is_worded = letters >= 2 && 5 * letters >= 2 * text.chars().count();
    if words > MAX_WORDS || !is_worded || tokens::is_bullet(first) {
        return false;
    }
    let ratio = piece.size / body.size;
    if sheet.is_scan {
        let is_largest =
            sheet.pieces.iter().filter(|p| is_text(p) && p.size > piece.size).count() < 2;
        let is_high = piece.block.rect.y0 < 0.22 * sheet.height;
        return letters >= 4 && (ratio >= 1.45 || (is_largest && is_high && ratio >= 1.1));
    }
    let is_sentence =
        text.ends_with(['.', ',', ';', '。']) && words > 8 && depth(text) == UNNUMBERED;
    let is_aside = text.starts_with('(') && text.ends_with(')') || tokens::starts_lowercase(text);
    if ratio >= 1.15 {
        return ratio >= 1.5 || !(is_sentence || is_aside || piece.line_count > 3);
    }
    if ratio < 0.88 || is_sentence || is_aside || piece.line_count > 3 {
        return false;
    }
    let leads_text = sheet.pieces.get(index + 1).is_some_and(|next| next.block.text.len() > 80);
    let is_subsection = tokens::section_depth(first) > Some(1);
    let is_plain_title = piece.line_count == 1
        && words <= 12
        && leads_text
        && !tokens::ends_sentence(text)
        && piece.block.kind == BlockKind::Paragraph
        && (piece.style.italic || tokens::is_capitals(text) || is_subsection);
    (piece.style.bold && !body.is_bold) || is_plain_title
}

const UNNUMBERED: u8 = 9;

fn depth(text: &str) -> u8 {
    let mut words = text.split(' ');
    let first = words.next().unwrap_or_default();
    let is_counted = words.next().is_some_and(|word| {
        let number = word.trim_end_matches(['.', ':']);
        number.starts_with(char::is_numeric)
            || number.chars().all(|c| matches!(c, 'I' | 'V' | 'X' | 'A'..='F'))
    });
    match &*first.to_lowercase() {
        "part" | "book" if is_counted => 0,
        "chapter" | "item" | "article" | "appendix" if is_counted => 1,
        "section" | "note" if is_counted => 2,
        _ => tokens::section_depth(first).map_or(UNNUMBERED, |depth| depth + 1),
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
