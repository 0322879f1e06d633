//! What belongs to a table or figure: its caption, its title, and its part on the page before.

use itertools::Itertools;

use super::{Sheet, folded, is_heading, is_running, is_text};
use crate::document::{Block, BlockId, BlockKind, Rect, Table};
use crate::layout::compose::Piece;
use crate::layout::tokens::{self, Captioned};
use crate::text::quantity::{CURRENCY_SIGNS, UnitNote};
use crate::text::sentences;

/// How far from its table or figure a caption or title may stand, in ems.
const REACH: f32 = 4.0;
const MAX_TITLE_BLOCKS: usize = 4;
/// How many blocks before and after are searched for a caption.
const WINDOW: usize = 40;

pub fn link(sheets: &mut [Sheet]) {
    for sheet in sheets.iter_mut() {
        link_captions(sheet);
        for index in 0..sheet.pieces.len() {
            add_title(sheet, index);
            add_unit(&mut sheet.pieces[..=index]);
            resume(&mut sheet.pieces[..=index]);
        }
    }
    for index in 1..sheets.len() {
        let (before, after) = sheets.split_at_mut(index);
        link_continuation(&before[index - 1], &mut after[0]);
    }
}

fn caption_slot(block: &mut Block) -> Option<&mut Option<BlockId>> {
    match &mut block.kind {
        BlockKind::Table(table) => Some(&mut table.caption),
        BlockKind::Figure(figure) => Some(&mut figure.caption),
        _ => None,
    }
}

fn distance(a: Rect, b: Rect) -> f32 {
    (-a.overlap_y(b)).max(0.0) + 3.0 * (-a.overlap_x(b)).max(0.0)
}

/// Pairs captions with tables and figures, the closest pairs first.
fn link_captions(sheet: &mut Sheet) {
    let pieces = &sheet.pieces;
    let captions = pieces.iter().enumerate().filter(|(_, p)| p.block.kind == BlockKind::Caption);
    let pairs = captions.flat_map(|(caption, piece)| {
        let captioned = tokens::caption_of(&piece.block.text);
        let near = caption.saturating_sub(WINDOW)..pieces.len().min(caption + WINDOW);
        near.filter_map(move |target| {
            let is_table = match pieces[target].block.kind {
                BlockKind::Table(_) => true,
                BlockKind::Figure(_) => false,
                _ => return None,
            };
            // A table may be printed as a picture, and a figure may be a grid of text.
            let is_other_kind =
                captioned == Some(if is_table { Captioned::Figure } else { Captioned::Table });
            let ems = distance(piece.block.rect, pieces[target].block.rect) / piece.size;
            (ems < 1.5 * REACH).then_some((ems + REACH * f32::from(is_other_kind), caption, target))
        })
    });
    let mut is_taken = vec![false; pieces.len()];
    for (_, caption, target) in pairs.sorted_by(|a, b| a.0.total_cmp(&b.0)) {
        let is_figure = matches!(sheet.pieces[target].block.kind, BlockKind::Figure(_));
        // The panels of one figure share a caption.
        if (is_figure || !is_taken[caption])
            && let Some(slot @ None) = caption_slot(&mut sheet.pieces[target].block)
        {
            *slot = Some(BlockId { page: sheet.number, index: caption as u32 });
            is_taken[caption] = true;
        }
    }
}

