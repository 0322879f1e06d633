//! What a block's words say about whether it is a heading, and how deep a one.

use crate::layout::compose::Piece;
use crate::layout::structure::is_text;
use crate::layout::{share, tokens};

pub const MAX_WORDS: usize = 30;
/// The most words of a heading that neither size nor weight sets apart.
const MAX_PLAIN_WORDS: usize = 14;
/// The depth of a heading without a number.
pub const UNNUMBERED: u8 = 9;

/// What the words of a block that could be a heading say about it.
pub struct Wording<'a> {
    pub first: &'a str,
    pub words: usize,
    pub letters: usize,
    pub is_numbered: bool,
    pub is_sentence: bool,
    /// Whether it is in brackets, or goes on from something else.
    pub is_aside: bool,
    /// Whether it is worded as headings are when nothing else marks them strongly.
    pub is_title: bool,
}

impl<'a> Wording<'a> {
    pub fn of(piece: &'a Piece) -> Option<Self> {
        let (text, rect) = (piece.block.text.as_str(), piece.block.rect);
        let is_turned = rect.height() > 2.4 * piece.size * piece.line_count as f32;
        if !is_text(piece) || piece.line_count > 4 || text.len() > 12 * MAX_WORDS || is_turned {
            return None;
        }
        let words = tokens::word_count(text);
        let letters = text.chars().filter(|c| c.is_alphabetic()).count();
        let first = text.split(' ').next().unwrap_or_default();
        let is_worded = letters >= 2 && 5 * letters >= 2 * text.chars().count();
        let is_formula = text.contains('=') && share(text.split(' '), |word| word.len() > 3) < 0.5;
        let is_note = first.starts_with(tokens::is_superscript) || tokens::is_bullet(first);
        if words > MAX_WORDS || !is_worded || is_formula || is_note {
            return None;
        }
        // A number alone may start a step as well as a section.
        let is_numbered = depth(text) < UNNUMBERED
            && (tokens::section_depth(first) != Some(1)
                || share(text.split(' '), tokens::starts_lowercase) < 0.5);
        let is_stopped = text.ends_with(['.', ',', ';', '。']);
        let has_value = text.split_once(": ").is_some_and(|(name, _)| !name.contains(' '));
        Some(Self {
            first,
            words,
            letters,
            is_numbered,
            is_sentence: is_stopped && words > 8 && !is_numbered,
            is_aside: (text.starts_with('(') && text.ends_with(')'))
                || tokens::starts_lowercase(text),
            is_title: words <= MAX_PLAIN_WORDS
                && text.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '“' | '"'))
                && !is_stopped
                && !text.contains(['=', '@', '©'])
                && !text.contains("://")
                && (!has_value || is_numbered),
        })
    }
}

/// How deep a heading's number is, as in `2.1`, or its name, as "Part" is above "Item".
pub fn depth(text: &str) -> u8 {
    let mut words = text.split(' ');
    let first = words.next().unwrap_or_default();
    let is_counted = words.next().is_some_and(|word| {
        let number = word.trim_end_matches(['.', ':']);
        number.starts_with(char::is_numeric)
            || number.chars().all(|c| matches!(c, 'I' | 'V' | 'X' | 'A'..='F'))
    });
    match &*first.to_lowercase() {
        "part" | "book" if is_counted => 0,
        "chapter" | "item" | "article" | "appendix" if is_counted => 1,
        "section" | "note" if is_counted => 2,
        _ => tokens::section_depth(first).map_or(UNNUMBERED, |depth| depth + 1),
    }
}
