//! The value of digits, whichever separators a country gives them.

use crate::text::Language;

/// Spaces and apostrophes that group thousands.
pub const GROUPING: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '’', '\''];

/// A number without sign, scale or unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    pub decimals: i32,
}

/// Reads ASCII digits between points and commas. Only `1,234` and `1.234` need the language. What
/// has several points, as a version has, is no number.
pub fn read(spelling: &str, language: Language) -> Option<Number> {
    let digits = |text: &str| text.replace([',', '.'], "");
    let whole = || Some(Number { value: digits(spelling).parse().ok()?, decimals: 0 });
    let Some(at) = spelling.rfind(['.', ',']) else { return whole() };
    let (head, mark, tail) = (&spelling[..at], &spelling[at..=at], &spelling[at + 1..]);
    let may_group = tail.len() == 3 && !matches!(head, "" | "0");
    let groups = (mark == ".") == language.has_decimal_comma();
    match (head.contains(mark), head.contains(['.', ','])) {
        (true, _) => whole().filter(|_| may_group),
        (_, false) if may_group && groups && head.len() <= 3 => whole(),
        _ => {
            let value = format!("0{}.{tail}", digits(head)).parse().ok()?;
            Some(Number { value, decimals: tail.len() as i32 })
        }
    }
}
