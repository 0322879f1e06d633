//! Which blocks look like headings: by their wording, their type, and the space around them.

use itertools::Itertools;

use super::neighbours::{
    DISPLAY, LARGE, REACH, drop_series, heads_a_column, is_kicker, names_chapter, parts_paragraphs,
    runs_into, space_between,
};
use super::wording::{MAX_WORDS, Wording};
use crate::document::{BlockKind, Rect};
use crate::layout::compose::{Piece, majority};
use crate::layout::structure::{Body, Sheet, folded, is_text};
use crate::layout::{median, tokens};

/// The share of a page's height, at its top and at its foot, in which running text starts.
const MARGIN: f32 = 0.062;
/// How many blocks at the top of a page may name the authors of a paper.
const MAX_BYLINE_BLOCKS: usize = 30;
/// How many blocks a heading is compared with, which bounds the work on a hostile page.
const MAX_BLOCKS: usize = 200;

/// A page, with the look of its running text.
pub struct Looks<'a> {
    sheet: &'a Sheet,
    body: Body,
    face: u16,
    colour: [u8; 3],
    /// The sizes of its two largest texts, the largest first.
    largest: [f32; 2],
    /// Whether the document is too short for its running text to show by recurring.
    is_alone: bool,
}

impl<'a> Looks<'a> {
    pub fn new(sheet: &'a Sheet, body: Body, page_count: usize) -> Self {
        let texts = || sheet.pieces.iter().filter(|piece| is_text(piece));
        let by_word = || texts().flat_map(|piece| piece.block.words.iter().map(move |_| piece));
        let mut sizes = texts().map(|piece| piece.size).k_largest_by(2, f32::total_cmp);
        let largest = [(); 2].map(|()| sizes.next().unwrap_or(0.0));
        Self {
            sheet,
            body: local_body(sheet, body),
            face: majority(by_word().map(|piece| piece.style.face)),
            colour: majority(by_word().map(|piece| piece.style.colour)),
            largest,
            is_alone: page_count < 3,
        }
    }

    /// Whether each block of the page is a heading.
    pub fn headings(&self) -> Vec<bool> {
        let pieces = &self.sheet.pieces;
        let mut found: Vec<bool> = (0..pieces.len()).map(|index| self.stands_out(index)).collect();
        for (index, (above, heading)) in pieces.iter().tuple_windows().enumerate() {
            if found[index + 1] {
                found[index] = (found[index] && !is_kicker(above, heading))
                    || (names_chapter(above, heading) && !self.is_in_margin(above));
            }
        }
        drop_series(pieces, &mut found);
        found[self.byline()].fill(false);
        found
    }

    /// The blocks between the title of a paper and its abstract.
    fn byline(&self) -> std::ops::Range<usize> {
        let front = self.sheet.pieces.iter().take(MAX_BYLINE_BLOCKS);
        let mut front = front.filter(|_| self.sheet.number == 1);
        let title = front.clone().position(|piece| is_text(piece) && piece.size == self.largest[0]);
        let end = front.position(|piece| folded(&piece.block.text).starts_with("abstract"));
        title.zip(end).map_or(0..0, |(title, end)| (title + 1).min(end)..end)
    }

    fn stands_out(&self, index: usize) -> bool {
        let pieces = &self.sheet.pieces;
        let piece = &pieces[index];
        let Some(wording) = Wording::of(piece) else { return false };
        let ratio = piece.size / self.body.size;
        if self.sheet.is_scan {
            let is_largest = piece.size >= self.largest[1];
            let is_high = piece.block.rect.y0 < 0.22 * self.sheet.height;
            return wording.letters >= 4
                && (ratio >= 1.45 || (is_largest && is_high && ratio >= 1.1));
        }
        let is_content = |piece: &&Piece| !piece.block.kind.is_running();
        let before = pieces[..index].last().filter(is_content);
        let next = pieces.get(index + 1).filter(is_content);
        if ratio >= DISPLAY {
            return !wording.is_sentence || piece.size >= self.largest[0];
        }
        if wording.is_sentence || wording.is_aside || piece.line_count > 3 {
            return false;
        }
        if self.is_in_margin(piece) || before.is_some_and(|text| runs_into(text, piece)) {
            return false;
        }
        let below = next.and_then(|next| space_between(piece, next));
        let is_bold = piece.style.bold && !self.body.is_bold;
        if ratio >= LARGE {
            // What stands by itself under a title is a subtitle, a date or a name.
            let is_stranded = piece.size < self.largest[0]
                && self.space_under(piece).map_or(self.is_alone, |ems| ems > 1.5 * REACH);
            return is_bold || !(is_stranded || wording.words > MAX_WORDS * 2 / 3);
        }
        if is_bold && ratio >= 0.88 {
            return !next.is_some_and(|next| heads_a_column(piece, next));
        }
        let is_over_text = below.is_some_and(|ems| ems < REACH);
        next.filter(|_| wording.is_title && is_over_text && piece.line_count <= 2)
            .is_some_and(|text| self.introduces(piece, text, before, &wording))
    }

