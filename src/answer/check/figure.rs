//! A number that has been borne out, and arithmetic on such numbers.

use itertools::Itertools;

use super::agreement::{Stated, rounds};
use super::facts::Fact;
use super::mention::{Direction, Part, Wording};
use super::working::Operator;
use crate::text::quantity::{Amount, Sign, Unit};

/// A number that is in the sources or follows from them. A percentage is held as a fraction of one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    /// Its value from the sources' own digits.
    pub exact: f64,
    /// Its value from the reply's, which may be rounded.
    pub written: f64,
    /// The powers of ten in which its digits, or those of its operands, are printed.
    pub powers: Vec<i32>,
    /// Whether it comes from a table that names no scale.
    pub is_unscaled: bool,
    pub unit: Option<Unit>,
    /// Whether it is one thing divided by another of its kind, and so has no unit.
    pub is_ratio: bool,
    /// Whether it may be a percentage as it stands: a score, or something times 100.
    pub is_in_hundredths: bool,
    pub year: Option<u32>,
    /// Whether its source has a change start from it or end at it.
    pub part: Part,
    /// The words that name it, in its source and in the reply.
    pub subject: Wording,
    /// If it is a change over time, its direction.
    pub change: Option<Direction>,
    /// The digits or the calculation that give it.
    pub working: String,
    /// The operator that [`Self::working`] applies last.
    pub operator: Option<Operator>,
}

/// The power of ten that an amount's own words give it.
fn own_power(amount: &Amount) -> i32 {
    amount.scale.unwrap_or(0) - 2 * i32::from(amount.is_share())
}

impl Figure {
    /// A number that needs no source, such as the 2 of a mean.
    pub fn given(amount: &Amount, working: String) -> Self {
        let sign = if amount.sign == Sign::Minus { -1.0 } else { 1.0 };
        let exact = sign * amount.number * 10_f64.powi(own_power(amount));
        let (unit, is_in_hundredths) = (amount.unit, exact == 100.0);
        Self { exact, written: exact, unit, is_in_hundredths, working, ..Self::default() }
    }

    /// A fact, taken to be in this power of ten, and without its sign.
    pub fn of(fact: &Fact, power: i32) -> Self {
        let unit = fact.amount.unit.or(fact.likely_unit.filter(|_| fact.is_cell()));
        let power = own_power(&Amount { scale: Some(power), unit, ..fact.amount });
        let exact = fact.amount.number * 10_f64.powi(power);
        Self {
            exact,
            written: exact,
            powers: vec![power],
            is_unscaled: fact.powers.len() > 2 && fact.powers[0] == 0 && power == 0,
            unit,
            is_in_hundredths: unit.is_none() && exact <= 100.0,
            year: fact.years.iter().copied().exactly_one().ok(),
            part: fact.part,
            subject: fact.label.clone(),
            working: fact.text.trim_matches(['(', ')', '$', '-', '−']).to_owned(),
            ..Self::default()
        }
    }

    /// A fact in its likeliest scale. A minus counts, unless it only marks a deduction.
    pub fn signed(fact: &Fact) -> Self {
        let figure = Self::of(fact, fact.powers[0]);
        if fact.is_negative() && !fact.is_deduction { figure.negated() } else { figure }
    }

