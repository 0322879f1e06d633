//! The kinds of passage and of answer that a question asks for.

use super::{Purpose, Word};
use crate::graph::Role;
use crate::text::Sense;
use crate::text::quantity::CURRENCY_SIGNS;

/// What a question asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wishes {
    pub number: bool,
    /// Whether only a year suggests that, which may as well date an event.
    pub is_only_dated: bool,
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
    Reason,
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
        let has_amount =
            has(Sense::Quantity) || text.contains('%') || text.contains(CURRENCY_SIGNS);
        Self {
            number: has_amount || has_year,
            is_only_dated: has_year && !has_amount,
            table: has(Sense::Table) && role != Some(Role::Contents),
            picture: has(Sense::Visual),
            steps: has(Sense::Procedure),
            several: has(Sense::Several) || asks_for_plural(words.clone()),
            role,
            answer: words.clone().enumerate().find_map(|(at, word)| {
                let next = words.clone().nth(at + 1);
                let asks_degree = word.is(Sense::Degree) && next.is_some_and(Word::is_subject);
                match word.senses.has_any(&[Sense::Quantity, Sense::Valuation, Sense::Dating])
                    || asks_degree
                {
                    true => Some(AnswerKind::Quantity),
                    false if word.is(Sense::Reason) && word.is(Sense::Interrogative) => {
                        Some(AnswerKind::Reason)
                    }
                    false => word.is(Sense::Name).then_some(AnswerKind::Name),
                }
            }),
        }
    }
}

/// "Which wheels and gears are old?", but not "What happens?".
fn asks_for_plural<'a>(words: impl Iterator<Item = &'a Word> + Clone) -> bool {
    let mut rest = words.skip_while(|word| !word.is(Sense::Interrogative));
    let is_which = rest.next().is_some_and(|asking| !asking.is(Sense::Degree));
    let is_verb = |word: &&Word| word.senses.has_any(&[Sense::Auxiliary, Sense::Supporting]);
    let is_noun = |word: &&Word| word.is_subject() || word.is(Sense::Pairing);
    let last = rest.clone().take_while(is_noun).last();
    let is_plural = last.is_some_and(|noun| noun.text.ends_with('s') && !noun.text.ends_with("ss"));
    is_which && is_plural && rest.find(|word| !is_noun(word)).as_ref().is_some_and(is_verb)
}
