//! Page labels: the file's own, or else the numbers printed on its pages.

use itertools::Itertools;

use super::{Sheet, is_running};
use crate::document::numerals::{parse_roman, roman};
use crate::pdf::PageInfo;

/// How many pages away a printed number may find the one that confirms it.
const REACH: usize = 3;

/// A way of numbering some pages.
#[derive(Clone, PartialEq)]
struct Numbering {
    /// As in `F-12`.
    prefix: String,
    is_roman: bool,
    /// The printed number less the physical one.
    offset: i64,
}

impl Numbering {
    fn read(word: &str, page: u32) -> Option<Self> {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        let (prefix, numeral) =
            word.split_at(word.find('-').filter(|&at| at <= 2).map_or(0, |at| at + 1));
        let lower_roman =
            || parse_roman(numeral).filter(|_| numeral.starts_with(char::is_lowercase));
        let (number, is_roman) = match numeral.parse::<u32>() {
            Ok(number) => (number, false),
            Err(_) => (lower_roman()?, true),
        };
        let offset = i64::from(number) - i64::from(page);
        Some(Self { prefix: prefix.to_owned(), is_roman, offset })
    }

    fn label(&self, page: u32) -> Option<String> {
        let number =
            u32::try_from(i64::from(page) + self.offset).ok().filter(|&number| number > 0)?;
        Some(self.prefix.clone() + &if self.is_roman { roman(number) } else { number.to_string() })
    }
}

pub fn assign(pages: &[PageInfo], sheets: &[Sheet]) -> Vec<String> {
    let physical = |sheet: &Sheet| sheet.number.to_string();
    let given = || pages.iter().zip(sheets);
    // Labels that only count the pages are a program's default, and may contradict the print.
    if given().any(|(page, sheet)| page.label.as_ref().is_some_and(|l| *l != physical(sheet))) {
        let label =
            |(page, sheet): (&PageInfo, _)| page.label.clone().unwrap_or_else(|| physical(sheet));
        return given().map(label).collect();
    }

    let candidates = sheets.iter().map(candidates).collect_vec();
    let confirmed = (0..sheets.len()).map(|index| {
        let near = &candidates[index.saturating_sub(REACH)..sheets.len().min(index + REACH + 1)];
        let support = |numbering| near.iter().filter(|page| page.contains(numbering)).count();
        let supported = candidates[index].iter().map(|numbering| (support(numbering), numbering));
        let (support, best) = supported.max_by_key(|&(support, _)| support)?;
        (support > 1).then_some(best)
    });
    let confirmed = confirmed.collect_vec();

    // A page without a number, such as a chapter's first, is counted with those around it.
    let label = |(index, sheet): (usize, &Sheet)| {
        let after = confirmed[index..].iter().take(2 * REACH).flatten().next();
        let before = confirmed[..index].iter().rev().take(2 * REACH).flatten().next();
        let counted = after.into_iter().chain(before).find_map(|n| n.label(sheet.number));
        counted.unwrap_or_else(|| physical(sheet))
    };
    sheets.iter().enumerate().map(label).collect()
}

/// The numberings that would explain the numbers in a page's headers and footers.
fn candidates(sheet: &Sheet) -> Vec<Numbering> {
    let running = sheet.pieces.iter().filter(|piece| is_running(piece));
    let words = running.flat_map(|piece| piece.block.text.split([' ', '\n', '/', '|']));
    words.filter_map(|word| Numbering::read(word, sheet.number)).take(16).collect()
}