/// The blocks just above one that name it, nearest first: units, subtitles, then a heading.
fn title_blocks(pieces: &[Piece], index: usize) -> Vec<usize> {
    let mut below = pieces[index].block.rect;
    let mut blocks = Vec::new();
    for (above, piece) in pieces[..index].iter().enumerate().rev().take(MAX_TITLE_BLOCKS) {
        let Block { rect, text, kind, .. } = &piece.block;
        let is_name = is_heading(piece) || *kind == BlockKind::Caption;
        let is_line = is_text(piece) && piece.line_count <= 3 && !text.ends_with('.');
        let introduces = is_text(piece) && blocks.len() <= 1 && is_introduction(text);
        let has_name = blocks.last().is_some_and(|&last: &usize| is_heading(&pieces[last]));
        let is_stacked = is_heading(piece) && below.y0 - rect.y1 < piece.size;
        if rect.y0 > below.y0
            || below.y0 - rect.y1 > REACH * piece.size
            || rect.overlap_x(pieces[index].block.rect) < -REACH * piece.size
            || !(is_name || is_line || introduces)
            || (has_name && !is_stacked)
        {
            break;
        }
        blocks.push(above);
        below = *rect;
    }
    blocks
}

fn add_title(sheet: &mut Sheet, index: usize) {
    let Some(&mut caption) = caption_slot(&mut sheet.pieces[index].block) else { return };
    let mut blocks = title_blocks(&sheet.pieces, index);
    let is_caption = |block: &usize| sheet.pieces[*block].block.kind == BlockKind::Caption;
    if let Some(caption) = caption.map(|id| id.index as usize) {
        // Only the lines between a table and its caption add to that.
        blocks.truncate(blocks.iter().position(|&block| block == caption).unwrap_or(0));
        blocks.push(caption);
    } else if let Some(foreign) = blocks.iter().position(is_caption) {
        blocks.truncate(foreign);
    }
    let heading = blocks.iter().copied().find(|&block| is_heading(&sheet.pieces[block]));
    let mut texts = blocks.iter().rev().map(|&block| match &sheet.pieces[block] {
        piece if is_text(piece) => introduction(&piece.block.text),
        piece => &piece.block.text,
    });
    let title = Some(texts.join("\n").replace("\n(", " (")).filter(|title| !title.is_empty());
    match &mut sheet.pieces[index].block.kind {
        BlockKind::Table(table) => table.title = title,
        BlockKind::Figure(figure) if caption.is_none() => {
            figure.caption =
                heading.map(|index| BlockId { page: sheet.number, index: index as u32 });
        }
        _ => {}
    }
}

fn is_introduction(text: &str) -> bool {
    text.ends_with(':') || text.contains("following table") || text.contains("table below")
}

/// The sentence of a paragraph that introduces what follows it, or else the last.
fn introduction(text: &str) -> &str {
    let all = sentences(text).into_iter().map(|sentence| &text[sentence]).collect_vec();
    all.iter().rfind(|sentence| is_introduction(sentence)).or(all.last()).unwrap_or(&text)
}

/// Finds the unit of the last piece, if it is a table. Sums of money that state none have the scale
/// that the page gives above them, in a heading or on a line of its own.
fn add_unit(pieces: &mut [Piece]) {
    let [above @ .., piece] = pieces else { return };
    let Block { kind: BlockKind::Table(table), text, .. } = &mut piece.block else { return };
    table.find_unit();
    let has_own = || table.column_headers().iter().any(|header| UnitNote::find(header).is_some());
    if table.unit.is_none() && text.contains(CURRENCY_SIGNS) && !has_own() {
        let mut lines = above.iter().rev().take(WINDOW).filter(|piece| piece.line_count <= 4);
        table.unit = lines.find_map(|piece| {
            let text = &piece.block.text;
            let note = UnitNote::find(text).filter(|note| !note.scales.is_empty())?;
            // "(a) In billions" holds only for what bears its mark.
            let is_marked = piece.block.kind == BlockKind::Footnote
                || text.split(' ').next().is_some_and(tokens::is_marker);
            let is_bare = note.range.len() == text.len() && !is_marked;
            let is_general = is_heading(piece) || is_running(piece) || is_bare;
            is_general.then(|| text[note.range].to_owned())
        });
    }
}

fn is_continued_note(text: &str) -> bool {
    let text = folded(text);
    ["continued", "contd", "fortsetzung", "续表"].iter().any(|word| text.contains(word))
}

