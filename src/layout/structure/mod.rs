//! What only the whole document shows: running text, labels, headings, and what belongs together.

mod attachments;
mod front_matter;
mod headings;
mod hyphens;
mod labels;
mod notes;
mod running;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::PageLayout;
use super::compose::Piece;
use crate::diagnostic::{Code, Error};
use crate::document::{BlockKind, Document, Page, Profile, TextSource};
use crate::pdf::{Info, folded};

/// The pages of a file that have been laid out so far.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Draft {
    info: Info,
    pages: Vec<Option<PageLayout>>,
}

impl Draft {
    /// A draft with no page read yet.
    pub fn new(info: Info) -> Self {
        Self { pages: vec![None; info.pages.len()], info }
    }

    /// Adds a page, or replaces it, as after OCR.
    pub fn insert(&mut self, page: PageLayout) {
        if let Some(slot) = self.pages.get_mut((page.number as usize).wrapping_sub(1)) {
            *slot = Some(page);
        }
    }

    /// Gives up on a page, keeping whatever was read of it before.
    pub fn skip(&mut self, number: u32, error: Error) {
        match self.pages.get_mut((number as usize).wrapping_sub(1)) {
            Some(Some(page)) => page.warning = Some(error.on_page(number)),
            _ => self.insert(PageLayout::unreadable(number, error)),
        }
    }

    /// The numbers of the pages that OCR should read: scans, and then those with text of their own.
    pub fn awaiting_ocr(&self) -> Vec<u32> {
        let needs = self.pages.iter().flatten().filter_map(|page| Some((page.need?, page.number)));
        itertools::sorted(needs).map(|(_, number)| number).collect()
    }

    /// The document as it stands.
    pub fn document(&self) -> Document {
        let never_read = || Error::new(Code::PageUnreadable, "It was not read.");
        let layouts = (1..).zip(&self.pages).map(|(number, page)| {
            page.clone().unwrap_or_else(|| PageLayout::unreadable(number, never_read()))
        });
        let mut document = Document { warnings: self.info.warnings.clone(), ..Document::default() };
        let mut sheets = Vec::with_capacity(self.pages.len());
        for (layout, info) in layouts.zip(&self.info.pages) {
            let PageLayout { number, source, pieces, links, warning, .. } = layout;
            let (width, height) = (info.width, info.height);
            document.pages.push(Page { number, width, height, source, links, ..Page::default() });
            document.warnings.extend(warning);
            let is_scan = source == TextSource::Ocr;
            sheets.push(Sheet { number, width, height, is_scan, pieces });
        }

        let body = Body::of(&sheets);
        hyphens::restore(&mut sheets);
        running::mark(&mut sheets, body);
        let labels = labels::assign(&self.info.pages, &sheets);
        for (sheet, page) in sheets.iter_mut().zip(&document.pages) {
            notes::mark_linked_contents(sheet, &page.links);
        }
        notes::mark_footnotes(&mut sheets, body);
        headings::mark(&mut sheets, &self.info.outline, body);
        notes::mark_sections(&mut sheets);
        attachments::link(&mut sheets);
        let Profile { title, authors, organisation, date, kind } =
            front_matter::read(&self.info, &sheets, body);
        document = Document { title, authors, organisation, date, kind, ..document };
        document.outline = match self.info.outline.is_empty() {
            true => headings::outline(&sheets),
            false => self.info.outline.clone(),
        };

        for ((page, sheet), label) in document.pages.iter_mut().zip(sheets).zip(labels) {
            page.label = label;
            page.blocks = sheet.pieces.into_iter().map(|piece| piece.block).collect();
        }
        document
    }
}

/// A page whose blocks are being given their roles.
struct Sheet {
    number: u32,
    width: f32,
    height: f32,
    /// Whether OCR read it, so that sizes are rough and weights unknown.
    is_scan: bool,
    pieces: Vec<Piece>,
}

impl Sheet {
    /// The short text that is larger than all others, and may have more words than they have.
    fn title(&self) -> Option<usize> {
        let texts = self.pieces.iter().enumerate().filter(|(_, piece)| is_text(piece));
        let mut largest = texts.k_largest_by(2, |a, b| a.1.size.total_cmp(&b.1.size));
        let (index, title) = largest.next()?;
        let stands_alone = largest.all(|(_, other)| title.size > 1.1 * other.size);
        (stands_alone && title.line_count <= 4).then_some(index)
    }
}

/// The look of running text.
#[derive(Debug, Clone, Copy)]
struct Body {
    size: f32,
    /// The same, unless notes outweigh the text: then it is the larger size that is nearly as common.
    size_over_notes: f32,
    is_bold: bool,
}

impl Body {
    fn of(sheets: &[Sheet]) -> Self {
        let mut lengths = FxHashMap::<(u32, bool), usize>::default();
        let untitled = sheets.iter().flat_map(|sheet| {
            let title = sheet.title().filter(|_| sheet.pieces.len() > 1);
            sheet.pieces.iter().enumerate().filter(move |&(index, _)| Some(index) != title)
        });
        for (_, piece) in untitled.filter(|(_, piece)| piece.size > 0.0) {
            // Tables and charts are often set smaller, and a line by itself may be a heading.
            let weight = match piece.block.kind {
                BlockKind::Paragraph if piece.line_count == 1 => 10,
                BlockKind::Paragraph | BlockKind::ListItem | BlockKind::Contents => 50,
                BlockKind::Table(_) => 3,
                _ => 1,
            };
            let look = ((2.0 * piece.size).round() as u32, piece.style.bold);
            *lengths.entry(look).or_default() += weight * piece.block.text.len();
        }
        let commonest = lengths.iter().max_by_key(|&(look, length)| (length, look));
        let ((usual, is_bold), most) = commonest.map_or(((20, false), 0), |(&l, &n)| (l, n));
        let rivals = lengths.into_iter().filter(|&((size, bold), length)| {
            bold == is_bold && size - size / 4 <= usual && 2 * length >= most
        });
        let larger = rivals.map(|((size, _), _)| size).max().unwrap_or(usual);
        Self { size: 0.5 * usual as f32, size_over_notes: 0.5 * larger as f32, is_bold }
    }
}

/// Whether a block is text that has no special role yet.
fn is_text(piece: &Piece) -> bool {
    matches!(piece.block.kind, BlockKind::Paragraph | BlockKind::ListItem)
}

fn is_heading(piece: &Piece) -> bool {
    matches!(piece.block.kind, BlockKind::Heading { .. })
}

fn is_running(piece: &Piece) -> bool {
    piece.block.kind.is_running()
}
