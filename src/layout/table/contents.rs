//! Tables of contents, which look like tables.

use itertools::Itertools;

use super::cells::Row;
use crate::document::BlockKind;
use crate::document::numerals::parse_roman;
use crate::layout::compose::{Composer, Piece};
use crate::layout::share;

/// The block for rows that are titles followed by rising page numbers.
pub fn block(rows: &[Row], follows_contents: bool) -> Option<Piece> {
    let full = rows.iter().filter(|row| row.cells.len() > 1).collect_vec();
    let pages = full.iter().filter_map(|row| page_of(row)).collect_vec();
    let least = if follows_contents || full.iter().any(|row| row.has_leader) { 2 } else { 5 };
    if pages.len() < least
        || 4 * pages.len() < 3 * full.len()
        || share(pages.iter().tuple_windows(), |(a, b)| a <= b) < 0.85
    {
        return None;
    }
    let mut composer = Composer::default();
    for (index, row) in rows.iter().filter(|row| !row.cells.is_empty()).enumerate() {
        composer.push_separator(if index > 0 { "\n" } else { "" });
        for (position, text) in row.cells.iter().filter_map(|cell| row.text_of(cell)).enumerate() {
            composer.push_separator(if position > 0 { " " } else { "" });
            composer.push_wrapped(&[text]);
        }
    }
    Some(composer.finish(BlockKind::Contents, None))
}

/// The page number that ends a row of a table of contents. Roman ones count as zero.
pub fn page_of(row: &Row) -> Option<u32> {
    let (last, titles) = row.cells.split_last()?;
    let has_title = titles.len() <= 3 && titles.last().is_some_and(|cell| !cell.is_amount);
    let number = &row.line.words[last.words.start].text;
    let page = number.parse().ok().or_else(|| parse_roman(number).map(|_| 0));
    page.filter(|&page| has_title && last.words.len() == 1 && page < 1900)
}
