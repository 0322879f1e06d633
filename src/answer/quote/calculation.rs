//! Exact arithmetic on cited cells, with its working.

use itertools::Itertools;

use super::cell::{Cell, Value};
use super::sought::Sought;
use crate::score::Question;
use crate::text::Sense;
use crate::text::quantity::Unit;

/// What a question wants done with some numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// From the first to the last, as an amount.
    Change,
    /// The same as a share of the first.
    Growth,
    /// How far apart two are.
    Difference,
    Sum,
    Mean,
    /// The first over the second.
    Ratio,
    /// The same as a percentage.
    Share,
}

/// A result, and how it came about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Calculation {
    pub result: String,
    pub working: String,
}

impl Operation {
    /// What the question asks for in words that `labels` lack: "average price" may be a row's name.
    /// A change is one of `over_time`.
    pub fn asked(
        question: &Question,
        sought: &Sought,
        labels: &str,
        over_time: bool,
    ) -> Option<Self> {
        let named = sought.in_text(labels);
        let says = |senses: &[Sense]| {
            let mut words = question.words.iter().filter(|word| word.senses.has_any(senses));
            // "Versus" sets two things side by side, and asks for no difference.
            words.any(|word| !word.is(Sense::Joining) && sought.in_text(&word.text) & named == 0)
        };
        let is_part_of =
            question.words.iter().any(|word| word.is(Sense::Pairing) && word.is(Sense::Ratio));
        let in_percent = is_part_of || says(&[Sense::Percent]) || question.text.contains('%');
        match () {
            () if says(&[Sense::Change, Sense::Rise, Sense::Fall]) => Some(match over_time {
                true if in_percent || says(&[Sense::Ratio]) => Self::Growth,
                true => Self::Change,
                false => Self::Difference,
            }),
            () if says(&[Sense::Mean]) => Some(Self::Mean),
            () if says(&[Sense::Sum]) => Some(Self::Sum),
            () if over_time => None,
            () if in_percent => Some(Self::Share),
            () => says(&[Sense::Ratio]).then_some(Self::Ratio),
        }
    }

    /// Nothing is calculated from cells that are not numbers of one unit and scale.
    pub fn apply(self, cells: &[Cell]) -> Option<Calculation> {
        let values: Vec<Value> = cells.iter().map(Cell::value).collect::<Option<_>>()?;
        let is_share = |value: &Value| value.unit == Some(Unit::Percent);
        let are_alike = values.iter().map(|value| (value.power, is_share(value))).all_equal()
            && values.iter().filter_map(|value| value.unit).all_equal();
        let like = values.iter().max_by_key(|value| value.unit.is_some()).filter(|_| are_alike)?;
        let decimals = values.iter().map(|value| value.decimals).max()?;
        let numbers =
            values.iter().map(|value| value.digits * 10_i128.pow(decimals - value.decimals));
        let unit = match is_share(like) {
            true if matches!(self, Self::Change | Self::Difference) => {
                " percentage points".to_owned()
            }
            true => "%".to_owned(),
            false => cells[0].scale(like),
        };
        self.of(&numbers.collect_vec(), decimals, (like.currency(), &unit))
    }

    /// `numbers` are whole, and all have this many `decimals`.
    fn of(
        self,
        numbers: &[i128],
        decimals: u32,
        (currency, unit): (Option<char>, &str),
    ) -> Option<Calculation> {
        let operand = |&number: &i128| match written(number, decimals) {
            negative if number < 0 => format!("({negative})"),
            plain => plain,
        };
        let amount = |number: i128, decimals| {
            let sign = if number < 0 { "−" } else { "" };
            format!("{sign}{}{}{unit}", currency.iter().join(""), written(number.abs(), decimals))
        };
        let (&[first, .., last], total) = (numbers, numbers.iter().sum::<i128>()) else {
            return None;
        };
        let (from, to, sum) =
            (operand(&first), operand(&last), numbers.iter().map(operand).join(" + "));
        let plus = if last > first { "+" } else { "" };
        let (result, working) = match self {
            Self::Change => {
                (plus.to_owned() + &amount(last - first, decimals), format!("{to} − {from}"))
            }
            Self::Difference if first > last => {
                (amount(first - last, decimals), format!("{from} − {to}"))
            }
            Self::Difference => (amount(last - first, decimals), format!("{to} − {from}")),
            // Growth from nothing or from a loss means nothing.
            Self::Growth if first <= 0 => {
                return Self::Change.of(numbers, decimals, (currency, unit));
            }
            Self::Growth => {
                let share = written(divided(10_000 * (last - first), first)?, 2);
                (format!("{plus}{share}%"), format!("({to} − {from}) / {from}"))
            }
            Self::Sum => (amount(total, decimals), sum),
            Self::Mean => {
                let mean = divided(100 * total, numbers.len() as i128)?;
                let unused = (0..=2).rfind(|&places| mean % 10_i128.pow(places) == 0)?;
                let mean = amount(mean / 10_i128.pow(unused), decimals + 2 - unused);
                (mean, format!("({sum}) / {}", numbers.len()))
            }
            Self::Ratio => (written(divided(100 * first, last)?, 2), format!("{from} / {to}")),
            Self::Share => {
                (written(divided(10_000 * first, last)?, 2) + "%", format!("{from} / {to}"))
            }
        };
        Some(Calculation { result, working })
    }
}

/// A quotient, rounded half away from zero.
fn divided(dividend: i128, divisor: i128) -> Option<i128> {
    let size = (2 * dividend.abs() + divisor.abs()).checked_div(2 * divisor.abs())?;
    Some(size * dividend.signum() * divisor.signum())
}

/// A whole number whose last digits are decimals, with its thousands grouped.
fn written(number: i128, decimals: u32) -> String {
    let digits = format!("{:0width$}", number.abs(), width = decimals as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals as usize);
    let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    let (sign, point) = (if number < 0 { "−" } else { "" }, if decimals > 0 { "." } else { "" });
    format!("{sign}{groups}{point}{fraction}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn result(operation: Operation, numbers: &[i128], decimals: u32) -> String {
        let done = operation.of(numbers, decimals, (Some('$'), " million")).unwrap();
        format!("{} = {}", done.result, done.working)
    }

    #[test]
    fn results_have_their_unit_and_working() {
        assert_eq!(result(Operation::Change, &[6905, 7420], 0), "+$515 million = 7,420 − 6,905");
        assert_eq!(result(Operation::Growth, &[6905, 7420], 0), "+7.46% = (7,420 − 6,905) / 6,905");
        assert_eq!(result(Operation::Growth, &[-31, -50], 1), "−$1.9 million = (−5.0) − (−3.1)");
        assert_eq!(result(Operation::Sum, &[1, 2], 1), "$0.3 million = 0.1 + 0.2");
        assert_eq!(result(Operation::Mean, &[1, 2], 0), "$1.5 million = (1 + 2) / 2");
        assert_eq!(Operation::Ratio.of(&[1, 0], 0, (None, "")), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn a_quotient_is_the_nearest_and_reads_back(dividend: i32, divisor: i16, decimals in 0_u32..6) {
            prop_assume!(divisor != 0);
            let (dividend, divisor) = (i128::from(dividend), i128::from(divisor));
            let quotient = divided(dividend, divisor).unwrap();
            prop_assert!(2 * (quotient * divisor - dividend).abs() <= divisor.abs());
            let read = written(quotient, decimals).replace([',', '.'], "").replace('−', "-");
            prop_assert_eq!(read.parse(), Ok(quotient));
        }
    }
}
