//! What a sentence's grammar and signs say of it.

use std::ops::Range;

use itertools::Itertools;

use crate::graph::{Label, Node};
use crate::text::{Language, Script, Sense, Senses, fold, words};

/// The share of letters among the signs of plain prose with a few numbers.
const LETTERS: f32 = 0.65;
/// From what share of capitalised words a sentence is mostly names, and of commas a list.
const NAMES: f32 = 0.4;
const COMMAS: f32 = 0.18;

pub struct Sentence<'a> {
    /// Its bytes in the passage, without the bullet or semicolon of a list's item.
    pub range: Range<usize>,
    pub text: &'a str,
    /// The same bytes with those.
    printed: Range<usize>,
    is_closed: bool,
    language: Language,
    words: Vec<(&'a str, Senses)>,
}

pub fn ends_sentence(text: &str) -> bool {
    let ends = |c| ".;。।".contains(c) || Script::of(c).spaces_phrases();
    text.trim_end_matches(['”', '"', '’']).ends_with(ends)
}

impl<'a> Sentence<'a> {
    pub fn read(passage: &'a str, printed: Range<usize>, language: Language) -> Self {
        let whole = &passage[printed.clone()];
        let is_bullet =
            |word: &str| word.chars().count() == 1 && !word.contains(char::is_alphanumeric);
        let rest = whole.split_once(' ').filter(|it| is_bullet(it.0)).map_or(whole, |it| it.1);
        let (start, text) = (printed.end - rest.len(), rest.trim_end_matches(';'));
        let typed = words(text).map(|word| &text[word]).collect_vec();
        let folded = typed.iter().map(|word| fold(word)).collect_vec();
        let senses = language.senses_of_each(&folded.iter().map(String::as_str).collect_vec());
        let words = typed.into_iter().zip(senses).collect();
        let is_closed = ends_sentence(whole);
        Self { range: start..start + text.len(), text, printed, is_closed, language, words }
    }

    /// Whether it has a start and an end. A bare number at the start is a step's or a footnote's.
    pub fn is_whole(&self) -> bool {
        let first = self.text.split(' ').next().unwrap_or_default();
        self.is_closed
            && first.contains(|c: char| c.is_alphabetic() || c == '%')
            && first.starts_with(|c: char| c.is_alphanumeric() && !c.is_lowercase())
    }

    /// Whether it is the first of its paragraph or item, in the node that it was read from.
    pub fn opens_block(&self, node: &Node) -> bool {
        node.spans.iter().any(|span| span.offset == 0 && span.start as usize == self.printed.start)
    }

    /// Whether it only says what might be. "May" with a capital is the month.
    pub fn supposes(&self) -> bool {
        self.words.iter().any(|(word, senses)| {
            senses.has(Sense::Supposing)
                && (!senses.has(Sense::Month) || word.starts_with(char::is_lowercase))
        })
    }

    /// From 0 to 1. Formulas and scraps of tables have few letters.
    pub fn lettering(&self) -> f32 {
        let signs = self.text.chars().filter(|c| !c.is_whitespace());
        let letters = signs.clone().filter(|c| c.is_alphabetic()).count() as f32;
        (letters / signs.count().max(1) as f32 / LETTERS).min(1.0).powi(3)
    }

    /// A factor for how far it states something by itself, and more than 1 for a finding. Only a
    /// document's own summary has reason to speak of the document.
    pub fn plainness(&self, is_synopsis: bool) -> f32 {
        use Sense::*;
        let Self { text, words, .. } = self;
        let share = |count: usize| count as f32 / words.len().max(1) as f32;
        let names = words.iter().skip(1).filter(|(word, _)| word.starts_with(char::is_uppercase));
        let is_about_document = self.has(&[Document, Section, Table, Page, Figure, Appendix])
            || names.clone().any(|(_, senses)| senses.has_any(&[Numbered, Note, Item]));
        let factors = [
            (self.leans(), 0.25),
            (self.points_away(), 0.3),
            (is_about_document && !is_synopsis, 0.3),
            (text.contains(is_symbol), 0.3),
            (self.supposes(), 0.15),
            (self.language.capitalises_only_names() && share(names.count()) > NAMES, 0.5),
            // "Term: what it means" is one entry among many.
            (text.find(": ").is_some_and(|colon| colon < text.len() / 3), 0.5),
            (share(text.matches([',', ';']).count()) > COMMAS, 0.8),
            (self.has(&[Rise, Fall, Larger, Smaller, Better]), 1.3),
            (self.opens_with(1, &[Speaker]), 2.0),
            (self.has(&[Percent, Fraction]) || text.contains('%'), 2.2),
        ];
        factors.into_iter().filter(|&(applies, _)| applies).map(|(_, factor)| factor).product()
    }

    /// Whether it needs the sentence before. "This paper" does not.
    fn leans(&self) -> bool {
        use Sense::*;
        let refers = self.opens_with(1, &[Pronoun, PersonalPronoun, Connective]);
        (refers && !self.opens_with(3, &[Document])) || self.opens_with(4, &[Leaning])
    }

    fn points_away(&self) -> bool {
        self.has(&[Sense::Pointing])
            || Label::find_all(self.text).next().is_some()
            || ["://", "www."].iter().any(|address| self.text.contains(address))
    }

    fn has(&self, senses: &[Sense]) -> bool {
        self.opens_with(self.words.len(), senses)
    }

    /// Whether any of so many first words has one of these senses.
    fn opens_with(&self, count: usize, senses: &[Sense]) -> bool {
        self.words.iter().take(count).any(|(_, own)| own.has_any(senses))
    }
}

/// A sign of a formula, a menu path or a form, or an icon that has no character.
fn is_symbol(c: char) -> bool {
    matches!(c, '<'..='>' | '{'..='~' | '_' | '←'..='\u{2BFF}' | '\u{E000}'..='\u{F8FF}' | '\u{FFFD}')
}
