//! Text fragments, which take a browser past a heading to the words that are quoted.
//!
//! A browser finds only words that the page has as text, and goes to the first place that has them.

use std::ops::Range;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::article::SiteBlock;
use crate::text::length_in_words;

/// A long stretch is found by so many words at each end.
const END_WORDS: usize = 4;
/// Fewer words of a quote than this are too likely to stand higher up the page as well.
const TELLING_WORDS: usize = 2;

/// What follows `:~:text=` for some bytes of a block's text.
pub fn of_words(block: &SiteBlock, quote: Range<usize>) -> Option<String> {
    let runs = verbatim_runs(block, quote);
    let is_telling = |run: &&str| runs.len() == 1 || length_in_words(run) >= TELLING_WORDS;
    let first = runs.iter().position(is_telling)?;
    Some(match runs[first..] {
        [only] if only.split_whitespace().count() <= 2 * END_WORDS => encoded(only),
        _ => format!("{},{}", encoded(opening(runs[first])), encoded(ending(runs.last()?))),
    })
}

/// The same for a row under a table's header: one cell, with the next as its context.
pub fn of_row(block: &SiteBlock, row: usize) -> Option<String> {
    let table = block.table.as_ref()?;
    let row = row + table.header_rows as usize;
    let cells = table.rows.get(row)?.iter().enumerate();
    let cells: Vec<Option<&str>> = (cells.filter(|(_, text)| !text.is_empty()))
        .map(|(column, text)| (!block.cell_departs(row, column)).then_some(text.as_str()))
        .collect();
    let pair = cells.windows(2).find_map(|pair| {
        Some(format!("{},-{}", encoded(ending(pair[0]?)), encoded(opening(pair[1]?))))
    });
    let telling = || cells.iter().flatten().find(|cell| length_in_words(cell) >= TELLING_WORDS);
    pair.or_else(|| Some(encoded(opening(telling()?))))
}

/// The stretches of a quote that the page has word for word.
fn verbatim_runs(block: &SiteBlock, quote: Range<usize>) -> Vec<&str> {
    let (mut start, end) = (quote.start as u32, quote.end as u32);
    let departures = block.departures_in(start..end).chain(std::iter::once(end..end));
    let runs = departures.filter_map(|departure| {
        let from = std::mem::replace(&mut start, departure.end);
        block.text.get(from as usize..departure.start as usize)
    });
    let lines = runs.flat_map(str::lines).map(str::trim);
    lines.filter(|run| run.contains(char::is_alphanumeric)).collect()
}

fn opening(text: &str) -> &str {
    text.match_indices(' ').nth(END_WORDS - 1).map_or(text, |(at, _)| text[..at].trim_end())
}

fn ending(text: &str) -> &str {
    text.rmatch_indices(' ').nth(END_WORDS - 1).map_or(text, |(at, _)| text[at..].trim_start())
}

fn encoded(words: &str) -> String {
    utf8_percent_encode(words, NON_ALPHANUMERIC).to_string()
}
