//! Numbers in text, and whether one can be had from others.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::text::{Language, fold};

/// A number as it is written. Its sign is left out, since tables and prose write that differently.
#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// The bytes of its digits and separators.
    pub range: Range<usize>,
    spelling: String,
    value: f64,
    decimals: i32,
    unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Unit {
    Unstated,
    Percent,
    /// Times ten to this power.
    Scale(i32),
}

const UNITS: [(Unit, &str); 5] = [
    (Unit::Percent, "percent per prozent pour por procent"),
    (Unit::Scale(3), "k thousand thousands tausend mille"),
    (Unit::Scale(6), "m mn million millions millionen mio millon millones milioni milhoes miljoen"),
    (Unit::Scale(9), "b bn billion billions milliarde milliarden mrd milliard milliards miliardi"),
    (Unit::Scale(12), "tn trillion trillions"),
];

const SPELT: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// The numbers of a text, without those that are part of a name such as `Q2`.
pub fn numbers(text: &str, language: Language) -> Vec<Number> {
    static DIGITS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("[0-9０-９]+(?:[.,][0-9０-９]+|[\u{A0}\u{2009}\u{202F}’'][0-9]{3}\\b)*")
            .expect("the pattern is valid")
    });
    let read = |range: Range<usize>| {
        let spelling = fold(&text[range.clone()]);
        let in_name = text[..range.start].ends_with(|c: char| c.is_ascii_alphabetic());
        if in_name && spelling.len() < 3 {
            return None;
        }
        let (value, decimals) = value(&spelling, language);
        Some(Number { unit: unit(&text[range.end..]), range, spelling, value, decimals })
    };
    DIGITS.find_iter(text).filter_map(|digits| read(digits.range())).collect()
}

/// The value of a spelling and its count of decimals. Dates and section numbers have no value.
fn value(spelling: &str, language: Language) -> (f64, i32) {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let whole = || (digits(spelling).parse().unwrap_or(f64::NAN), 0);
    let Some(at) = spelling.rfind(['.', ',']) else { return whole() };
    let (head, mark, tail) = (&spelling[..at], &spelling[at..=at], &spelling[at + 1..]);
    let grouping = if matches!(language, Language::English | Language::Other) { "," } else { "." };
    let may_group = tail.len() == 3 && head != "0";
    match (head.contains(mark), head.contains(['.', ','])) {
        (true, _) if may_group => whole(),
        (true, _) => (f64::NAN, 0),
        (_, false) if may_group && mark == grouping => whole(),
        _ => (format!("{}.{tail}", digits(head)).parse().unwrap_or(f64::NAN), tail.len() as i32),
    }
}

fn unit(after: &str) -> Unit {
    let after = after.trim_start_matches([' ', '\u{A0}', '\u{202F}', ')']);
    if after.starts_with(['%', '％']) {
        return Unit::Percent;
    }
    let word = fold(after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default());
    let is_other_per = matches!(&*word, "per" | "pour" | "por")
        && !after.split(' ').nth(1).is_some_and(|next| next.contains("ent"));
    let known = UNITS.iter().find(|(_, words)| words.split(' ').any(|known| known == word));
    known.filter(|_| !is_other_per).map_or(Unit::Unstated, |&(unit, _)| unit)
}

impl Number {
    /// Whether the two are the same number. A table's cells state no unit, so they suit any.
    pub fn is(&self, other: &Self) -> bool {
        let units = [self.unit, other.unit];
        (self.value == other.value || self.spelling == other.spelling)
            && (self.unit == other.unit || units.contains(&Unit::Unstated))
    }

    /// Whether a text spells it out.
    pub fn is_spelt_in(&self, text: &str) -> bool {
        let word = SPELT.split(' ').nth(self.value as usize).filter(|_| self.value.fract() == 0.0);
        let mut words = text.split(|c: char| !c.is_alphabetic());
        word.is_some_and(|word| words.any(|other| other.eq_ignore_ascii_case(word)))
    }

    /// How many digits it has, less the zeros at either end.
    pub fn significant_digits(&self) -> usize {
        self.spelling.replace(|c: char| !c.is_ascii_digit(), "").trim_matches('0').len()
    }

    /// Whether it is most likely a year.
    pub fn is_year(&self) -> bool {
        self.spelling.len() == 4 && self.decimals == 0 && (1800.0..2200.0).contains(&self.value)
    }

    /// How it is another number rounded, or in another unit, if it is.
    pub fn restates(&self, source: &Self) -> Option<String> {
        let powers = match (self.unit, source.unit) {
            _ if self.is_year() || source.is_year() => return None,
            (Unit::Scale(to), Unit::Scale(from)) => vec![from - to],
            // A table gives its scale in its title.
            (Unit::Scale(to), Unit::Unstated) => vec![-to, 3 - to, 6 - to],
            (Unit::Unstated, Unit::Scale(from)) => vec![from],
            (Unit::Unstated, Unit::Unstated) => vec![0, 3, 6],
            (Unit::Percent, Unit::Percent) => vec![0],
            (Unit::Percent, Unit::Unstated) => vec![0, 2],
            _ => return None,
        };
        let fits = |power: i32| self.rounds(source.value * 10_f64.powi(power));
        powers.into_iter().any(fits).then(|| format!("{}, rounded or rescaled", source.spelling))
    }

