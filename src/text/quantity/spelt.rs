//! Numbers in words.

use super::Lexeme;
use crate::text::Sense;

/// The value of the words from `at`, such as "two hundred and fifty", and the position after them.
/// A closing "million" is left to be read as the scale.
pub fn cardinal(lexemes: &[Lexeme], at: usize) -> Option<(f64, usize)> {
    let scale_at = |at: usize| lexemes.get(at)?.senses.rank(Sense::Scale);
    let is_number = |at: usize| lexemes.get(at).is_some_and(|word| word.senses.number().is_some());
    let is_long_scale = |at| scale_at(at).is_some() && lexemes[at].folded.len() > 2;
    if lexemes[at].senses.has(Sense::Indefinite) && !is_long_scale(at + 1) {
        return None;
    }
    // The thousands and more that are complete, and what has been said since.
    let (mut total, mut open, mut end) = (0.0, 0.0, at);
    let mut next = at;
    while let Some(lexeme) = lexemes.get(next) {
        let is_first = next == at;
        let article = (is_first && lexeme.senses.has(Sense::Indefinite)).then_some(1);
        let room = if open % 100.0 == 0.0 { 100 } else { u32::from(open % 10.0 == 0.0) * 10 };
        let scale = scale_at(next).filter(|_| !is_first && is_long_scale(next));
        match (lexeme.senses.number().or(article), scale) {
            (Some(value), _) if is_first || (value < room && open % 100.0 != 10.0) => {
                open += f64::from(value);
            }
            (_, Some(0)) if open < 100.0 => open *= 100.0,
            (_, Some(rank @ 1..)) if total > 0.0 || is_number(next + 1) => {
                total += std::mem::take(&mut open) * 1000_f64.powi(rank as i32);
            }
            _ => break,
        }
        end = next + 1;
        let joins = |lexeme: &Lexeme| lexeme.is('-') || (open % 100.0 == 0.0 && is_and(lexeme));
        next = end + usize::from(lexemes.get(end).is_some_and(joins));
    }
    let is_half = |rest: &[Lexeme]| matches!(rest, [and, a, half, ..] if is_and(and) && a.senses.has(Sense::Indefinite) && half.senses.rank(Sense::Fraction) == Some(0));
    let (half, length) = if is_half(&lexemes[end..]) { (0.5, 3) } else { (0.0, 0) };
    (end > at).then_some((total + open + half, end + length))
}

fn is_and(lexeme: &Lexeme) -> bool {
    lexeme.senses.has(Sense::Joining) && lexeme.senses.has(Sense::Connective)
}

/// The share that "half", "two-thirds" or "six in ten" is, and the position after it.
pub fn share(lexemes: &[Lexeme], at: usize) -> Option<(f64, usize)> {
    let past_hyphen = |at: usize| at + usize::from(lexemes.get(at).is_some_and(|l| l.is('-')));
    let is_preposition =
        |at| lexemes.get(at).is_some_and(|l: &Lexeme| l.senses.has(Sense::Preposition));
    let first = &lexemes[at];
    if first.senses.rank(Sense::Fraction) == Some(0) {
        let before = lexemes[..at].last();
        let follows = |senses| before.is_some_and(|word| word.senses.has_any(senses));
        let is_period =
            before.is_some_and(|sign| sign.is('-')) || follows(&[Sense::Ordinal, Sense::Year]);
        let is_share = is_preposition(at + 1)
            || follows(&[Sense::About, Sense::Above, Sense::Below])
            || (before.is_none() && past_hyphen(at + 1) == at + 1);
        return (is_share && !is_period).then_some((0.5, at + 1));
    }
    let is_one = first.senses.has(Sense::Indefinite);
    let count = f64::from(first.senses.rank(Sense::Cardinal).or(is_one.then_some(1))?);
    let next = past_hyphen(at + 1);
    let senses = lexemes.get(next)?.senses;
    let parts = senses.rank(Sense::Fraction).map(|rank| rank + 2);
    let parts = parts.or(senses.rank(Sense::Ordinal).filter(|&rank| rank > 1).map(|rank| rank + 1));
    let (parts, end) = match parts {
        // "Three quarters" alone is as often a time, and "a third" a place in a row.
        Some(parts) => {
            let ends_phrase = lexemes.get(next + 1).is_none_or(|after| after.folded.is_empty());
            let is_share = next > at + 1 || is_preposition(next + 1) || (is_one && ends_phrase);
            is_share.then_some((f64::from(parts), next + 1))?
        }
        None if is_preposition(next) && !is_one && lexemes[next].folded.len() <= 2 => {
            let whole = past_hyphen(next + 1);
            lexemes.get(whole).and_then(|_| cardinal(lexemes, whole))?
        }
        None => return None,
    };
    (count < parts).then_some((count / parts, end))
}
