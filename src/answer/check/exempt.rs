//! The numbers of a reply that claim nothing of the documents.

use super::claimed::Claimed;
use super::facts::{Fact, is_numbering};
use super::mention::Mention;
use super::working::operator;
use crate::text::Sense;
use crate::text::quantity::{Lexeme, Shape, Spelling, Unit, Value};

/// What formulas use without a source: parts of a year, and changes of scale.
const CONSTANTS: [f64; 11] = [0.0, 1.0, 2.0, 4.0, 12.0, 52.0, 100.0, 360.0, 365.0, 1e3, 1e6];
/// The most decimals that a reply says it rounds to.
const MOST_DECIMALS: f64 = 4.0;
/// The most things that a reply counts for itself.
const FEW: f64 = 6.0;

impl Claimed<'_> {
    /// The lexemes before and after it.
    fn neighbours(&self) -> (Option<&Lexeme>, Option<&Lexeme>) {
        let (lexemes, own) = (&self.sentence().lexemes, &self.mention.quantity.lexemes);
        (lexemes[..own.start].last(), lexemes.get(own.end))
    }

    /// Whether the question gives it.
    pub fn is_asked(&self) -> bool {
        let own = &self.mention.quantity.value;
        self.setting.question.mentions.iter().any(|asked| match (&asked.quantity.value, own) {
            (Value::Amount(asked), Value::Amount(own)) => asked.size() == own.size(),
            (asked, own) => asked == own,
        })
    }

    /// Whether it is a constant of a formula.
    pub fn is_constant(&self) -> bool {
        let (before, after) = self.neighbours();
        let is_operator = |sign: &Lexeme| sign.shape != Shape::Word && operator(sign).is_some();
        let is_in_formula = self.is_operand || before.into_iter().chain(after).any(is_operator);
        self.mention.amount().is_some_and(|amount| {
            let is_plain = amount.scale.is_none() && !amount.unit.is_some_and(Unit::is_money);
            is_in_formula && is_plain && amount.decimals == 0 && CONSTANTS.contains(&amount.number)
        })
    }

    /// Whether it is no quantity of the documents: it counts a step or the answer's decimals, is a
    /// constant, or is part of a name.
    pub fn is_no_claim(&self) -> bool {
        let (before, after) = self.neighbours();
        let is = |word: Option<&Lexeme>, sense| word.is_some_and(|word| word.senses.has(sense));
        match self.mention.quantity.value {
            _ if self.setting.case.not_found && self.is_asked() => true,
            Value::Locator(_) => is(before, Sense::Numbered),
            Value::Date(_) => false,
            Value::Amount(amount) => {
                (amount.is_bare()
                    && amount.decimals == 0
                    && amount.number <= MOST_DECIMALS
                    && is(after, Sense::Form))
                    || is_numbering(self.mention, &self.sentence().lexemes)
                    || self.is_constant()
                    || self.is_in_name()
            }
        }
    }

    /// Whether it is part of a name, such as "3M" or "Boeing 737", that the question or a source has.
    fn is_in_name(&self) -> bool {
        let (lexemes, own) = (&self.sentence().lexemes, &self.mention.quantity.lexemes);
        let is_proper = |word: &Lexeme| word.has_capital && word.senses.is_empty();
        let name = match &lexemes[own.clone()] {
            [digits, letter]
                if digits.shape != Shape::Word && letter.has_capital && letter.is_attached =>
            {
                own.clone()
            }
            [_] if own.start > 1 && is_proper(&lexemes[own.start - 1]) => own.start - 1..own.end,
            _ => return false,
        };
        let is_same = |run: &[Lexeme]| {
            run.iter().zip(&lexemes[name.clone()]).all(|(a, b)| a.folded == b.folded)
        };
        let mut known =
            self.cited().map(|facts| &facts.told).chain([&self.setting.question.lexemes]);
        known.any(|known| known.windows(2).any(is_same))
    }

    /// Whether it is as likely a turn of phrase as a claim: "one of them", "the two years", "for every
    /// $1". It is marked only if the source has it, or has another number in its place.
    pub fn is_incidental(&self) -> bool {
        let Some(amount) = self.mention.amount().filter(|amount| amount.scale.is_none()) else {
            return false;
        };
        let is_by = self.neighbours().0.is_some_and(|word| word.senses.has(Sense::By));
        let is_unit = amount.number <= 1.0
            && amount.number.fract() == 0.0
            && amount.unit != Some(Unit::Percent);
        // "There are three reasons" counts what the reply is about to say.
        let following = self.sentence().lexemes[self.mention.quantity.lexemes.end..].iter();
        let introduces =
            self.statement.is_introduction || following.take(4).any(|sign| sign.is(':'));
        let is_own_count = amount.number <= FEW && introduces;
        (is_unit && !is_by)
            || amount.number == 365.0
            || amount.spelling == Spelling::Ordinal
            || (amount.spelling == Spelling::Words
                && (amount.number <= 2.0
                    || (amount.number <= FEW && self.is_recalled())
                    || is_own_count))
    }

    /// Whether it counts what the reply has spoken of: "these three", "the two-year rise".
    fn is_recalled(&self) -> bool {
        let mut before =
            self.sentence().lexemes[..self.mention.quantity.lexemes.start].iter().rev().take(2);
        before.any(|word| word.senses.has_any(&[Sense::Determiner, Sense::Indefinite, Sense::Base]))
    }

    /// Whether a source counts the same thing, and so has another number in its place.
    pub fn is_replaced(&self) -> bool {
        let Mention { noun, .. } = self.mention;
        let Some(amount) = self.mention.amount().filter(|amount| amount.number > 1.0) else {
            return false;
        };
        let is_pair = amount.number == 2.0 && self.is_recalled();
        let is_measure =
            matches!(amount.unit, Some(Unit::Measure(_) | Unit::Points)) && amount.number != 365.0;
        let is_same = |fact: &Fact| match is_measure {
            true => fact.amount.unit == amount.unit,
            false => noun.is_some() && fact.noun == *noun,
        };
        !is_pair && self.facts().filter(|fact| !fact.range.is_empty()).any(is_same)
    }
}
