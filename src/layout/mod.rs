//! What pages draw, turned into a [`Document`](crate::document::Document).
//!
//! [`read_page`] lays out one page by itself: glyphs become words and lines, ruled tables and
//! figures claim theirs, the rest is cut into columns, and each column yields borderless tables
//! and paragraphs. A [`Draft`] collects the pages and decides what only the whole can show:
//! running headers, page labels, heading levels, and which tables continue.
//!
//! For a page that [awaits OCR](Draft::awaiting_ocr), [`sheet`] draws what is to be read, [`Ocr::read`]
//! makes a [`Scan`] of that, and [`read_page`] lays the page out again with it.
//!
//! Distances are in points, or in ems where they are multiplied by a font size.

mod arrange;
mod clusters;
mod code;
mod columns;
mod comments;
mod compose;
mod figures;
mod fractions;
mod frame;
mod glyphs;
mod line;
mod line_numbers;
mod ocr;
mod page;
mod paragraphs;
mod right_to_left;
mod rules;
mod structure;
mod table;
mod tokens;
mod tracking;
mod typewriter;
mod watermarks;
mod words;

pub use self::page::PageLayout;
pub use self::structure::Draft;
use crate::diagnostic::Result;
pub use crate::ocr::{Errand, Ocr, Scan, ScannedChar, ScannedLine, Sheet, other_scripts};
use crate::pdf::Pdf;

/// Changes whenever the same file would give another document, so that caches can tell.
pub const VERSION: u32 = 8;
/// The pixels of a whole page for OCR: 200 dpi on office paper.
const SHEET_PIXELS: f32 = 4e6;

/// Lays out a page, numbered from 1, with what OCR has read of it. A page that cannot be read comes
/// back empty, with a warning.
pub fn read_page(pdf: &Pdf, number: u32, scan: Option<&Scan>) -> PageLayout {
    match pdf.content(number) {
        Ok(mut content) => {
            let notes = std::mem::take(&mut content.notes);
            PageLayout::new(number, content, scan).with_comments(&notes)
        }
        Err(error) => PageLayout::unreadable(number, error),
    }
}

/// Draws the part of a page that OCR should read.
pub fn sheet(pdf: &Pdf, number: u32) -> Result<Sheet> {
    let content = pdf.content(number)?;
    let scale = (SHEET_PIXELS / (content.width * content.height)).sqrt();
    let errand = page::errand(content);
    Ok(Sheet { bitmap: pdf.render(number, Some(errand.region), scale)?, errand })
}

/// The middle value, or the upper of the two.
fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// The share of items that pass a test; zero if there are none.
fn share<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> f32 {
    let (mut passed, mut count) = (0usize, 0usize);
    for item in items {
        passed += usize::from(test(item));
        count += 1;
    }
    passed as f32 / count.max(1) as f32
}
