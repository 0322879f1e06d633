//! The kinds of passage and of answer that a question asks for.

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
        let mut words = words.iter().filter(|word| word.purpose != Purpose::Form);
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
            role,
            answer: words.find_map(|word| match word.senses {
                senses if senses.has_any(&[Sense::Quantity, Sense::Valuation]) => {
                    Some(AnswerKind::Quantity)
                }
                senses => senses.has(Sense::Name).then_some(AnswerKind::Name),
            }),
        }
    }
}