    /// Whether it could be added to another, or compared with it.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_near = (1e-4..1e4).contains(&(self.exact / other.exact).abs());
        let is_same_unit = self.unit == other.unit || self.unit.is_none() || other.unit.is_none();
        match [self, other].map(Self::is_share) {
            [false, false] => is_near && is_same_unit && self.is_ratio == other.is_ratio,
            [own, its] => own == its,
        }
    }

    /// Which of two is for the later time, if they are for different ones.
    pub fn is_later_than(&self, other: &Self) -> Option<bool> {
        match (self.year.zip(other.year), self.part, other.part) {
            (Some((own, its)), ..) if own != its => Some(own > its),
            (_, Part::To, Part::From) => Some(true),
            (_, Part::From, Part::To) => Some(false),
            _ => None,
        }
    }

    pub fn is_share(&self) -> bool {
        self.unit.is_some_and(Unit::is_share)
    }

    pub fn negated(&self) -> Self {
        let is_plain = self.operator.is_none();
        let working = match self.working.strip_prefix('−').filter(|_| is_plain) {
            Some(unsigned) => unsigned.to_owned(),
            None => format!("−{}", self.operand(Operator::Power)),
        };
        Self { exact: -self.exact, written: -self.written, working, operator: None, ..self.clone() }
    }

    pub fn unsigned(&self) -> Self {
        if self.exact < 0.0 { self.negated() } else { self.clone() }
    }

    /// Its working as an operand of `outer`, in brackets if it needs them.
    fn operand(&self, outer: Operator) -> String {
        let joins_sum = |own| own <= Operator::Minus && outer == Operator::Plus;
        match self.operator.is_some_and(|own| own <= outer && !joins_sum(own)) {
            true => format!("({})", self.working),
            false => self.working.clone(),
        }
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        let (sign, calculate): (_, fn(f64, f64) -> f64) = match operator {
            Operator::Plus => ("+", |a, b| a + b),
            Operator::Minus => ("−", |a, b| a - b),
            Operator::Times => ("×", |a, b| a * b),
            Operator::Over => ("/", |a, b| a / b),
            Operator::Power => ("^", f64::powf),
        };
        let is_division = operator == Operator::Over && !right.powers.is_empty();
        let is_of_like = is_division
            && (self.unit == right.unit
                || (self.unit.is_none() || right.unit.is_none())
                    && self.powers[..self.powers.len().min(1)] == right.powers[..1]);
        let later_first = self.is_later_than(right);
        let change = later_first.filter(|_| operator == Operator::Minus).map(|later_first| {
            let rise = self.exact - right.exact;
            Direction::of(if later_first { rise } else { -rise })
        });
        let takes_from_result = operator == Operator::Minus && self.operator.is_some();
        let left = if takes_from_result { Operator::Plus } else { operator };
        Self {
            exact: calculate(self.exact, right.exact),
            written: calculate(self.written, right.written),
            powers: self.powers.iter().chain(&right.powers).copied().unique().collect(),
            is_unscaled: (self.is_unscaled || right.is_unscaled) && !is_of_like,
            unit: match operator {
                _ if is_of_like => None,
                Operator::Times if self.is_share() => right.unit,
                Operator::Times if right.is_share() => self.unit,
                _ => self.unit.or(right.unit.filter(|_| !is_division)),
            },
            is_ratio: is_of_like || (self.is_ratio && (right.is_ratio || right.powers.is_empty())),
            is_in_hundredths: match operator {
                Operator::Times => self.is_in_hundredths || right.is_in_hundredths,
                _ => {
                    self.is_in_hundredths
                        && (!is_division || self.operator == Some(Operator::Times))
                }
            },
            year: self.year.filter(|&year| right.year.is_none_or(|other| other == year)),
            part: Part::Plain,
            subject: self.subject.iter().chain(&*right.subject).copied().collect(),
            change: change
                .or(self.change.filter(|_| !matches!(operator, Operator::Plus | Operator::Minus))),
            working: format!("{} {sign} {}", self.operand(left), right.operand(operator)),
            operator: Some(operator),
        }
    }

    /// The powers of ten in which an amount might state it.
    fn powers_for(&self, stated: &Stated) -> Vec<i32> {
        let amount = &stated.amount;
        let is_money = |unit: Option<Unit>| unit.is_some_and(Unit::is_money);
        let is_other_money =
            is_money(amount.unit) && is_money(self.unit) && amount.unit != self.unit;
        if is_other_money || (is_money(amount.unit) && self.is_share()) {
            return Vec::new();
        }
        if amount.is_share() {
            let as_it_stands = self.is_in_hundredths.then_some(amount.scale.unwrap_or(0));
            return [own_power(amount)].into_iter().chain(as_it_stands).collect();
        }
        let own = [0].iter().chain(&self.powers).flat_map(|&power| stated.powers(power, self.unit));
        let assumed = if self.is_unscaled { &[0, 3, 6][..] } else { &[0] };
        own.cartesian_product(assumed).map(|(own, assumed)| own - assumed).unique().collect()
    }

    /// Whether an amount lies within a factor of it.
    pub fn is_within(&self, factor: f64, stated: &Stated) -> bool {
        let ratio = |power| stated.amount.number * 10_f64.powi(power) / self.exact.abs();
        let mut ratios = self.powers_for(stated).into_iter().map(ratio);
        ratios.any(|ratio| (1.0 / factor..=factor).contains(&ratio))
    }

    /// The figure as a reply states it, if that amount is this one to its own precision.
    pub fn stated_as(&self, stated: &Stated) -> Option<Self> {
        let amount = &stated.amount;
        let fits = |value: f64, power| rounds(amount, value / 10_f64.powi(power));
        let mut powers = self.powers_for(stated).into_iter();
        let power = powers.find(|&power| fits(self.exact, power) || fits(self.written, power))?;
        let stated = Self {
            written: (amount.number * 10_f64.powi(power)).copysign(self.exact),
            powers: [&self.powers[..], &[power]].concat(),
            ..self.clone()
        };
        if !amount.is_share() {
            return Some(Self { unit: self.unit.or(amount.unit), ..stated });
        }
        // From here on it is a fraction of one, whatever it was multiplied by.
        let factor = 10_f64.powi(own_power(amount) - power);
        let (exact, written) = (stated.exact * factor, stated.written * factor);
        Some(Self {
            exact,
            written,
            unit: amount.unit,
            powers: vec![own_power(amount)],
            is_unscaled: false,
            is_in_hundredths: false,
            ..stated
        })
    }
}
