//! Footnotes, contents and bibliographies: text that is about the document, not of it.

use itertools::Itertools;

use super::{Body, Sheet, folded, is_heading, is_running, is_text};
use crate::document::{BlockKind, Link, LinkTarget, Rect};
use crate::layout::compose::Piece;
use crate::layout::{share, tokens};

const BIBLIOGRAPHY_TITLES: &str = "references bibliography workscited literaturecited \
    referencelist literatur literaturverzeichnis références bibliographie referencias 参考文献";
const CONTENTS_TITLES: &str = "contents tableofcontents listoffigures listoftables inhalt \
    inhaltsverzeichnis sommaire índice 目次 目录";

pub fn mark_footnotes(sheets: &mut [Sheet], body: Body) {
    for sheet in sheets {
        let is_small = |piece: &Piece| piece.size < 0.93 * body.size_over_notes;
        let mut follows_note = false;
        for index in 0..sheet.pieces.len() {
            let piece = &sheet.pieces[index];
            let rect = piece.block.rect;
            let is_above_text = || {
                sheet.pieces[index + 1..].iter().take(16).any(|other| {
                    other.block.rect.y0 > rect.y0
                        && other.block.rect.overlap_x(rect) > 0.0
                        && !(is_running(other) || (is_text(other) && is_small(other)))
                })
            };
            follows_note = is_text(piece)
                && rect.y1 > 0.55 * sheet.height
                && (is_small(piece) || piece.block.text.starts_with(tokens::is_superscript))
                && (follows_note || starts_with_note_mark(&piece.block.text))
                && !is_above_text();
            if follows_note {
                sheet.pieces[index].block.kind = BlockKind::Footnote;
                // The rest of a note from the page before has no mark.
                if let [.., text, rest] = &mut sheet.pieces[..index]
                    && is_text(rest)
                    && is_small(rest)
                    && !is_small(text)
                    && rest.line_count > 1
                    && (0.0..0.6 * rest.size).contains(&(rect.y0 - rest.block.rect.y1))
                {
                    rest.block.kind = BlockKind::Footnote;
                }
            }
        }
        // The notes of one column must not part its text from that of the next.
        sheet.pieces.sort_by_key(|piece| match piece.block.kind {
            BlockKind::Footnote => 1,
            BlockKind::Footer => 2,
            _ => 0,
        });
    }
}

fn starts_with_note_mark(text: &str) -> bool {
    let Some((mark, note)) = text.split_once(' ') else { return false };
    let number = mark.trim_matches(['(', ')', '.']);
    mark.starts_with(|c| tokens::is_superscript(c) || matches!(c, '*' | '∗' | '†' | '‡' | '§'))
        || (number.parse::<u8>().is_ok() && !tokens::starts_lowercase(note))
}

/// Marks the entries under a heading that announces a bibliography or the contents.
pub fn mark_sections(sheets: &mut [Sheet]) {
    let mut section = None;
    for piece in sheets.iter_mut().flat_map(|sheet| &mut sheet.pieces) {
        let text = &piece.block.text;
        let is_heading = is_heading(piece);
        if text.len() < 32 && (is_heading || is_text(piece)) {
            let title = folded(text.trim_start_matches(|c: char| !c.is_alphabetic()));
            if BIBLIOGRAPHY_TITLES.split(' ').contains(&*title) {
                section = Some((BlockKind::Bibliography, 0));
                continue;
            } else if is_contents_title(text) {
                section = Some((BlockKind::Contents, 0));
                continue;
            }
        }
        let Some((kind, misses)) = &mut section else { continue };
        let is_entry = match kind {
            BlockKind::Bibliography => is_text(piece) && is_reference(text),
            _ => {
                (is_text(piece) || is_heading) && piece.line_count <= 3 && ends_in_page_number(text)
            }
        };
        if is_entry {
            (piece.block.kind, *misses) = (kind.clone(), 0);
        } else if is_heading && *kind == BlockKind::Bibliography || *misses >= 3 {
            section = None;
        } else if is_text(piece) {
            *misses += 1;
            // The rest of an entry that a column's end cut off.
            if *kind == BlockKind::Bibliography && *misses == 1 && piece.line_count <= 6 {
                piece.block.kind = BlockKind::Bibliography;
            }
        }
    }
}

pub fn is_contents_title(text: &str) -> bool {
    CONTENTS_TITLES.split(' ').contains(&*folded(text))
}

/// Marks the entries of a page that is mostly short links to other pages.
pub fn mark_linked_contents(sheet: &mut Sheet, links: &[Link]) {
    let leaves_page =
        |link: &&Link| matches!(link.target, LinkTarget::Internal(to) if to.page != sheet.number);
    let areas: Vec<Rect> =
        links.iter().filter(leaves_page).map(|link| link.rect).take(300).collect();
    let is_link = |piece: &Piece| {
        let rect = piece.block.rect;
        is_text(piece)
            && areas.iter().map(|area| area.shared_area(rect)).sum::<f32>() > 0.5 * rect.area()
    };
    if areas.len() >= 6 && share(sheet.pieces.iter().filter(|piece| is_text(piece)), is_link) > 0.5
    {
        for piece in sheet.pieces.iter_mut().filter(|piece| is_link(piece)) {
            piece.block.kind = BlockKind::Contents;
        }
    }
}

fn is_reference(text: &str) -> bool {
    text.starts_with('[')
        || text.contains("http")
        || text.split(|c: char| !c.is_ascii_digit()).any(tokens::is_year)
}

fn ends_in_page_number(text: &str) -> bool {
    text.rsplit_once([' ', '.'])
        .is_some_and(|(_, last)| last.parse::<u16>().is_ok_and(|n| n < 1900))
}
