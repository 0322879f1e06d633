//! Lines to a block's text, with the place of every word.

use serde::{Deserialize, Serialize};

use super::line::{Line, Word};
use super::right_to_left::in_reading_order;
use super::{median, share, tokens};
use crate::document::{self, Block, BlockKind, Rect};
use crate::pdf::Style;

/// A block, with what the whole document needs to know to settle its role.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub block: Block,
    /// The prevailing font size.
    pub size: f32,
    /// The style that nearly all its words have.
    pub style: Style,
    pub line_count: u32,
    /// The words that lost a hyphen at the end of a line.
    pub broken_words: Vec<u32>,
    /// Whether it is a table whose header is set apart from its rows by more than coming first.
    pub has_marked_header: bool,
}

impl Piece {
    /// Carries the text on with that of another piece.
    pub fn append(&mut self, rest: Self) {
        let Block { text, words, rect, .. } = &mut self.block;
        self.broken_words.extend(wrap(text, words, &rest.block.text));
        self.broken_words.extend(rest.broken_words.iter().map(|index| index + words.len() as u32));
        words.extend(rest.block.words.iter().map(|word| word.shifted(text.len() as u32)));
        text.push_str(&rest.block.text);
        *rect = rect.union(rest.block.rect);
        self.line_count += rest.line_count;
    }
}

#[derive(Default)]
pub struct Composer {
    text: String,
    words: Vec<document::Word>,
    looks: Vec<(f32, Style)>,
    line_count: u32,
    broken_words: Vec<u32>,
}

impl Composer {
    pub fn paragraph(kind: BlockKind, lines: &[Line]) -> Piece {
        let mut composer = Self::default();
        composer.push_wrapped(lines);
        composer.finish(kind, None)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push_separator(&mut self, separator: &str) {
        self.text.push_str(separator);
    }

    /// Appends lines that are one run of text.
    pub fn push_wrapped(&mut self, lines: &[Line]) {
        for (index, line) in lines.iter().enumerate() {
            let words = in_reading_order(line);
            if index > 0 {
                self.broken_words.extend(wrap(&mut self.text, &mut self.words, &words[0].text));
            }
            for (index, word) in words.iter().enumerate() {
                if index > 0 && !binds(words[index - 1], word) {
                    self.text.push(' ');
                }
                self.push_word(word);
            }
            self.line_count += 1;
        }
    }

    /// Appends a line whose words each follow so many spaces.
    pub fn push_spaced(&mut self, words: &[Word], mut spaces_before: impl FnMut(&Word) -> usize) {
        for word in words {
            self.text.extend(std::iter::repeat_n(' ', spaces_before(word)));
            self.push_word(word);
        }
        self.line_count += 1;
    }

    fn push_word(&mut self, word: &Word) {
        let start = self.text.len() as u32;
        self.text.push_str(&word.text);
        self.words.push(document::Word { start, end: self.text.len() as u32, rect: word.rect });
        if word.text.contains(char::is_alphanumeric) {
            self.looks.push((word.size, word.style));
        }
    }

    /// The finished piece, whose box also holds `extent`.
    pub fn finish(self, kind: BlockKind, extent: Option<Rect>) -> Piece {
        let rects = self.words.iter().map(|word| word.rect).chain(extent);
        let rect = Rect::around(rects).unwrap_or_default();
        Piece {
            size: median(self.looks.iter().map(|&(size, _)| size)).unwrap_or(0.0),
            style: Style {
                bold: share(&self.looks, |(_, style)| style.bold) > 0.85,
                italic: share(&self.looks, |(_, style)| style.italic) > 0.85,
                face: majority(self.looks.iter().map(|(_, style)| style.face)),
                colour: majority(self.looks.iter().map(|(_, style)| style.colour)),
            },
            line_count: self.line_count,
            broken_words: self.broken_words,
            has_marked_header: false,
            block: Block { rect, words: self.words, ..Block::new(self.text, kind) },
        }
    }
}

/// The value that more than half have, if there is one, by Boyer and Moore's vote.
pub fn majority<T: Default + PartialEq>(values: impl Iterator<Item = T>) -> T {
    let vote = |(leader, lead): (T, usize), value| match lead {
        0 => (value, 1),
        _ if value == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    values.fold((T::default(), 0), vote).0
}

/// Readies a text for the line that follows. Returns the index of its last word if that loses a
/// hyphen.
fn wrap(text: &mut String, words: &mut [document::Word], next: &str) -> Option<u32> {
    let (last, before) = words.split_last_mut()?;
    let word = &text[last.start as usize..];
    let Some(stem) = word.strip_suffix('-').filter(|s| s.ends_with(char::is_alphanumeric)) else {
        if !tokens::wraps_unspaced(word, next) {
            text.push(' ');
        }
        return None;
    };
    let is_one_word = (stem.ends_with(char::is_alphabetic) && tokens::starts_lowercase(next))
        || (stem.chars().all(char::is_uppercase) && tokens::is_capitals(next));
    is_one_word.then(|| {
        text.pop();
        last.end -= 1;
        before.len() as u32
    })
}

/// Accounts set a currency sign and a closing bracket apart from their number, to align the digits.
fn binds(word: &Word, next: &Word) -> bool {
    (tokens::is_currency(&word.text) && tokens::is_amount(&next.text))
        || (matches!(&*next.text, ")" | ")%") && tokens::is_amount(&word.text))
}