/// Links a table that starts a page to a like one that ends the page before.
fn link_continuation(before: &Sheet, sheet: &mut Sheet) {
    let is_aside = |piece: &Piece| {
        let Block { kind, text, rect, .. } = &piece.block;
        let is_short = piece.line_count <= 2 && rect.height() < 40.0;
        kind.is_running() || *kind == BlockKind::Footnote || (is_short && is_continued_note(text))
    };
    let Some(last) = before.pieces.iter().rposition(|piece| !is_aside(piece)) else { return };
    let is_table = |piece: &Piece| matches!(piece.block.kind, BlockKind::Table(_));
    let Some(first) = sheet.pieces.iter().position(is_table) else { return };
    let (above, [piece, ..]) = sheet.pieces.split_at_mut(first) else { return };
    let BlockKind::Table(earlier) = &before.pieces[last].block.kind else { return };
    let BlockKind::Table(table) = &mut piece.block.kind else { return };

    let is_announced = above.iter().any(|piece| !is_running(piece) && is_aside(piece));
    let starts_page = above.iter().all(is_aside) || (is_announced && above.len() <= 6);
    let headers = |table: &Table| folded(&table.column_headers().concat());
    let repeats_header = table.header_rows > 0 && headers(table) == headers(earlier);
    let is_as_wide = table.rows[0].len() == earlier.rows[0].len();
    // The first row of a table of text passes for a header, unless it is set like none.
    let lacks_header = table.header_rows == 0 || (is_as_wide && !piece.has_marked_header);
    if !starts_page || !(repeats_header || (is_as_wide && (lacks_header || is_announced))) {
        return;
    }
    table.continues = Some(BlockId { page: before.number, index: last as u32 });
    table.title = earlier.title.clone().or(table.title.take());
    table.unit = table.unit.take().or(earlier.unit.clone());
    if !repeats_header && lacks_header {
        prepend_header(&mut piece.block, earlier);
    }
}

/// Gives the last piece, if it is a table that only a label or a gap parts from a like one above,
/// the header and unit of that.
fn resume(pieces: &mut [Piece]) {
    let [above @ .., piece] = pieces else { return };
    let is_label = |piece: &&Piece| piece.line_count == 1 && piece.block.kind != BlockKind::Caption;
    let labels = above.iter().rev().take(2).take_while(is_label).count();
    let Some(Piece { block: before, .. }) = above.iter().nth_back(labels) else { return };
    let (own, em) = (piece.block.rect, piece.size);
    let is_in_line = (own.x1 - before.rect.x1).abs() < 2.0 * em
        && (0.0..(2.0 + 2.0 * labels as f32) * em).contains(&(own.y0 - before.rect.y1));
    if let (BlockKind::Table(earlier), BlockKind::Table(table)) =
        (&before.kind, &mut piece.block.kind)
        && is_in_line
        && table.header_rows == 0
        && earlier.header_rows > 0
        && table.rows[0].len() == earlier.rows[0].len()
        && table.rows[0].len() > 2
    {
        table.unit = table.unit.take().or(earlier.unit.clone());
        prepend_header(&mut piece.block, earlier);
    }
}

/// Gives a table the header of its earlier part. Those words have no place in its block.
fn prepend_header(block: &mut Block, earlier: &Table) {
    let BlockKind::Table(table) = &mut block.kind else { return };
    let header = &earlier.rows[..earlier.header_rows as usize];
    table.rows.splice(0..0, header.iter().cloned());
    table.header_rows = earlier.header_rows;
    table.spans.iter_mut().for_each(|span| span.row += earlier.header_rows);
    table.spans.splice(0..0, earlier.spans.iter().copied().filter(|s| s.row < earlier.header_rows));
    let own = std::mem::replace(&mut block.text, table.text());
    for word in &mut block.words {
        *word = word.shifted((block.text.len() - own.len()) as u32);
    }
}
