//! The few words of a sentence that answer.

use std::ops::Range;

use super::sought::Sought;
use super::unit::Unit;
use crate::graph::Modality;
use crate::score::AnswerKind;
use crate::text::quantity::{lex, quantities};
use crate::text::{Sense, length_in_words, overlap};

/// The least odds of the pointer's at which its words are set apart.
const LEAST_ODDS: f32 = 0.0;
const MOST_WORDS: usize = 10;

/// The pointer's bytes, widened to whole words and to the sign, scale and unit of a number.
pub fn widened(
    text: &str,
    within: &Range<usize>,
    span: Range<usize>,
    sought: &Sought,
) -> Range<usize> {
    let sentence = &text[within.clone()];
    let trimmed = text[span.clone()].trim_start();
    let start = span.end - trimmed.len() - within.start;
    let mut own = start..start + trimmed.trim_end_matches([' ', ',', ';', ':', '.']).len();
    let lexemes = lex(sentence, sought.question.language);
    let amounts =
        quantities(&lexemes).into_iter().filter(|it| it.amount().is_some()).map(|it| it.range);
    for whole in lexemes.iter().map(|lexeme| lexeme.range.clone()).chain(amounts) {
        if overlap(&whole, &own) {
            own = own.start.min(whole.start)..own.end.max(whole.end);
        }
    }
    let unclosed =
        sentence[own.clone()].matches('(').count() > sentence[own.clone()].matches(')').count();
    own.end += sentence[own.end..].find(')').filter(|_| unclosed).map_or(0, |at| at + 1);
    within.start + own.start..within.start + own.end
}

/// A sentence's short answer, unless the question wants more than a few words or they are in doubt.
pub fn short_answer(unit: &Unit, sought: &Sought) -> Option<String> {
    let text = unit.passage.text[unit.answer.clone()?].replace('\n', " ");
    let question = &sought.question;
    let asks_whether = question.words.first().is_some_and(|first| first.is(Sense::Auxiliary));
    let is_number = question.wishes.answer == Some(AnswerKind::Quantity);
    // The numbers of a chart stand in no order that says what each is of.
    let is_plain = unit.passage.modality != Modality::Figure && unit.cues.pointed >= LEAST_ODDS;
    let fits = length_in_words(&text) <= MOST_WORDS
        && (is_number || !(sought.wants_list() || asks_whether))
        && sought.is_informed_by(&text, &sought.tokens(&text));
    (is_plain && fits).then_some(text)
}
