//! What a question looks for in a sentence: its words, and the kind of thing that would answer it.

use crate::score::SoughtWord;
use crate::text::{Analyzer, Term, Token, fold, is_listed, words};

/// Words that ask for a quantity or a date, and for a name.
const QUANTITY: &str = "many much amount number total sum average percent percentage ratio rate \
    price cost value when date year viel viele wann combien quand cuanto cuando";
const NAME: &str = "who whom whose where which name named called wer wo welche qui quel quelle \
    quien donde";

/// The kind of thing that answers a question.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Quantity,
    Name,
    Any,
}

pub struct Sought {
    /// The question's terms, with weights that sum to one at first.
    pub terms: Vec<(Term, f32)>,
    kind: Kind,
}

impl Sought {
    pub fn new(question: &str, searched: &[SoughtWord], analyzer: &mut Analyzer) -> Self {
        let found = searched.iter().filter(|word| word.found);
        let total: f32 = found.clone().map(|word| word.weight).sum();
        let terms =
            found.filter_map(|word| Some((analyzer.term(&word.text)?, word.weight / total)));
        let kind = words(question).find_map(|word| match &*fold(&question[word]) {
            word if is_listed(QUANTITY, word) => Some(Kind::Quantity),
            word if is_listed(NAME, word) => Some(Kind::Name),
            _ => None,
        });
        Self { terms: terms.collect(), kind: kind.unwrap_or(Kind::Any) }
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
                Kind::Quantity => word.starts_with(char::is_numeric),
                Kind::Name => !word.starts_with(char::is_lowercase),
                Kind::Any => true,
            }
        });
        if fits { 1.0 } else { 0.6 }
    }
}
