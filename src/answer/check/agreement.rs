//! Whether a stated amount is a given one: in its unit, in its scale, and to its own precision.

use itertools::Itertools;

use super::facts::Fact;
use crate::text::quantity::{Amount, Hedge, Spelling, Unit};

/// How far from a round number "about" and "over" reach at most, as shares of it.
const ABOUT: f64 = 0.05;
const BEYOND: f64 = 0.12;
/// How far "a third" and the like reach, in percentage points.
const FRACTION_POINTS: f64 = 3.5;

/// How an amount stands to the fact that it states.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Agreement {
    /// Whether it has the fact's own number, and not one that was rounded or rescaled.
    pub is_verbatim: bool,
    /// The power of ten in which that takes the fact to be.
    pub power: i32,
}

/// An amount as a claim states it.
#[derive(Debug, Clone, Copy)]
pub struct Stated<'a> {
    pub amount: Amount,
    /// The scales that the reply gives for numbers without one: "in thousands:".
    pub powers: &'a [i32],
    /// Whether it may be a table's digits alone, as in a formula.
    pub is_copy: bool,
    /// Whether a noun says what it counts.
    pub is_count: bool,
}

/// How many digits a number has, less the zeros that begin it and those that only fill it up.
pub fn significant_digits(amount: &Amount) -> usize {
    let digits = format!("{:.*}", amount.decimals as usize, amount.number).replace('.', "");
    let digits = digits.trim_start_matches('0');
    if amount.decimals > 0 { digits.len() } else { digits.trim_end_matches('0').len() }
}

/// How far below and above an amount's number the true one may lie.
pub fn leeway(amount: &Amount) -> (f64, f64) {
    let step = 10_f64.powi(-amount.decimals);
    let digits = significant_digits(amount) as i32;
    let round = 10_f64.powi(amount.number.log10().floor() as i32 + 1 - digits).max(step);
    let is_large = digits >= 2 && (amount.number >= 1000.0 || amount.scale.is_some());
    let near = match amount.spelling {
        Spelling::Fraction => FRACTION_POINTS,
        _ if is_large || amount.hedge.is_some() => (round / 2.0).min(ABOUT * amount.number),
        _ => 0.0,
    };
    let (near, far) =
        (near.max(step / 2.0), round.min(BEYOND * amount.number).max(step).max(2.0 * near));
    match amount.hedge {
        Some(Hedge::Above) => (0.0, far),
        Some(Hedge::Below) => (far, step / 2.0),
        _ => (near, near),
    }
}

/// Whether an amount's number is `exact` to its own precision.
pub fn rounds(amount: &Amount, exact: f64) -> bool {
    let ((below, above), slack) = (leeway(amount), 1e-9 * amount.number);
    (amount.number - below - slack..=amount.number + above + slack).contains(&exact.abs())
}

impl Stated<'_> {
    /// The powers of ten that its number may be in, if the thing that it states is in `source`
    /// and seems to be in `unit`.
    pub fn powers(&self, source: i32, unit: Option<Unit>) -> Vec<i32> {
        // "$7,420" is not what a table in thousands says. "7,420" may be just its digits.
        // Nor are the "135 shops" of a table in thousands of dollars to be scaled.
        let is_scaled_count = self.is_count && !unit.is_some_and(Unit::is_money);
        let is_digits = self.is_copy || (self.amount.unit.is_none() && !is_scaled_count);
        if let Some(scale) = self.amount.scale {
            return vec![scale];
        }
        let mut powers = [&[0], self.powers].concat();
        powers.extend(is_digits.then_some(source));
        if self.is_copy && significant_digits(&self.amount) >= 2 {
            powers.extend([3, 6, -3].map(|shift| source + shift));
        }
        powers
    }

    /// How it agrees with a fact, if it does.
    pub fn agreement(&self, fact: &Fact) -> Option<Agreement> {
        let (own, other) = (&self.amount, &fact.amount);
        if !self.shares_unit(fact) {
            let factor = other.unit?.in_terms_of(own.unit?)?;
            let is_converted = rounds(own, other.size() * factor) && own.scale.is_none();
            return is_converted.then_some(Agreement { is_verbatim: false, power: fact.powers[0] });
        }
        // A share may be given as a fraction of one, and is never in thousands.
        let shift = match (own.is_share(), other.is_share()) {
            (true, false) if other.number <= 1.0 => vec![0, 2],
            (false, true) if own.number <= 1.0 => vec![0, -2],
            _ => vec![0],
        };
        let powers = if own.is_share() && other.scale.is_none() { &[0][..] } else { &fact.powers };
        let fits = powers.iter().flat_map(|&power| {
            let stated = self.powers(power, fact.likely_unit).into_iter();
            let shifts =
                stated.cartesian_product(&shift).map(move |(own, shift)| power - own + shift);
            let shifts = shifts.filter(|&shift| rounds(own, other.number * 10_f64.powi(shift)));
            let is_same = own.number == other.number;
            shifts.map(move |shift| Agreement { is_verbatim: shift == 0 && is_same, power })
        });
        // One digit alone would fit too much, unless it says that it is rounded.
        let is_loose =
            own.number < 10.0 && own.decimals == 0 && own.is_bare() && own.hedge.is_none();
        fits.filter(|fit| fit.is_verbatim || !is_loose).min_by_key(|fit| !fit.is_verbatim)
    }

    fn shares_unit(&self, fact: &Fact) -> bool {
        let own = self.amount.unit;
        if (self.amount.spelling == Spelling::Ordinal)
            != (fact.amount.spelling == Spelling::Ordinal)
        {
            return false;
        }
        match (own, fact.amount.unit, fact.likely_unit) {
            (Some(own), Some(other), _) => own == other || (own.is_share() && other.is_share()),
            (None, Some(Unit::Currency(_)), _) => !self.is_count,
            (None, other, _) => !(other.is_some_and(Unit::is_share) && self.amount.scale.is_some()),
            (Some(Unit::Currency(_) | Unit::Percent), None, likely) if !fact.is_cell() => {
                own == likely
            }
            (Some(Unit::Currency(_)), None, Some(likely)) => {
                own == Some(likely) || matches!(likely, Unit::Measure(_))
            }
            (Some(Unit::Percent), None, Some(Unit::Currency(_))) => fact.amount.decimals > 0,
            (Some(_), None, _) => true,
        }
    }
}
