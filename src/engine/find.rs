//! Finding typed text in a document, as a viewer's search box does.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;
use unicode_normalization::char::decompose_compatible;

use crate::document::{Document, Rect};

/// The most places that are listed.
pub const MAX_FOUND: usize = 5_000;

/// One place where the text is printed.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Found {
    /// The physical page, from 1.
    pub page: u32,
    /// The words that hold it, in a box for each printed line.
    pub rects: Vec<Rect>,
}

/// The places in reading order, whatever their case, accents, ligatures, quotes and line breaks.
pub fn find(document: &Document, text: &str) -> Vec<Found> {
    let mut plain = Plain::default();
    plain.read(text);
    let sought = plain.text.trim().to_owned();
    let mut found = Vec::new();
    for (id, block) in document.blocks() {
        if sought.is_empty() || found.len() == MAX_FOUND {
            break;
        }
        plain.read(&block.text);
        let places = plain.ranges_of(&sought).take(MAX_FOUND - found.len());
        found.extend(places.map(|range| Found { page: id.page, rects: block.line_rects(range) }));
    }
    found
}

/// Text without the differences that a person who types it would ignore.
#[derive(Default)]
struct Plain {
    text: String,
    /// For each byte, where its character starts in the original.
    origins: Vec<usize>,
}

impl Plain {
    fn read(&mut self, original: &str) {
        self.text.clear();
        self.origins.clear();
        for (origin, character) in original.char_indices() {
            decompose_compatible(character, |part| self.push(part));
            self.origins.resize(self.text.len(), origin);
        }
    }

    fn push(&mut self, character: char) {
        match character {
            _ if character.is_whitespace() && self.text.ends_with(' ') => {}
            _ if character.is_whitespace() => self.text.push(' '),
            '\u{2018}' | '\u{2019}' => self.text.push('\''),
            '\u{201c}' | '\u{201d}' => self.text.push('"'),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => self.text.push('-'),
            // Only accents are dropped. In other scripts a mark makes another word.
            '\u{300}'..='\u{36f}' => {}
            _ => self.text.extend(character.to_lowercase()),
        }
    }

    /// Ranges of the original that reach into the first and the last character of each match.
    fn ranges_of(&self, sought: &str) -> impl Iterator<Item = Range<usize>> {
        let starts = self.text.match_indices(sought).map(|(start, _)| start);
        starts.map(|start| self.origins[start]..self.origins[start + sought.len() - 1] + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(printed: &'a str, typed: &str) -> Vec<&'a str> {
        let mut plain = Plain::default();
        plain.read(typed);
        let sought = plain.text.clone();
        plain.read(printed);
        let whole =
            |range: Range<usize>| &printed[range.start..printed.ceil_char_boundary(range.end)];
        plain.ranges_of(&sought).map(whole).collect()
    }

    #[test]
    fn ignores_what_a_keyboard_does_not_show() {
        assert_eq!(
            found("The Café’s ﬁrst\n  e\u{301}clair", "cafe's first ECLAIR"),
            ["Café’s ﬁrst\n  e\u{301}clair"]
        );
        assert_eq!(found("2019–20, 2019-20", "2019-20"), ["2019–20", "2019-20"]);
    }

    #[test]
    fn keeps_the_marks_that_make_another_word() {
        assert_eq!(found("カラスとガラス", "ガラス"), ["ガラス"]);
    }
}
