//! Names such as "Table 3", by which a document and its readers refer to its parts.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Modality, Passages, Role};
use crate::solve::Ranked;
use crate::text::{LabelKind, Senses, fold};

impl LabelKind {
    /// The series that a word names, in the singular or plural.
    pub fn named_by(word: &str) -> Option<Self> {
        Senses::in_any_language(&fold(word.trim_end_matches('.'))).label_kind()
    }

    /// The series to try when a document has no such label: a heading may show only its number.
    pub fn fallback(self) -> Option<Self> {
        match self {
            Self::Appendix | Self::Note | Self::Item => Some(Self::Section),
            Self::Chart | Self::Exhibit => Some(Self::Figure),
            Self::Figure => Some(Self::Chart),
            _ => None,
        }
    }
}

/// A numbered part of a document.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    pub kind: LabelKind,
    /// Its number, such as `3`, `2.1`, `B` or `IV`, in capitals.
    pub number: String,
}

impl Label {
    /// The labels in a text, with their bytes.
    pub fn find_all(text: &str) -> impl Iterator<Item = (Self, Range<usize>)> {
        // Numbers are rarer than words, so they are found first.
        let bytes = text.as_bytes();
        let starts = (1..bytes.len()).filter(|&at| {
            (bytes[at].is_ascii_digit() || bytes[at].is_ascii_uppercase())
                && !bytes[at - 1].is_ascii_alphanumeric()
        });
        starts.filter_map(|at| {
            let number = leading_number(&text[at..])?;
            let before = text[..at].strip_suffix([' ', '\u{A0}']).unwrap_or(&text[..at]);
            let word = last_word(before);
            let kind = LabelKind::named_by(word)?;
            Some((Self::new(kind, number), before.len() - word.len()..at + number.len()))
        })
    }

    pub fn new(kind: LabelKind, number: &str) -> Self {
        Self { kind, number: number.to_uppercase().replace('-', ".") }
    }

    /// The label with which a line starts.
    pub fn opening(line: &str) -> Option<(Self, &str)> {
        let start = &line[..line.floor_char_boundary(40)];
        let (label, range) = Self::find_all(start).next().filter(|(_, range)| range.start == 0)?;
        Some((label, &line[range.end..]))
    }
}

/// The word that ends a text, or its last sign if it is an ideograph or `§`.
fn last_word(text: &str) -> &str {
    let letters = text.strip_suffix('.').unwrap_or(text);
    let start = match letters.char_indices().next_back() {
        Some((at, '§' | '\u{3400}'..)) => at,
        _ => letters.trim_end_matches(char::is_alphabetic).len(),
    };
    &text[start..]
}

/// The `3`, `2.1`, `7A`, `B`, `A.2` or `IV` with which a text starts. The `b` of `3b` is left out.
fn leading_number(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let count =
        |from: usize, test: fn(&u8) -> bool| bytes[from..].iter().copied().take_while(test).count();
    let roman = count(0, |byte| b"IVX".contains(byte));
    let letters = if roman > 0 { roman } else { count(0, u8::is_ascii_uppercase).min(1) };
    let mut end = letters + count(letters, u8::is_ascii_digit);
    while end > 0 && matches!(bytes[end..], [b'.' | b'-', b'0'..=b'9', ..]) {
        end += 1 + count(end + 1, u8::is_ascii_digit);
    }
    let tail = count(end, u8::is_ascii_alphabetic);
    match tail {
        0 if end > 0 => Some(&text[..end]),
        1 if end > letters => Some(&text[..end + usize::from(bytes[end].is_ascii_uppercase())]),
        _ => None,
    }
}

/// A label and the nodes that it names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labelled {
    pub label: Label,
    pub nodes: Range<u32>,
}

/// The labels that a document gives to its parts, sorted.
pub fn labels_of(passages: &Passages) -> Vec<Labelled> {
    let mut found = Vec::new();
    for section in passages.sections.iter().filter(|section| !section.nodes.is_empty()) {
        let numbered = || {
            let number = leading_number(&section.title).filter(|number| number.len() < 9)?;
            Some(Label::new(LabelKind::Section, number))
        };
        let label = Label::opening(&section.title).map(|(label, _)| label).or_else(numbered);
        let label = label.filter(|label| label.kind >= LabelKind::Section);
        found.extend(label.map(|label| Labelled { label, nodes: section.nodes.clone() }));
    }
    for (index, node) in (0..).zip(&passages.nodes).filter(|(_, node)| node.role == Role::Body) {
        let titles = node.title().lines().count();
        for (position, line) in node.text.lines().enumerate() {
            let Some((label, rest)) = Label::opening(line) else { continue };
            // "Table 3 shows" is a mention, where "Table 3: Sales" and "Table 3 Sales" name it.
            let names = !rest.trim_start().starts_with(|c: char| c.is_lowercase() || c == ',');
            let is_title = position < titles && node.modality != Modality::Text;
            if (LabelKind::Figure..LabelKind::Section).contains(&label.kind) && (names || is_title)
            {
                found.push(Labelled { label, nodes: index..index + 1 });
            }
        }
    }
    let order =
        |a: &Labelled, b: &Labelled| a.label.cmp(&b.label).then(a.nodes.start.cmp(&b.nodes.start));
    found.into_iter().ordered_by(order).dedup().collect()
}

impl Labelled {
    /// The entries of a sorted list that a label means.
    pub fn lookup<'a>(all: &'a [Self], label: &Label) -> &'a [Self] {
        let exactly = |label: &Label| {
            let start = all.partition_point(|entry| entry.label < *label);
            &all[start..all.partition_point(|entry| entry.label <= *label)]
        };
        match (exactly(label), label.kind.fallback()) {
            ([], Some(kind)) => exactly(&Label { kind, number: label.number.clone() }),
            (found, _) => found,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<String> {
        let name = |Label { kind, number }| format!("{kind:?} {number}");
        Label::find_all(text).map(|(label, _)| name(label)).collect()
    }

    #[test]
    fn finds_labels_in_their_usual_spellings() {
        assert_eq!(
            found("See Fig. 3b, Table A.2, TABLE IV, Item 7A, §2.1, Figure 4-1 and 図5."),
            [
                "Figure 3",
                "Table A.2",
                "Table IV",
                "Item 7A",
                "Section 2.1",
                "Figure 4.1",
                "Figure 5"
            ]
        );
    }

    #[test]
    fn a_word_after_the_name_is_no_number() {
        assert!(found("Table Of Contents, the figure Is 3, a notable 4").is_empty());
    }
}
