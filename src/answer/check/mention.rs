//! What a sentence says about each of its quantities: of what, for when, and in which direction.

use std::ops::{Deref, Range};

use itertools::Itertools;

use super::clauses::Clauses;
use crate::text::quantity::{Amount, Lexeme, Quantity, lex, quantities};
use crate::text::{Analyzer, Language, Sense, Term, Token, has_own_capital};

/// Up or down, or above or below zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// An amount's part in a comparison.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Plain,
    /// "From 5", "than 5".
    From,
    /// "To 5".
    To,
}

/// A word that says on which side of zero an amount lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Side {
    /// [`Sense::Credit`], [`Sense::Gain`], [`Sense::Loss`] or [`Sense::Outlay`].
    pub sense: Sense,
    pub word: Option<Term>,
}

/// The distinct words that say what a quantity is of.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wording(Vec<Term>);

/// A quantity in its sentence.
#[derive(Debug, Clone)]
pub struct Mention {
    pub quantity: Quantity,
    /// The lexemes of its own clause.
    pub clause: Range<usize>,
    /// The words of that clause, and of one that it leans on.
    pub near: Wording,
    /// The word that it counts, as in "12 mills".
    pub noun: Option<Term>,
    /// The years that it is stated for.
    pub years: Vec<u32>,
    pub side: Option<Side>,
    /// The rise or fall that it is the size, start or end of.
    pub trend: Option<Direction>,
    pub part: Part,
}

/// A sentence, a label or a cell.
#[derive(Debug, Clone, Default)]
pub struct Sentence {
    pub lexemes: Vec<Lexeme>,
    /// All its words, without those of its amounts.
    pub words: Wording,
    /// Those of them with a capital of their own.
    pub names: Wording,
    pub mentions: Vec<Mention>,
}

impl Direction {
    pub fn of(number: f64) -> Self {
        if number < 0.0 { Self::Down } else { Self::Up }
    }
}

impl Side {
    /// An outlay is written with either sign, and so has no direction.
    pub fn direction(self) -> Option<Direction> {
        match self.sense {
            Sense::Loss => Some(Direction::Down),
            Sense::Outlay => None,
            _ => Some(Direction::Up),
        }
    }
}

impl Wording {
    /// Those of its words that another has too.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.iter().copied().filter(|own| other.contains(own)).collect()
    }

    pub fn extend(&mut self, more: &Self) {
        *self = self.iter().chain(more.iter()).copied().collect();
    }
}

impl Deref for Wording {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.0
    }
}

impl FromIterator<Term> for Wording {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        Self(terms.into_iter().unique().collect())
    }
}

impl Mention {
    /// A quantity of which nothing is said.
    pub fn bare(quantity: &Quantity) -> Self {
        let (near, years, part) = Default::default();
        let (quantity, clause) = (quantity.clone(), quantity.lexemes.clone());
        Self { quantity, clause, near, noun: None, years, side: None, trend: None, part }
    }

    pub fn amount(&self) -> Option<&Amount> {
        self.quantity.amount()
    }

    /// The direction of the change that it is the size of.
    pub fn change(&self) -> Option<Direction> {
        self.trend.filter(|_| self.part == Part::Plain)
    }
}

impl Sentence {
    /// Reads a text in one `language`, for comparison with those that `analyzer` reads.
    pub fn read(text: &str, language: Language, analyzer: &mut Analyzer) -> Self {
        let lexemes = lex(text, language);
        let mut tokens = analyzer.tokens(text);
        // The grades "A-" and "BBB+" differ from others by their signs alone.
        for (letters, sign) in lexemes.iter().tuple_windows() {
            let range = letters.range.start..sign.range.end;
            let is_grade = letters.has_capital
                && sign.is_attached
                && (sign.is('+') || sign.is('-'))
                && !text[range.end..].starts_with(char::is_alphanumeric);
            if let Some(term) = is_grade.then(|| analyzer.term(&text[range.clone()])).flatten() {
                tokens.retain(|token| token.range != letters.range);
                tokens.push(Token { term, range });
            }
        }
        let is_name = |token: &&Token| has_own_capital(text, token.range.clone());
        let names = tokens.iter().filter(is_name).map(|token| token.term).collect();
        let clauses = Clauses::new(&lexemes, quantities(&lexemes), tokens);
        let (words, mentions) = (clauses.wording(0..lexemes.len()), clauses.mentions());
        Self { lexemes, words, names, mentions }
    }

    /// Whether any of its words has one of these senses.
    pub fn says(&self, senses: &[Sense]) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.senses.has_any(senses))
    }

    /// Whether a word in the clause of one of its quantities has one of these senses.
    pub fn says_of(&self, mention: &Mention, senses: &[Sense]) -> bool {
        self.lexemes[mention.clause.clone()].iter().any(|lexeme| lexeme.senses.has_any(senses))
    }

    /// The distinct years that it names.
    pub fn years(&self) -> Vec<u32> {
        self.mentions.iter().filter_map(|own| own.quantity.date()?.year).unique().collect()
    }
}