    /// Whether a short line of ordinary size and weight is set apart from the text that it is over.
    fn introduces(
        &self,
        piece: &Piece,
        text: &Piece,
        before: Option<&Piece>,
        wording: &Wording,
    ) -> bool {
        let (style, title) = (piece.style, piece.block.text.as_str());
        let is_long = text.block.text.len() > 80;
        let is_one_line = piece.line_count == 1 && piece.block.kind == BlockKind::Paragraph;
        let is_subsection = wording.is_numbered && tokens::section_depth(wording.first) != Some(1);
        let is_stressed = style.italic || tokens::is_capitals(title) || is_subsection;
        if is_stressed && is_one_line && is_long && !title.ends_with(':') {
            return piece.size > 0.88 * self.body.size.min(text.size);
        }

        let above = before.and_then(|before| space_between(before, piece));
        let below = space_between(piece, text).unwrap_or(0.0);
        if !(is_text(text) || text.block.kind == BlockKind::Contents)
            || tokens::starts_lowercase(&text.block.text)
            || piece.size < 0.93 * text.size
            || above.is_some_and(|above| above < 0.4_f32.max(below - 0.3))
        {
            return false;
        }
        let is_larger = piece.size > LARGE * text.size;
        let is_coloured =
            differ(style.colour, text.style.colour) && differ(style.colour, self.colour);
        let is_stronger = is_coloured || (style.bold && !text.style.bold);
        let is_other_type = (style.face != text.style.face
            && (style.face != self.face || is_larger))
            || piece.size > 1.04 * text.size.max(self.body.size);
        let is_marked = match title.ends_with(':') {
            true => is_stronger && wording.words <= 5,
            false => is_stronger || (is_other_type && !style.italic),
        };
        let leads_text = is_long || is_larger || text.block.kind == BlockKind::ListItem;
        (is_marked && leads_text)
            || (is_one_line && is_long && parts_paragraphs(before, piece, text))
    }

    /// The boxes of the page's other blocks.
    fn others(&self, piece: &Piece) -> impl Iterator<Item = Rect> {
        let rects = self.sheet.pieces.iter().take(MAX_BLOCKS).map(|other| other.block.rect);
        rects.filter(|&other| other != piece.block.rect)
    }

    /// The white space from a block down to the next of any column, in ems.
    fn space_under(&self, piece: &Piece) -> Option<f32> {
        let rect = piece.block.rect;
        let lower = self.others(piece).filter(|other| other.y0 > rect.centre_y());
        lower.map(|other| (other.y0 - rect.y1) / piece.size).reduce(f32::min)
    }

    /// Whether a line is where running text would be, and heads nothing there.
    fn is_in_margin(&self, piece: &Piece) -> bool {
        let (rect, height) = (piece.block.rect, self.sheet.height);
        let is_at_top = rect.y0 < MARGIN * height;
        let is_level = |other: Rect| other.overlap_y(rect) > 0.5 * other.height();
        self.is_alone
            && piece.line_count == 1
            && (is_at_top || rect.y1 > (1.0 - MARGIN) * height)
            && (self.space_under(piece).is_none_or(|ems| ems > REACH)
                || (is_at_top && self.others(piece).any(is_level)))
    }
}

/// Slides and brochures set their text at another size on each page.
pub fn local_body(sheet: &Sheet, body: Body) -> Body {
    let title = sheet.title();
    let others =
        sheet.pieces.iter().enumerate().filter(|&(at, it)| is_text(it) && Some(at) != title);
    let sizes = others.flat_map(|(_, piece)| piece.block.words.iter().map(|_| piece.size));
    let size = median(sizes).unwrap_or(body.size);
    Body { size: if sheet.is_scan { size } else { size.max(body.size) }, ..body }
}

/// Whether the eye tells two colours apart.
fn differ(a: [u8; 3], b: [u8; 3]) -> bool {
    a.into_iter().zip(b).any(|(a, b)| a.abs_diff(b) > 64)
}
