//! Finding typed text in a document, as a viewer's search box does.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unicode_normalization::char::decompose_compatible;

use super::{Caret, Stretch, Token};
use crate::document::{BlockKind, Document, Page};
use crate::text::{is_superscript, is_unspaced};

/// Stands between two words where a person may type a space or none.
const JOINT: char = '\u{1}';
/// Stands where a word is broken over two lines, and so a hyphen may be typed too, or left out.
const BREAK: char = '\u{2}';

/// Every place that has the text, in reading order. Case, accents, ligatures and kinds of quotes and
/// dashes do not count, nor do the ends of lines, cells, paragraphs and pages.
pub fn find(document: &Document, text: &str) -> Vec<Stretch> {
    let mut folded = String::new();
    text.chars().for_each(|character| fold(character, &mut folded));
    let typed = folded.split_whitespace().join(" ");
    let mut found = Vec::new();
    if typed.is_empty() {
        return found;
    }
    // A sentence goes on from one page to the next, past the notes and running lines between.
    let [mut body, mut margins] = [Plain::default(), Plain::default()];
    for page in &document.pages {
        for token in printed_once(page) {
            let kind = &token.block.kind;
            let is_aside = kind.is_running() || *kind == BlockKind::Footnote;
            (if is_aside { &mut margins } else { &mut body }).push(token);
        }
        body.take_matches(&typed, &mut found);
        margins.take_matches(&typed, &mut found);
    }
    found.sort();
    found
}

/// A table has a label that covers several rows in each of them.
fn printed_once(page: &Page) -> impl Iterator<Item = Token<'_>> {
    let mut seen = FxHashSet::default();
    Token::all(page).filter(move |token| {
        let corner = [token.word().rect.x0, token.word().rect.y0].map(f32::to_bits);
        !matches!(token.block.kind, BlockKind::Table(_)) || seen.insert((corner, token.text()))
    })
}

/// Appends a character without the differences that a person who types it would ignore.
fn fold(character: char, text: &mut String) {
    if character.is_ascii_graphic() {
        return text.push(character.to_ascii_uppercase());
    }
    decompose_compatible(character, |part| match part {
        _ if part.is_whitespace() => text.push(' '),
        '\u{2018}' | '\u{2019}' => text.push('\''),
        '\u{201c}'..='\u{201e}' => text.push('"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => text.push('-'),
        '\u{2044}' => text.push('/'),
        // Accents, and the vowels of Hebrew and Arabic. In other scripts a mark makes another word.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}' => {}
        '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' => {}
        // What is not seen.
        '\0'..='\u{1f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
        // Capitals make one of "ß" and "ss", and of both sigmas.
        _ => text.extend(part.to_uppercase()),
    });
}

/// Folded words that have yet to be searched.
#[derive(Default)]
struct Plain<'a> {
    text: String,
    /// For each byte, the character that it was made from.
    origins: Vec<Stretch>,
    last: Option<Token<'a>>,
}

impl<'a> Plain<'a> {
    fn push(&mut self, token: Token<'a>) {
        let mut from = token.caret;
        if let Some(last) = self.last.replace(token) {
            self.text.push(between(last, token));
            self.origins.push(Stretch { from, to: from });
        }
        for character in token.text().chars() {
            let to = Caret { offset: from.offset + character.len_utf16() as u32, ..from };
            fold(character, &mut self.text);
            self.origins.resize(self.text.len(), Stretch { from, to });
            from = to;
        }
    }

    /// Keeps only the end of the text, where a match may start that the next page completes.
    fn take_matches(&mut self, typed: &str, found: &mut Vec<Stretch>) {
        let first = typed.chars().next().unwrap_or_default();
        let mut taken = 0;
        for (start, _) in self.text.match_indices(first) {
            let rest = &self.text.as_bytes()[start..];
            let Some(length) = (start >= taken).then(|| matched(rest, typed)).flatten() else {
                continue;
            };
            taken = start + length;
            let stretch =
                Stretch { from: self.origins[start].from, to: self.origins[taken - 1].to };
            // One character may fold to several that match, as the ligature "ff" does.
            if found.last() != Some(&stretch) {
                found.push(stretch);
            }
        }
        // Each typed byte may pass a hyphen and a break.
        let done = self.text.floor_char_boundary(self.text.len().saturating_sub(3 * typed.len()));
        self.text.drain(..done.max(taken));
        self.origins.drain(..done.max(taken));
    }
}

fn between(word: Token, next: Token) -> char {
    let (before, after) = (word.text(), next.text());
    let is_joined = next.at > 0 && next.lead().is_empty();
    let stem = before.strip_suffix('-');
    let meet = stem.unwrap_or(before).ends_with(char::is_alphanumeric)
        && after.starts_with(char::is_alphanumeric);
    let is_sign = |word: &str| word.chars().all(|c| !c.is_alphanumeric() || is_superscript(c));
    let is_unspaced = before.ends_with(is_unspaced) || after.starts_with(is_unspaced);
    if meet && (is_joined || stem.is_some()) {
        BREAK
    } else if is_joined || is_unspaced || is_sign(before) || is_sign(after) {
        JOINT
    } else {
        ' '
    }
}

/// How many bytes at the start of a folded text the typed one stands for.
fn matched(printed: &[u8], typed: &str) -> Option<usize> {
    let mut rest = typed.as_bytes();
    let mut at = 0;
    while let Some((&wanted, later)) = rest.split_first() {
        rest = match char::from(*printed.get(at)?) {
            BREAK => skip(skip(rest, b"-"), b" "),
            JOINT => skip(rest, b" "),
            byte if byte == char::from(wanted) => later,
            '-' if printed.get(at + 1) == Some(&(BREAK as u8)) => rest,
            _ => return None,
        };
        at += 1;
    }
    Some(at)
}

fn skip<'a>(typed: &'a [u8], optional: &[u8]) -> &'a [u8] {
    typed.strip_prefix(optional).unwrap_or(typed)
}
