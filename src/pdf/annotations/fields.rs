//! The current values of form fields.

use std::iter;

use hayro_syntax::object::{Array, Dict, Name, Object};
use itertools::Itertools;

use super::typed;
use crate::pdf::characters::folded;
use crate::pdf::objects::long_text;

const MAX_FIELD_DEPTH: usize = 32;
/// The most options of a list, and the most that are chosen.
const MAX_OPTIONS: usize = 5_000;
const MAX_CHOSEN: usize = 100;
/// Field flags.
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
const DROP_DOWN: u32 = 1 << 17;
const COMB: u32 = 1 << 24;

/// What a widget shows.
pub enum Shown {
    /// A tick box or a radio button, and whether it is on.
    Tick(bool),
    Text(String),
    /// Text that its appearance would garble: a list has its other options too, and a comb sets
    /// each character apart.
    Restated(String),
    /// Whatever its appearance has.
    Appearance,
}

/// A widget, and the fields from which it inherits.
pub struct Field<'a>(Vec<Dict<'a>>);

impl<'a> Field<'a> {
    pub fn new(widget: &Dict<'a>) -> Self {
        let lineage = iter::successors(Some(widget.clone()), |field| field.get("Parent"));
        Self(lineage.take(MAX_FIELD_DEPTH).collect())
    }

    fn get(&self, key: &str) -> Option<Object<'a>> {
        self.0.iter().find_map(|field| field.get(key))
    }

    pub fn font_size(&self) -> Option<f32> {
        self.0.iter().find_map(typed::font_size)
    }

    /// If the form `is_outdated`, values count for more than appearances.
    pub fn shown(&self, is_outdated: bool) -> Shown {
        let flags = self.get("Ff").and_then(Object::into_i32).unwrap_or(0) as u32;
        match (self.get("FT").and_then(Object::into_name).as_deref(), self.get("V")) {
            (Some(b"Btn"), value) if flags & PUSH_BUTTON == 0 => {
                Shown::Tick(self.is_on(value.and_then(long_text), is_outdated))
            }
            (Some(b"Ch"), Some(value)) if flags & DROP_DOWN != 0 => Shown::Text(self.chosen(value)),
            (Some(b"Ch"), Some(value)) => Shown::Restated(self.chosen(value)),
            (Some(b"Tx") | None, Some(value)) if flags & PASSWORD == 0 => {
                let shown = if flags & COMB == 0 { Shown::Text } else { Shown::Restated };
                long_text(value).map_or(Shown::Appearance, shown)
            }
            _ => Shown::Appearance,
        }
    }

    fn is_on(&self, value: Option<String>, is_outdated: bool) -> bool {
        let widget = &self.0[0];
        let state = widget.get::<Name<'a>>("AS").map(|state| state.as_str().to_owned());
        let states = widget.get::<Dict<'a>>("AP").and_then(|all| all.get::<Object<'a>>("N"));
        let states = states.and_then(Object::into_dict).filter(|states| !states.is_empty());
        // The buttons of a group share one value, and only their states tell them apart.
        let is_alone = widget.contains_key("V");
        let current = match states {
            Some(_) if is_outdated => value.or(state),
            None if !is_alone => state,
            _ => state.or(value),
        };
        current.is_some_and(|current| {
            !matches!(&*current, "" | "Off")
                && states.is_none_or(|states| states.keys().any(|key| key.as_str() == current))
        })
    }

    /// The labels of the chosen options, whose values may be codes.
    fn chosen(&self, value: Object<'a>) -> String {
        let options = self.get("Opt").and_then(Object::into_array);
        let pairs = options.iter().flat_map(Array::filter_iter::<Array<'a>>).take(MAX_OPTIONS);
        let labels: Vec<(String, String)> =
            pairs.filter_map(|pair| pair.iter().filter_map(long_text).next_tuple()).collect();
        let values = match value {
            Object::Array(values) => values.iter().take(MAX_CHOSEN).collect(),
            value => vec![value],
        };
        let label =
            |value| labels.iter().find(|(code, _)| *code == value).map_or(value, |l| l.1.clone());
        values.into_iter().filter_map(long_text).map(label).join(", ")
    }

    /// Whether an appearance shows this value, perhaps formatted as an amount or a date.
    pub fn is_printed_as(&self, value: &str, drawn: &str) -> bool {
        let actions = self.get("AA").and_then(Object::into_dict);
        is_printed_as(value, drawn, actions.is_some_and(|actions| actions.contains_key("F")))
    }
}

fn is_printed_as(value: &str, drawn: &str, has_format: bool) -> bool {
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    if unspaced(value) == unspaced(drawn) {
        return true;
    }
    if value.trim().parse().is_ok_and(|amount| is_amount_printed_as(amount, drawn)) {
        return true;
    }
    let numbers = |text: &str| -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    };
    let (own, shown) = (numbers(value), numbers(drawn));
    let is_same_date = own.len() == 3
        && shown.len() >= 2
        && shown.iter().all(|&number| own.iter().any(|&own| own == number || own % 100 == number));
    has_format && (is_same_date || folded(value) == folded(drawn))
}

fn is_amount_printed_as(amount: f64, drawn: &str) -> bool {
    let digits: String = drawn.chars().filter(char::is_ascii_digit).collect();
    let Ok(digits) = digits.parse::<f64>() else { return false };
    let (before, _) = drawn.split_once(|c: char| c.is_ascii_digit()).unwrap_or_default();
    let number = drawn.trim_end_matches(|c: char| !c.is_ascii_digit());
    let last_group = number.chars().rev().take_while(char::is_ascii_digit).count();
    let decimals = match number[..number.len() - last_group].chars().next_back() {
        Some('.') => last_group,
        Some(',') if last_group != 3 => last_group,
        _ => 0,
    };
    let scale = 10f64.powi(decimals as i32) * if drawn.contains('%') { 100.0 } else { 1.0 };
    (amount < 0.0) == before.contains(['-', '−', '('])
        && (amount.abs() * scale - digits).abs() <= 0.5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_formatted_value_from_another() {
        let same = [("1234.5", "$1,234.50"), ("-3", "(3,00 €)"), ("0.25", "25%"), ("a b", "ab")];
        assert!(same.iter().all(|(value, drawn)| is_printed_as(value, drawn, false)));
        let other = [("64", "640"), ("64", "64,000"), ("5", "-5"), ("1.25", "12.5"), ("", "old")];
        assert!(!other.iter().any(|(value, drawn)| is_printed_as(value, drawn, false)));
        assert!(is_printed_as("2024-03-05", "5 March 2024", true));
        assert!(!is_printed_as("2024-03-06", "5 March 2024", true));
    }
}
