//! A document's text as a viewer has it: to lay over the pages, to select and to search.
//!
//! All three count the same words of a page, so a [`Stretch`] means the same whichever pages are drawn.

mod find;
mod hits;
mod layer;
mod stretch;

pub use self::find::Finder;
pub use self::hits::Hit;
pub use self::layer::{PrintedWord, TextLayer};
pub use self::stretch::{Caret, Stretch};
use crate::document::{Block, BlockKind, CELL_SEPARATOR, Page, Word};

/// A word of a page, in its block.
#[derive(Clone, Copy)]
struct Token<'a> {
    /// Where it starts.
    caret: Caret,
    block: &'a Block,
    /// Its position among the block's words.
    at: usize,
}

impl<'a> Token<'a> {
    /// In reading order.
    fn all(page: &'a Page) -> impl Iterator<Item = Self> {
        let places =
            page.blocks.iter().flat_map(|block| (0..block.words.len()).map(move |at| (block, at)));
        places.zip(0..).map(|((block, at), word)| Self {
            caret: Caret { page: page.number, word, offset: 0 },
            block,
            at,
        })
    }

    fn word(self) -> &'a Word {
        &self.block.words[self.at]
    }

    fn text(self) -> &'a str {
        &self.block.text[self.word().start as usize..self.word().end as usize]
    }

    /// What its block has between it and the word before, or before its first word.
    fn lead(self) -> &'a str {
        let start = self.at.checked_sub(1).map_or(0, |before| self.block.words[before].end);
        &self.block.text[start as usize..self.word().start as usize]
    }

    /// The same as it is copied. Spreadsheets take a tab for the end of a cell.
    fn copied_lead(self) -> String {
        match self.block.kind {
            BlockKind::Table(_) => self.lead().replace(CELL_SEPARATOR, "\t"),
            _ => self.lead().to_owned(),
        }
    }

    /// The word after it in its block.
    fn next(self) -> Option<Self> {
        let caret = Caret { word: self.caret.word + 1, ..self.caret };
        (self.at + 1 < self.block.words.len()).then_some(Self { caret, at: self.at + 1, ..self })
    }
}

#[cfg(test)]
mod tests;