    /// The calculation that gives it from these numbers, if a simple one does. The more operands
    /// there are, the likelier a chance match, so callers pass few.
    pub fn follows_from(&self, operands: &[&Self]) -> Option<String> {
        let (years, amounts): (Vec<&Self>, Vec<&Self>) =
            operands.iter().partition(|operand| operand.is_year());
        let pairs = |of: &[&Self]| {
            let terms = of.iter().map(|operand| (operand.value, operand.spelling.clone()));
            terms.permutations(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect_vec()
        };
        let mut totals = Vec::new();
        let mut shares = Vec::new();
        for ((a, x), (b, y)) in pairs(&years) {
            totals.push((a - b, format!("{x} − {y}")));
        }
        for ((a, x), (b, y)) in pairs(&amounts) {
            totals.push((a + b, format!("{x} + {y}")));
            totals.push((a - b, format!("{x} − {y}")));
            totals.push((a * b, format!("{x} × {y}")));
            shares.push((a / b, format!("{x} / {y}")));
            if self.unit == Unit::Percent {
                shares.push(((a - b).abs() / b, format!("({x} − {y}) / {y}")));
            }
        }
        for run in (2..=amounts.len()).flat_map(|length| amounts.windows(length)) {
            let sum: f64 = run.iter().map(|operand| operand.value).sum();
            let written = run.iter().map(|operand| &operand.spelling).join(" + ");
            totals.push((sum / run.len() as f64, format!("({written}) / {}", run.len())));
            for divisor in amounts.iter().filter(|operand| !run.contains(operand)) {
                shares.push((sum / divisor.value, format!("({written}) / {}", divisor.spelling)));
            }
            totals.push((sum, written));
        }
        let per = if self.unit == Unit::Percent { 100.0 } else { 1.0 };
        let shares = shares.into_iter().map(|(share, working)| (share * per, working));
        let mut results = totals.into_iter().chain(shares).filter(|_| !self.is_year());
        results.find(|&(result, _)| self.rounds(result)).map(|(_, working)| working)
    }

    /// Whether it is `exact` to its own decimals. One digit alone would fit too much, so it must
    /// be exact.
    fn rounds(&self, exact: f64) -> bool {
        let step = 10_f64.powi(-self.decimals);
        let tolerance = if self.value / step < 9.5 { 0.0 } else { step / 2.0 };
        (exact - self.value).abs() <= tolerance + self.value * 1e-9
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(text: &str) -> Vec<Number> {
        numbers(text, Language::English)
    }

    fn one(text: &str) -> Number {
        all(text).remove(0)
    }

    fn working(result: &str, operands: &str) -> Option<String> {
        one(result).follows_from(&all(operands).iter().collect_vec())
    }

    #[test]
    fn a_number_is_itself_in_any_spelling() {
        let german = |text| numbers(text, Language::German).remove(0);
        assert!(one("1,234.50").is(&german("1.234,5")));
        assert!(one("1200").is(&german("1.200")));
        assert!(one("$4.2 million").is(&one("(4.2)")));
        assert!(one("２０１９").is(&one("FY2019")));
        assert!(one("12\u{202F}500").is(&one("12,500")));
        assert!(one("3").is_spelt_in("Three sites"));
    }

    #[test]
    fn a_part_or_another_unit_is_another_number() {
        assert!(!one("42").is(&one("1,420")));
        assert!(!one("1.2").is(&one("1,200")));
        assert!(!one("4.2 billion").is(&one("4.2 million")));
        assert!(!one("4.2 per cent").is(&one("4.2m")));
        assert!(!one("3.1.4").is(&one("3.1.5")));
        assert_eq!(all("Q2 CO2"), []);
    }

    #[test]
    fn rounding_and_rescaling_restate() {
        assert!(one("$1.2 billion").restates(&one("1,234")).is_some());
        assert!(one("13%").restates(&one("12.7%")).is_some());
        assert!(one("$1.3 billion").restates(&one("1,234")).is_none());
        assert!(one("4.2 billion").restates(&one("4.2 million")).is_none());
    }

    #[test]
    fn simple_calculations_are_recognised_and_wrong_ones_are_not() {
        assert_eq!(working("20%", "120 100").as_deref(), Some("120 − 100"));
        assert_eq!(working("14.3%", "2019 480 420").as_deref(), Some("(480 − 420) / 420"));
        assert_eq!(working("1.38", "310 240 400").as_deref(), Some("(310 + 240) / 400"));
        assert_eq!(working("950", "310 240 400").as_deref(), Some("310 + 240 + 400"));
        assert_eq!(working("15.3%", "480 420"), None);
        assert_eq!(working("1", "480 420"), None);
    }
}
