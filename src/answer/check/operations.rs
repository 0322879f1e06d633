//! The calculations that a sentence may mean, and how likely its words make each.

use itertools::Itertools;

use super::claimed::Claimed;
use super::figure::Figure;
use super::mention::Direction;
use super::working::Operator::{Minus, Over, Plus, Times};
use crate::text::Sense;
use crate::text::quantity::{Amount, Unit};

/// What it costs a calculation that neither the sentence nor the question has a word for it.
const UNANNOUNCED: f32 = 2.0;
/// What it costs any other that the sentence speaks of a change.
const NOT_A_CHANGE: f32 = 1.5;

/// What each kind of calculation costs as the source of one amount.
pub struct Operations {
    amount: Amount,
    direction: Option<Direction>,
    /// A change over time, and any other difference.
    change: f32,
    difference: f32,
    sum: f32,
    mean: f32,
    ratio: f32,
    rest: f32,
}

fn constant(number: f64) -> Figure {
    Figure::given(&Amount { number, ..Amount::default() }, number.to_string())
}

impl Operations {
    pub fn new(claimed: &Claimed, amount: Amount) -> Self {
        let (sentence, mention) = (claimed.sentence(), claimed.mention);
        let announces = |senses: &[Sense]| match () {
            () if sentence.says_of(mention, senses) => 0.0,
            () if sentence.says(senses) => 0.5,
            () if claimed.setting.question.says(senses) => 0.8,
            () => UNANNOUNCED,
        };
        let direction = mention.change();
        let is_change = direction.is_some() || amount.unit == Some(Unit::Points);
        let otherwise = if is_change { NOT_A_CHANGE } else { 0.0 };
        let next = sentence.lexemes.get(mention.quantity.lexemes.end);
        let is_of = next.is_some_and(|next| next.senses.has(Sense::Of));
        let is_part =
            amount.unit == Some(Unit::Times) || (amount.unit == Some(Unit::Percent) && is_of);
        // "180 of the 300 boats" may be what is left of them.
        let is_some = is_of && amount.unit.is_none();
        let is_count = mention.noun.is_some() && amount.is_bare() && amount.decimals == 0;
        let changes = [Sense::Change, Sense::Rise, Sense::Fall, Sense::Larger, Sense::Smaller];
        Self {
            amount,
            direction,
            change: if is_change {
                0.0
            } else {
                0.3 + announces(&changes) + UNANNOUNCED * f32::from(is_part)
            },
            difference: if is_change || is_some {
                0.0
            } else {
                0.3 + announces(&[&changes[..], &[Sense::Rest, Sense::Operator]].concat())
            },
            sum: otherwise + 0.1 + announces(&[Sense::Sum]).min(1.5),
            mean: otherwise + 3.0 * announces(&[Sense::Mean]),
            ratio: if is_part {
                0.0
            } else if is_count {
                2.0 * announces(&[Sense::Ratio])
            } else {
                otherwise + announces(&[Sense::Ratio]).min(0.8)
            },
            rest: 3.0 * announces(&[Sense::Rest]),
        }
    }

    /// Whether adding these gives something in the amount's unit.
    fn keeps_unit(&self, operands: &[Figure]) -> bool {
        let are_scores = operands.iter().all(|own| own.unit.is_none() && own.exact.abs() <= 100.0);
        operands.iter().tuple_windows().all(|(a, b)| a.is_like(b))
            && (self.amount.is_share() == operands[0].is_share()
                || (self.amount.is_share() && are_scores))
            && self.amount.unit != Some(Unit::Times)
    }

    /// What can be calculated from some operands in the amount's unit, and at what cost.
    pub fn results(&self, operands: &[Figure]) -> Vec<(Figure, f32)> {
        let mut results = match operands {
            [share] if share.is_share() => self.of_share(share),
            // The growth that a factor stands for.
            [factor] if factor.is_ratio => {
                vec![(factor.apply(Minus, &constant(1.0)), 1.0)]
            }
            [a, b] if a.is_like(b) => [self.changes(a, b), self.ratios(a, b)].concat(),
            _ if self.amount.is_share() => Vec::new(),
            [a, b] if a.is_share() == b.is_share() => self.rates(a, b),
            [a, b] => vec![(a.apply(Times, b), NOT_A_CHANGE)],
            _ => Vec::new(),
        };
        if let [first, rest @ ..] = operands
            && !rest.is_empty()
            && self.keeps_unit(operands)
        {
            let sum =
                rest.iter().fold(first.unsigned(), |sum, next| sum.apply(Plus, &next.unsigned()));
            results.push((sum.apply(Over, &constant(operands.len() as f64)), self.mean));
            // Years are added up only where the reply says so.
            let spans_years = !operands.iter().filter_map(|own| own.year).all_equal();
            let cost = if spans_years { 2.0 * self.sum } else { self.sum };
            results.push((sum, cost));
            if operands.iter().any(|own| own.exact < 0.0) {
                let net = rest.iter().fold(first.clone(), |sum, next| sum.apply(Plus, next));
                results.push((net, cost));
            }
        }
        results
    }

