//! Finding typed text in a document, as a viewer's search box does.

use itertools::Itertools;
use memchr::memchr_iter;
use rustc_hash::FxHashSet;
use unicode_normalization::char::decompose_compatible;

use super::{Caret, Stretch, Token};
use crate::document::{BlockKind, Document, Page};
use crate::text::{is_superscript, is_unspaced};

/// Stands between two words where a person may type a space or none.
const JOINT: char = '\u{1}';
/// Stands where a word is broken over two lines, and so a hyphen may be typed too, or left out.
const BREAK: char = '\u{2}';

/// A document's text, folded once for any number of searches.
pub struct Finder {
    /// A sentence goes on from one page to the next, past the notes and running lines between.
    body: Plain,
    margins: Plain,
}

impl Finder {
    /// That of a document.
    pub fn new(document: &Document) -> Self {
        let is_aside = |token: &Token| {
            token.block.kind.is_running() || token.block.kind == BlockKind::Footnote
        };
        let tokens = || document.pages.iter().flat_map(printed_once);
        Self {
            body: Plain::new(tokens().filter(|token| !is_aside(token))),
            margins: Plain::new(tokens().filter(is_aside)),
        }
    }

    /// Every place that has the text, in reading order. Case, accents, ligatures and kinds of quotes
    /// and dashes do not count, nor do the ends of lines, cells, paragraphs and pages.
    pub fn find(&self, text: &str) -> Vec<Stretch> {
        let mut folded = String::new();
        text.chars().for_each(|character| fold(character, &mut folded));
        let typed = folded.split_whitespace().join(" ");
        // One character may fold to several that match, as the ligature "ff" does.
        self.body.matches(&typed).merge(self.margins.matches(&typed)).dedup().collect()
    }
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

/// Folded words, and the way back to their places.
#[derive(Default)]
struct Plain {
    text: String,
    origins: Vec<Origin>,
}

/// What the folded text from some byte on was made from.
struct Origin {
    byte: u32,
    caret: Caret,
    /// The length of the one character that it is. Zero for ASCII, which folds byte for byte.
    units: u8,
}

impl Plain {
    fn new<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Self {
        let (mut plain, mut last) = (Self::default(), None);
        for token in tokens {
            plain.text.extend(last.replace(token).map(|last| between(last, token)));
            let (mut caret, mut is_in_run) = (token.caret, false);
            for character in token.text().chars() {
                let is_ascii = character.is_ascii_graphic();
                if !(is_ascii && is_in_run) {
                    let units = if is_ascii { 0 } else { character.len_utf16() as u8 };
                    plain.origins.push(Origin { byte: plain.text.len() as u32, caret, units });
                }
                fold(character, &mut plain.text);
                caret.offset += character.len_utf16() as u32;
                is_in_run = is_ascii;
            }
        }
        plain
    }

    fn matches(&self, typed: &str) -> impl Iterator<Item = Stretch> {
        let (text, typed) = (self.text.as_bytes(), typed.as_bytes());
        let starts = typed.first().into_iter().flat_map(|&first| memchr_iter(first, text));
        let (mut taken, mut origins) = (0, &self.origins[..]);
        starts.filter_map(move |start| {
            taken = start + (start >= taken).then(|| matched(&text[start..], typed))??;
            let from = character_at(&mut origins, start).from;
            Some(Stretch { from, to: character_at(&mut origins, taken - 1).to })
        })
    }
}

/// The character that a byte was folded from. The origins before it are passed for good.
fn character_at(origins: &mut &[Origin], byte: usize) -> Stretch {
    // The next match may be in this word or a thousand pages on, so the reach doubles.
    let is_passed = |origin: &Origin| origin.byte as usize <= byte;
    let reach = (1..).map(|power| 1 << power).find(|&at| !origins.get(at).is_some_and(is_passed));
    let near = &origins[..origins.len().min(reach.unwrap_or_default())];
    *origins = &origins[near.partition_point(is_passed) - 1..];
    let Origin { byte: first, caret, units } = origins[0];
    let start = caret.offset + if units == 0 { byte as u32 - first } else { 0 };
    let at = |offset| Caret { offset, ..caret };
    Stretch { from: at(start), to: at(start + u32::from(units.max(1))) }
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
fn matched(printed: &[u8], typed: &[u8]) -> Option<usize> {
    let mut rest = typed;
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
