//! The kinds of passage and of answer that a question asks for.

use itertools::Itertools;

use super::{Purpose, Word};
use crate::graph::Role;
use crate::text::Sense;
use crate::text::quantity::CURRENCY_SIGNS;

/// What a question asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wishes {
    pub number: bool,
    /// A table, by that word.
    pub table: bool,
    pub picture: bool,
    /// The steps of a procedure.
    pub steps: bool,
    /// Several things of a kind.
    pub several: bool,
    /// Apparatus that is otherwise in the way.
    pub role: Option<Role>,
    /// The kind of thing that would answer it, by the first word that tells.
    pub answer: Option<AnswerKind>,
}

/// A kind of thing that answers a question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerKind {
    /// A number or a date.
    Quantity,
    Name,
}

impl Wishes {
    pub(super) fn of(text: &str, words: &[Word]) -> Self {
        let words = words.iter().filter(|word| word.purpose != Purpose::Form);
        let has = |sense| words.clone().any(|word| word.is(sense));
        let roles = [
            (Sense::Contents, Role::Contents),
            (Sense::Bibliography, Role::Bibliography),
            (Sense::Running, Role::Running),
        ];
        let role = roles.into_iter().find(|&(sense, _)| has(sense)).map(|(_, role)| role);
        let has_year = words.clone().any(|word| word.year().is_some() || word.is(Sense::Fiscal));
        Self {
            number: has(Sense::Quantity)
                || has_year
                || text.contains('%')
                || text.contains(CURRENCY_SIGNS),
            table: has(Sense::Table) && role != Some(Role::Contents),
            picture: has(Sense::Visual),
            steps: has(Sense::Procedure),
            several: has(Sense::Several) || words.clone().tuple_windows().any(asks_for_plural),
            role,
            answer: words.clone().enumerate().find_map(|(at, word)| {
                let next = words.clone().nth(at + 1);
                let asks_degree = word.is(Sense::Degree) && next.is_some_and(Word::is_subject);
                match word.senses.has_any(&[Sense::Quantity, Sense::Valuation]) || asks_degree {
                    true => Some(AnswerKind::Quantity),
                    false => word.is(Sense::Name).then_some(AnswerKind::Name),
                }
            }),
        }
    }
}

/// "Which wheels", but not "what happens".
fn asks_for_plural((asking, noun, next): (&Word, &Word, &Word)) -> bool {
    let is_plural = noun.is_subject() && noun.text.ends_with('s') && !noun.text.ends_with("ss");
    asking.is(Sense::Interrogative)
        && !asking.is(Sense::Degree)
        && is_plural
        && next.is(Sense::Auxiliary)
}
