//! Quantities in text: amounts with their sign, unit, scale and precision, dates, and numbers that
//! only name something.

mod amount;
mod date;
mod digits;
mod lexer;
mod measure;
mod note;
mod spelt;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::amount::{Amount, Hedge, Sign, Spelling, Unit};
pub use self::date::{Date, year_of};
pub use self::lexer::{CURRENCY_SIGNS, Lexeme, Shape, lex};
pub use self::note::UnitNote;
use super::Sense;

/// Something that a text says with a number.
#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    /// Its bytes, with its sign, scale and unit.
    pub range: Range<usize>,
    /// Its positions among the lexemes.
    pub lexemes: Range<usize>,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Amount(Amount),
    Date(Date),
    /// Which: the digits of "page 12", "Table 3" or version "3.1.4".
    Locator(String),
}

impl Quantity {
    pub fn amount(&self) -> Option<&Amount> {
        if let Value::Amount(amount) = &self.value { Some(amount) } else { None }
    }

    pub fn date(&self) -> Option<Date> {
        if let Value::Date(date) = self.value { Some(date) } else { None }
    }
}

/// The quantities among a text's lexemes, in order. Digits within a name, as in `Q2`, `GPT-4` and
/// `10-K`, are none.
pub fn quantities(lexemes: &[Lexeme]) -> Vec<Quantity> {
    let mut found: Vec<Quantity> = Vec::new();
    let mut at = 0;
    while at < lexemes.len() {
        let floor = found.last().map_or(0, |last| last.lexemes.end);
        let dated = date::read(lexemes, at, found.last()).map(|(own, d)| (own, Value::Date(d)));
        let read = dated.or_else(|| locator(lexemes, at)).or_else(|| {
            let (own, amount) = amount::read(lexemes, at, floor)?;
            Some((own, Value::Amount(amount)))
        });
        let Some((own, value)) = read else {
            at += 1;
            continue;
        };
        at = own.end;
        let range = lexemes[own.start].range.start..lexemes[own.end - 1].range.end;
        found.push(Quantity { range, lexemes: own, value });
    }
    amount::share_units(&mut found, lexemes);
    found
}

fn locator(lexemes: &[Lexeme], at: usize) -> Option<(Range<usize>, Value)> {
    let Shape::Digits(number) = lexemes[at].shape else { return None };
    let mut before = lexemes[..at].iter().rev().skip_while(|lexeme| lexeme.is('.'));
    let is_named = before.next().is_some_and(|name| {
        (name.senses.label_kind().is_some() || name.senses.has(Sense::Numbered))
            && !lexemes[at].folded.contains(',')
            && !(lexemes[at - 1].is('.') && name.folded.len() > 3)
    });
    let has_unit = lexemes.get(at + 1).is_some_and(Lexeme::is_unit);
    (number.is_none() || (is_named && !has_unit))
        .then(|| (at..at + 1, Value::Locator(lexemes[at].folded.clone())))
}