    /// The rest of a whole, and the factor of a growth.
    fn of_share(&self, share: &Figure) -> Vec<(Figure, f32)> {
        let rest = (constant(1.0).apply(Minus, share), self.rest);
        match self.amount.unit {
            Some(Unit::Percent) => {
                vec![(Figure { working: format!("100% − {}", share.working), ..rest.0 }, rest.1)]
            }
            None if self.amount.scale.is_none() => {
                vec![rest, (constant(1.0).apply(Plus, share), 1.0)]
            }
            _ => Vec::new(),
        }
    }

    fn changes(&self, a: &Figure, b: &Figure) -> Vec<(Figure, f32)> {
        let is_dated = a.is_later_than(b).is_some();
        let is_in_order = |(new, old): &(&Figure, &Figure)| match self.direction {
            _ if let Some(is_later) = new.is_later_than(old) => is_later,
            Some(direction) => Direction::of(new.exact.abs() - old.exact.abs()) == direction,
            None => true,
        };
        let mut results = Vec::new();
        for (new, old) in [(a, b), (b, a)].into_iter().filter(is_in_order) {
            // A loss that grows is a rise, as an expense that grows is.
            let are_negative = new.exact < 0.0 && old.exact < 0.0;
            let [new, old] =
                [new, old].map(|it| if are_negative { it.unsigned() } else { it.clone() });
            let mut difference = new.apply(Minus, &old);
            difference.change = difference.change.filter(|_| !are_negative);
            // A change is that of one thing over time, and a difference that of two things.
            let (relative, absolute) = match is_dated {
                true => (self.change, self.change + f32::from(self.change > 0.0)),
                false => {
                    (self.change + f32::from(a.year.is_some() && b.year.is_some()), self.difference)
                }
            };
            if self.amount.unit == Some(Unit::Percent) {
                results.push((difference.apply(Over, &old), relative + f32::from(a.is_share())));
            }
            if self.keeps_unit(&[new.clone(), old.clone()]) {
                let is_mixed = !is_dated && (new.exact < 0.0) != (old.exact < 0.0);
                let of_sizes = || (new.unsigned().apply(Minus, &old.unsigned()), absolute);
                results.extend(is_mixed.then(of_sizes));
                results.push((difference, absolute));
            }
        }
        results
    }

    fn ratios(&self, a: &Figure, b: &Figure) -> Vec<(Figure, f32)> {
        let Amount { unit, scale, number, .. } = self.amount;
        let is_dated = a.is_later_than(b).is_some();
        let cost = self.ratio + f32::from(is_dated) + UNANNOUNCED * f32::from(a.is_share());
        let (small, large) = if a.exact.abs() < b.exact.abs() { (a, b) } else { (b, a) };
        let is_small = number < if self.amount.is_share() { 100.0 } else { 1.0 };
        let (over, under) = if is_small { (small, large) } else { (large, small) };
        let is_ratio =
            matches!(unit, Some(Unit::Percent | Unit::Times)) || (unit, scale) == (None, None);
        let is_rate = !self.amount.is_share() && a.unit != b.unit;
        Vec::from_iter(
            (is_ratio || is_rate).then(|| (over.unsigned().apply(Over, &under.unsigned()), cost)),
        )
    }

    /// The money for each of something, and the money for all of them.
    fn rates(&self, a: &Figure, b: &Figure) -> Vec<(Figure, f32)> {
        let each =
            [(a, b), (b, a)].map(|(over, under)| (over.apply(Over, under), self.ratio + 1.0));
        let all = (a.apply(Times, b), UNANNOUNCED);
        let are_counts =
            [a, b].iter().all(|own| !own.is_ratio && !matches!(own.unit, Some(Unit::Measure(_))));
        each.into_iter().chain(are_counts.then_some(all)).collect()
    }
}
