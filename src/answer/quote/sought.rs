//! What a question looks for in a sentence: its words, and the kind of thing that would answer it.

use crate::score::{AnswerKind, Question, SoughtWord};
use crate::text::{Analyzer, Term, Token};

pub struct Sought {
    /// The question's terms, with weights that sum to one at first.
    pub terms: Vec<(Term, f32)>,
    kind: Option<AnswerKind>,
}

impl Sought {
    pub fn new(question: &Question, searched: &[SoughtWord], analyzer: &mut Analyzer) -> Self {
        let found = searched.iter().filter(|word| word.found);
        let total: f32 = found.clone().map(|word| word.weight).sum();
        let terms =
            found.filter_map(|word| Some((analyzer.term(&word.text)?, word.weight / total)));
        Self { terms: terms.collect(), kind: question.wishes.answer }
    }

    pub fn weight(&self, term: Term) -> f32 {
        self.terms.iter().find(|&&(sought, _)| sought == term).map_or(0.0, |&(_, weight)| weight)
    }

    /// How much a text has to tell, from 0 to 1. One that only repeats the question has nothing,
    /// and one without the number or name that is asked for has less.
    pub fn news(&self, text: &str, tokens: &[Token]) -> f32 {
        let mut new = tokens.iter().filter(|token| self.weight(token.term) == 0.0).peekable();
        if new.peek().is_none() {
            return 0.2;
        }
        let fits = new.any(|token| {
            let word = &text[token.range.clone()];
            match self.kind {
                Some(AnswerKind::Quantity) => word.starts_with(char::is_numeric),
                Some(AnswerKind::Name) => !word.starts_with(char::is_lowercase),
                None => true,
            }
        });
        if fits { 1.0 } else { 0.6 }
    }
}
